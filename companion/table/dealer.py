"""Turns the host's answers into a game on the table."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from companion.engine.game import AnyGame, Seating
from companion.engine.options import Pick, PickSeveral
from companion.storage.owners_editions import EditionStore
from companion.table.table import Table


class Dealer(Protocol):
    @property
    def has_camera(self) -> bool: ...

    @property
    def editions(self) -> EditionStore | None:
        """Those that the host may choose from."""

    def questions(self, game: AnyGame) -> Sequence[Pick | PickSeveral]: ...

    def start(
        self, game: AnyGame, seating: Seating, answers: Mapping[str, Any], receipt: str | None
    ) -> None: ...


class OwnersBox:
    """Deals from the owner's edition of each game."""

    def __init__(self, table: Table, data: Path, *, has_camera: bool | Callable[[], bool]) -> None:
        self._table = table
        self.editions = EditionStore(data)
        self._has_camera = has_camera

    @property
    def has_camera(self) -> bool:
        """One can come or go while the table runs."""
        return self._has_camera() if callable(self._has_camera) else self._has_camera

    def questions(self, game: AnyGame) -> Sequence[Pick | PickSeveral]:
        return game.questions(self.editions.in_use(game))

    def start(
        self, game: AnyGame, seating: Seating, answers: Mapping[str, Any], receipt: str | None
    ) -> None:
        edition = self.editions.in_use(game)
        setup = game.prepare(seating, edition, answers, secrets.SystemRandom())
        self._table.start(game, setup, receipt)
