"""A thread that follows the table for as long as it is entered."""

import threading
from abc import ABC, abstractmethod
from typing import Self

from companion.table.table import Table


class TableThread(ABC):
    def __init__(self, table: Table, name: str) -> None:
        self._table = table
        self._stop = threading.Event()
        self._woken = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def __enter__(self) -> Self:
        self._unsubscribe = self._table.subscribe(lambda snapshot: self._woken.set())
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._unsubscribe()
        self._stop.set()
        self._woken.set()
        self._thread.join(5)

    def _sleep(self, at_most: float) -> None:
        """Until it is woken, as by a change of the game. Look at the table afresh afterwards."""
        self._woken.wait(at_most)
        self._woken.clear()

    @abstractmethod
    def _run(self) -> None:
        """Work until `_stop` is set."""
