"""Backups on the USB sticks that are mounted in one folder."""

import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from companion.engine.errors import BadInput
from companion.engine.words import Words, joined, say
from companion.storage.files import replacing
from companion.storage.recovery.backup_file import SUFFIX, is_backup, write_backup
from companion.storage.recovery.backups import KEPT
from companion.table.listener import Listener
from companion.table.snapshot import Snapshot
from companion.table.table import Table

FOLDER = "tabletop-companion"


class Sticks:
    """While it is entered, each game that ends is followed by a copy to every stick."""

    def __init__(self, table: Table, mounts: Path, repaint: Callable[[], object]) -> None:
        self._table, self._mounts, self._repaint = table, mounts, repaint
        self._copying = threading.Lock()
        self._heard: object = None
        self.trouble: Words = ""
        """Why the last copy failed, if it did."""

    def __enter__(self) -> Self:
        self._listener = Listener(self._table, "USB stick", self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()

    def present(self) -> list[Path]:
        # Looking inside is what mounts one. A stick that has gone leaves a folder of root's.
        found = sorted(self._mounts.glob("*"))
        return [stick for stick in found if os.access(f"{stick}/.", os.W_OK)]

    def backups(self) -> dict[str, Path]:
        """By their place, with each table's newest first. Those put on by hand count too."""
        found: list[Path] = []
        for pattern in (f"*/{FOLDER}/[!.]*{SUFFIX}", f"*/[!.]*{SUFFIX}"):
            with suppress(OSError):
                found += sorted(self._mounts.glob(pattern), reverse=True)
        return {file.relative_to(self._mounts).as_posix(): file for file in found}

    def copy(self) -> None:
        troubles = []
        with self._copying:
            for stick in self.present():
                try:
                    self._copy_to(stick / FOLDER)
                except BadInput as error:
                    troubles.append(error.reason)
            self.trouble = joined(troubles and [say("The USB stick got no copy."), *troubles])
        self._repaint()

    def _copy_to(self, folder: Path) -> None:
        journal = self._table.journal
        # Named after its first game, so that a new table never thins out a lost one's backups.
        name = f"table-{next(iter(journal.stamps()), 'new')}"
        ours = re.compile(rf"{re.escape(name)}-(\d{{6}}){SUFFIX}")
        earlier = sorted(file for file in folder.glob("*") if ours.fullmatch(file.name))
        number = int(earlier[-1].stem[-6:]) + 1 if earlier else 1
        with replacing(folder / f"{name}-{number:06}{SUFFIX}") as draft, draft.open("w+b") as file:
            write_backup(journal.path.parent, file)
        for old in filter(is_backup, earlier[: 1 - KEPT]):
            with suppress(OSError):
                old.unlink()

    def _hear(self, now: Snapshot) -> None:
        ended = (now.live.id, now.live.head.number) if now.live and now.live.status.over else None
        # The first news is the table as it was left, and the start doesn't wait for a stick.
        if ended and self._heard not in (None, [ended]):
            self.copy()
        self._heard = [ended]
