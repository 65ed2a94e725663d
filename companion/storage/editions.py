"""Editions as files: the owner's, those that a game ships, and any other."""

import inspect
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from companion.engine.editions import (
    FORMAT,
    BaseEdition,
    E,
    check_edition,
    edition_in,
    edition_toml,
)
from companion.engine.errors import BadInput
from companion.engine.game import AnyGame
from companion.engine.names import find_name, quoted, suggestion
from companion.engine.typed_files import LARGEST_FILE, TypedFile
from companion.storage.files import check_format, read_toml, write_whole


def load_edition(path: Path, kind: type[E], game_id: str) -> E:
    return read_edition(read_toml(path), kind, game_id)


def read_edition(file: TypedFile, kind: type[E], game_id: str) -> E:
    check_format(file.name, file.data.get("format"), FORMAT)
    return edition_in(file, kind, game_id)


def save_edition(path: Path, edition: BaseEdition) -> None:
    check_edition(edition)
    content = edition_toml(edition).encode()
    if len(content) > LARGEST_FILE:
        raise BadInput.say(
            "The edition would be larger than the limit of %(size)s KB, so it isn't saved.",
            size=LARGEST_FILE // 1024,
        )
    write_whole(path, content)


def owners_path(data_dir: Path, game_id: str) -> Path:
    return data_dir / "editions" / f"{game_id}.toml"


def owners_edition(data_dir: Path, game: AnyGame) -> Any:
    """The edition that the owner has saved for this game, else its default."""
    path = owners_path(data_dir, game.id)
    if path.exists():
        return load_edition(path, game.edition_type, game.id)
    return game.default_edition()


def shipped_editions(game: AnyGame) -> Mapping[str, Any]:
    """The editions in the game's folder, by their files' stems, `default` first."""
    kind: type = game.edition_type
    return _shipped(kind, game.id)


@cache
def _shipped(kind: type[E], game_id: str) -> Mapping[str, E]:
    files = Path(inspect.getfile(kind)).parent.glob("*.toml")
    ordered = sorted(files, key=lambda path: (path.stem != "default", path.stem))
    return {path.stem: load_edition(path, kind, game_id) for path in ordered}


def edition_called(game: AnyGame, name_or_file: str) -> Any:
    """A shipped edition, by its file's stem or its name, or else the edition in that file."""
    shipped = shipped_editions(game)
    path = Path(name_or_file)
    is_path = path.suffix.lower() == ".toml" or path.name != name_or_file
    by_name = {edition.name: edition for edition in shipped.values()} | dict(shipped)
    if not is_path and (name := find_name(name_or_file, by_name)):
        return by_name[name]
    if is_path or os.path.exists(name_or_file):  # noqa: PTH110, since Path raises on a long name
        return load_edition(path, game.edition_type, game.id)
    raise BadInput(
        f"{quoted(name_or_file)} is neither a file nor an edition of {game.title}. "
        f"{suggestion(name_or_file, shipped)}"
    )
