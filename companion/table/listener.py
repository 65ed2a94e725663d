"""How anything follows the game without holding up whoever changed it."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from companion.table.snapshot import Snapshot
from companion.table.table import Table

log = logging.getLogger(__name__)

T = TypeVar("T")


class Listener:
    """`hear` gets the table as it is, and then each snapshot in order, on a thread of its own."""

    def __init__(self, table: Table, name: str, hear: Callable[[Snapshot], object]) -> None:
        self._name, self._hear = name, hear
        self._queue = ThreadPoolExecutor(1, name)
        self._unsubscribe = table.subscribe(lambda now: self._queue.submit(self._pass_on, now))
        self.catch_up()

    def in_turn(self, job: Callable[[], T]) -> T:
        """Have its thread do this, after all that it has yet to hear, and wait for that."""
        return self._queue.submit(job).result()

    def catch_up(self) -> None:
        self.in_turn(lambda: None)

    def close(self) -> None:
        """Returns once all that was published has been heard."""
        self._unsubscribe()
        self._queue.shutdown()

    def _pass_on(self, snapshot: Snapshot) -> None:
        try:
            self._hear(snapshot)
        except Exception:  # Nobody waits for this turn, so nobody else would tell.
            log.exception("The %s failed to follow the game", self._name)
