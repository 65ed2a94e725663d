"""Something to print, made from the owner's edition of its game."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from companion.engine.errors import BadInput
from companion.engine.game import AnyGame
from companion.engine.names import quoted
from companion.engine.words import Words, listed
from companion.printing.booklet import Booklet, bind
from companion.printing.fonts import Fonts
from companion.storage.editions import owners_edition

# ReportLab's fonts are shared, and embedding one moves its place in the file.
_PRESS = threading.Lock()


@dataclass(frozen=True)
class Order:
    """Less than the whole kit, in colour, for the largest table."""

    players: int | None = None
    parts: tuple[str, ...] = ()
    low_ink: bool = False


WHOLE = Order()


@dataclass(frozen=True)
class Kit:
    title: Words
    summary: Words
    game: AnyGame
    lay_out: Callable[..., Booklet]
    """From an edition and, if the kit has `parts`, an `Order`."""
    parts: Mapping[str, Words] = field(default_factory=dict)

    def booklet(self, data: Path, order: Order = WHOLE) -> Booklet:
        self._check(order)
        edition: Any = owners_edition(data, self.game)
        return self.lay_out(edition, order) if self.parts else self.lay_out(edition)

    def pdf(self, data: Path, paper: str, order: Order = WHOLE) -> bytes:
        with _PRESS:
            return bind(self.booklet(data, order), paper, Fonts(data))

    def _check(self, order: Order) -> None:
        if not self.parts and order != WHOLE:
            raise BadInput.say("%(kit)s is printed only whole, and in colour.", kit=self.title)
        players = self.game.players
        if order.players is not None and order.players not in players:
            raise BadInput.say(
                "The kit is for %(least)s to %(most)s players.", least=players[0], most=players[-1]
            )
        for part in order.parts:
            if part not in self.parts:
                raise BadInput.say(
                    "The kit has no part %(part)s. It has %(parts)s.",
                    part=quoted(part),
                    parts=listed(self.parts),
                )
