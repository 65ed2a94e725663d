"""Copies of the journal, for the day that a memory card damages it."""

import logging
import os
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path
from typing import Self

from companion.table.journal import BACKUPS, FILE_NAME
from companion.table.table import Table

log = logging.getLogger(__name__)

KEPT = 3
EVERY_SECONDS = 300


def backups(data: Path) -> list[Path]:
    """Oldest first. They are numbered and not dated, since a Pi's clock may jump."""
    return sorted((data / BACKUPS).glob("journal-[0-9][0-9][0-9][0-9][0-9][0-9].sqlite3"))


def back_up(data: Path) -> Path:
    """Copy the journal as it stands, while the game goes on."""
    earlier = backups(data)
    number = int(earlier[-1].stem.removeprefix("journal-")) + 1 if earlier else 1
    path = data / BACKUPS / f"journal-{number:06}.sqlite3"
    part = path.with_name("unfinished")
    path.parent.mkdir(mode=0o700, exist_ok=True)
    part.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(data / FILE_NAME)) as journal:
            journal.execute("VACUUM INTO ?", (str(part),))
        with part.open("rb") as file:
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        # On a full disk, half a copy would hold the room that the game needs.
        part.unlink(missing_ok=True)
    for old in backups(data)[:-KEPT]:
        old.unlink()
    return path


class AutomaticBackups:
    """A copy when a game ends, every few minutes of play, and when the server stops."""

    def __init__(self, table: Table, data: Path) -> None:
        self._table = table
        self._data = data
        self._copied: tuple[str, int] | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()
        self._copy_if_changed()

    def _run(self) -> None:
        due = time.monotonic()
        was_over = False
        while not self._stop.wait(1):
            status = self._table.snapshot().status
            over = status is not None and status.over
            if status and (time.monotonic() >= due or (over and not was_over)):
                self._copy_if_changed()
                due = time.monotonic() + EVERY_SECONDS
            was_over = over

    def _copy_if_changed(self) -> None:
        live = self._table.snapshot().live
        if live is None or (live.id, live.entries) == self._copied:
            return
        try:
            back_up(self._data)
            self._copied = (live.id, live.entries)
        except (OSError, sqlite3.Error) as error:
            log.warning("No backup of the games could be made: %s", error)
