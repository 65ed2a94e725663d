"""Copies of the journal, for the day that a memory card damages it."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Self

from companion.engine.errors import BadInput
from companion.storage.copies import goes_beyond, survey
from companion.storage.databases import (
    connect_existing,
    copy_database,
    flaw_in,
    readable_rows,
    untouched,
    version_of,
)
from companion.storage.files import replacing
from companion.storage.journal import FILE_NAME, FORMAT, Journal, backups
from companion.storage.recovery.spares import BACKUPS, Spared, backing_up, keep_spares

log = logging.getLogger(__name__)

KEPT = 3
EVERY_SECONDS = 300


def back_up(data: Path, *, recheck: bool = False) -> None:
    """Copy the journal if it has changed; with `recheck`, also if its last copy has gone bad."""
    try:
        with backing_up(data):
            earlier = backups(data)
            if not earlier or not _is_current(earlier[-1], data / FILE_NAME, recheck):
                number = int(earlier[-1].stem.removeprefix("journal-")) + 1 if earlier else 1
                held = _copy(data / FILE_NAME, data / BACKUPS / f"journal-{number:06}.sqlite3")
                _thin_out(backups(data)[:-KEPT], held)
    except (BadInput, sqlite3.Error) as error:
        log.warning("No backup of the games could be made: %s", error)


def _is_current(backup: Path, journal: Path, recheck: bool) -> bool:
    with untouched(backup) as copy, closing(connect_existing(journal)) as live:
        return _state(copy) == _state(live) and not (
            recheck and (flaw_in(copy) or not survey(copy).whole)
        )


def _state(db: sqlite3.Connection) -> object:
    """It differs after any change to a game, a key or the dice's tally."""
    try:
        opened = db.execute("SELECT id, opened FROM games ORDER BY id").fetchall()
        throws = db.execute("SELECT max(id) FROM throws").fetchall()
    except (sqlite3.Error, UnicodeDecodeError):
        return object()
    return opened, throws, set(readable_rows(db, "ends")), set(readable_rows(db, "keys"))


def _copy(journal: Path, backup: Path) -> set[str]:
    with replacing(backup, private=True) as draft:
        copy_database(journal, draft)
        with untouched(draft) as copy:
            if flaw := flaw_in(copy):
                raise BadInput(f"{journal} is damaged ({flaw}). The next start mends it.")
            return survey(copy).held


def _thin_out(old: list[Path], held: set[str]) -> None:
    """A backup goes only once all that is sound in it is known to be sound in a newer one."""
    for backup in reversed(old):
        with untouched(backup) as copy:
            if version_of(copy) > FORMAT:
                continue
            if goes_beyond(copy, held):
                held |= survey(copy).held
                continue
        backup.unlink()


class AutomaticBackups:
    """Of whatever has changed: at the start, every few minutes, and at the end.

    `occasion` is asked every second, and a new answer makes a backup due at once.
    """

    def __init__(
        self, journal: Journal, files: Sequence[Spared], occasion: Callable[[], object]
    ) -> None:
        self._journal, self._files, self._occasion = journal, files, occasion
        self._recheck = True
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()
        self._back_up()

    def _run(self) -> None:
        due, before = time.monotonic(), None
        while not self._stop.wait(1):
            occasion = self._occasion()
            if time.monotonic() >= due or occasion != before:
                self._back_up()
                due, before = time.monotonic() + EVERY_SECONDS, occasion

    def _back_up(self) -> None:
        if self._journal.alone:
            return
        data = self._journal.path.parent
        back_up(data, recheck=self._recheck)
        keep_spares(data, self._files, recheck=self._recheck)
        self._recheck = False
