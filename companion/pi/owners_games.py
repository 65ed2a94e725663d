"""Gives the service a copy of a data folder. Nothing that either side has is replaced."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.archive.adding import add_folder
from companion.archive.past import playable
from companion.engine.game import Games
from companion.storage.journal import FILE_NAME, backups
from companion.storage.lock import sole_server
from companion.storage.recovery.backup_file import belongings
from companion.storage.recovery.restoring import mend_journal


def holds_anything(folder: Path) -> bool:
    return (folder / FILE_NAME).exists() or bool(backups(folder) or belongings(folder))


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
        for line in add_folder(copy, data, games).lines:
            tell(str(line))


@contextmanager
def _at_rest(folder: Path) -> Iterator[None]:
    before, owner = set(folder.iterdir()), folder.stat()
    with sole_server(folder):
        # A lock that belonged to root would keep the owner's own table from starting.
        for lock in set(folder.iterdir()) - before:
            if sys.platform != "win32":
                os.chown(lock, owner.st_uid, owner.st_gid, follow_symlinks=False)
        yield
