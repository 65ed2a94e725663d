"""A player's own list of their hidden cards: an aid to memory, and no part of a game's history."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

from companion.engine.commands import SeatCommand
from companion.engine.options import Option
from companion.engine.seats import Seat

State = TypeVar("State")

Zones = Mapping[str, str]
"""Each listed card, and where its owner says that it lies."""


class Leaving(Struct, frozen=True):
    """Hidden cards left their zone unnamed, so only their owner knows which."""

    seat: Seat
    cards: tuple[str, ...]
    """Those that they could have been."""
    count: int = 1
    zone: str = ""
    """Where they lay, if that is sure."""
    to: str = ""
    """Where they lie now, unless they are gone."""
    entry: int = 0


class Listing(Struct, frozen=True):
    zones: Zones
    doubts: tuple[Leaving, ...] = ()
    """What may have befallen listed cards, oldest first. The first is the one to ask about."""


class ListCommand(SeatCommand, frozen=True):
    """It changes the seat's private list. The table keeps the outcome, and makes no entry."""


@dataclass(frozen=True, kw_only=True)
class ListRules(Generic[State]):
    listed: Callable[[State, Seat], Listing]
    with_list: Callable[[State, Seat, Listing], State]
    """The state from which that seat's view is made."""
    now_called: Callable[[State, str], str]
    """The id of a card that was listed, or turned up, before its name was mended."""
    options: Callable[[State, Seat], Sequence[Option]]
    turned_up: Callable[[Any], Iterable[str | None]]
    """The cards that an event shows face up, and that are so nobody's hidden cards any more."""
    unnamed: Callable[[State, Any, Sequence[Any]], Iterable[Leaving]]
    """Given an entry's state, command and events."""
