"""Gives the service a copy of a data folder. Nothing that either side has is replaced."""

import filecmp
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.archive.importing import checked_record, store_record
from companion.archive.past import playable, read_stored
from companion.archive.record_file import write_record
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import Games
from companion.storage.journal import FILE_NAME, Journal, backups
from companion.storage.lock import sole_server
from companion.storage.restoring import mend_journal

_BELONGINGS = (
    "decks/*",
    "editions/*.*",
    "editions/*/*",
    "note-pads/**/*.json",
    "languages/*.po",
    "camera.json",
    "print.ttf",
    "settings.toml",
)


def holds_anything(folder: Path) -> bool:
    return (folder / FILE_NAME).exists() or bool(backups(folder) or _belongings(folder))


def check_free(folder: Path) -> None:
    with _at_rest(folder):
        pass


def bring_in(games: Games, folder: Path, data: Path, tell: Callable[[str], object]) -> None:
    tell(f"Copying the games, decks and editions of {folder}.")
    with TemporaryDirectory(dir=data.parent, prefix=".draft-") as scratch:
        # Only the copy is opened, so that root leaves no file of its own among the owner's.
        copy = Path(scratch, "data")
        with _at_rest(folder):
            shutil.copytree(folder, copy)
        if restored := mend_journal(copy, partial(playable, games)):
            tell("Its file of stored games is damaged or gone, so each game's best copy is taken.")
            for loss in restored.losses:
                tell(str(loss))
        if not data.exists():
            copy.rename(data)
            return
        if (copy / FILE_NAME).exists():
            _add_games(games, copy, data, tell)
        for place in _belongings(copy):
            if not (data / place).exists():
                (data / place).parent.mkdir(parents=True, exist_ok=True)
                (copy / place).rename(data / place)
            elif not _same(copy / place, data / place):
                tell(f"Not copied: {place}. The service has its own, which stays.")


def _add_games(games: Games, copy: Path, data: Path, tell: Callable[[str], object]) -> None:
    added = 0
    with Journal(copy) as theirs, Journal(data) as ours:
        for game in theirs.games():
            try:
                record = write_record(*read_stored(theirs, game.id))
                added += store_record(ours, checked_record(games, record, f"game {game.id}")).new
            except (BadInput, Refusal) as error:
                tell(f"Not copied: {error}")
    tell(f"Games added: {added}.")


def _belongings(folder: Path) -> list[Path]:
    return [path.relative_to(folder) for kind in _BELONGINGS for path in sorted(folder.glob(kind))]


def _same(theirs: Path, ours: Path) -> bool:
    if theirs.is_dir():
        return all(_same(path, ours / path.name) for path in theirs.iterdir())
    return ours.is_file() and filecmp.cmp(theirs, ours, shallow=False)


@contextmanager
def _at_rest(folder: Path) -> Iterator[None]:
    before, owner = set(folder.iterdir()), folder.stat()
    with sole_server(folder):
        # A lock that belonged to root would keep the owner's own table from starting.
        for lock in set(folder.iterdir()) - before:
            os.chown(lock, owner.st_uid, owner.st_gid, follow_symlinks=False)
        yield
