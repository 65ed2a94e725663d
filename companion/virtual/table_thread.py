"""A thread that follows the table for as long as it is entered."""

import threading
from abc import ABC, abstractmethod
from typing import Self

from companion.table.table import Table


class TableThread(ABC):
    def __init__(self, table: Table, name: str) -> None:
        self._table = table
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._table.touch()  # Wakes it, if it waits for a change.
        self._thread.join(5)

    @abstractmethod
    def _run(self) -> None:
        """Work until `_stop` is set."""
