"""Each seat's private list of cards. No undo touches it, so it lies beside the note pads."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import msgspec
from msgspec import Struct

from companion.engine.seats import Seat
from companion.storage.files import read_json, reading, saving, write_whole

FORMAT = 1
FOLDER = "note-pads/lists"


class Listed(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    card: str
    zone: str
    since: int
    """The entry at which the game stood when the card was listed."""
    answer: bool = False
    """It tells what entry `since` did with the card (no zone: gone), and falls with that entry."""


class _List(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    cards: tuple[Listed, ...]


def list_path(data: Path, game_id: str, seat: Seat) -> Path:
    return data / FOLDER / f"{quote(game_id, safe='')}-{seat}.json"


def read_list(path: Path) -> tuple[Listed, ...] | None:
    """None if the seat has never had one."""
    with reading(path), suppress(FileNotFoundError):
        return read_json(path, _List, FORMAT).cards
    return None


def write_list(path: Path, cards: tuple[Listed, ...]) -> None:
    read_list(path)  # What can't be read is left as it is.
    with saving(path):
        # The note pads rely on their folder being private.
        path.parent.parent.mkdir(mode=0o700, exist_ok=True)
    write_whole(path, msgspec.json.encode(_List(FORMAT, cards)), private=True)
