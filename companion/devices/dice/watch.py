"""Throws for somebody who only watches them, with no game to keep the receipts."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.devices.dice.line import Serial
from companion.engine.commands import Throw
from companion.engine.errors import BadInput
from companion.storage.files import UNREADABLE, read_json, write_whole

FILE_NAME = "watched-dice.json"
FORMAT = 1
BOOTS_KEPT = 256


class _Watched(msgspec.Struct):
    format: int
    highest: dict[str, int]


class Finished(Exception):
    """The watch is over, so this throw was not shown and must not be acknowledged."""


class Watch:
    """Shows each throw once, also across restarts, until `count` have been shown."""

    def __init__(self, data: Path, show: Callable[[Throw], object], count: int | None) -> None:
        self._file = data / FILE_NAME
        self._show = show
        self._count = count
        self._highest = self._load()
        self._lock = threading.Lock()
        self.shown = self.repeats = 0
        self.finished = threading.Event()

    def take(self, throw: Throw, *, source: str, serial: Serial | None, heard_at: float) -> None:
        with self._lock:
            if serial and serial[1] <= self._highest.get(serial[0], 0):
                self.repeats += 1
                return
            if self.finished.is_set():
                raise Finished
            try:
                self._show(throw)
            except OSError:  # Whoever read our output has left.
                self.finished.set()
                raise
            self.shown += 1
            if serial:
                self._remember(*serial)
            if self.shown == self._count:
                self.finished.set()

    def _load(self) -> dict[str, int]:
        try:
            return read_json(self._file, _Watched, FORMAT).highest
        except UNREADABLE:
            return {}

    def _remember(self, boot: str, seq: int) -> None:
        self._highest.pop(boot, None)
        self._highest[boot] = seq
        if len(self._highest) > BOOTS_KEPT:
            del self._highest[next(iter(self._highest))]
        # Watching is for finding faults, so it goes on when the disk is one of them.
        with suppress(BadInput):
            write_whole(self._file, msgspec.json.encode(_Watched(FORMAT, self._highest)))
