"""A player's own list of their hidden cards: an aid to memory, and no part of a game's history."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.engine.commands import SeatCommand
from companion.engine.options import Option
from companion.engine.seats import Seat

State = TypeVar("State")

Zones = Mapping[str, str]
"""Each listed card, and where its owner says that it lies."""


class ListCommand(SeatCommand, frozen=True):
    """It changes the seat's private list. The table keeps the outcome, and makes no entry."""


@dataclass(frozen=True, kw_only=True)
class ListRules(Generic[State]):
    listed: Callable[[State, Seat], Zones]
    with_list: Callable[[State, Seat, Zones], State]
    """The state from which that seat's view is made."""
    options: Callable[[State, Seat], Sequence[Option]]
    turned_up: Callable[[Any], Iterable[str | None]]
    """The cards that an event shows face up, and that are so nobody's hidden cards any more."""
