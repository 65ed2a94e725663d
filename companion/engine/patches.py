"""Each player's patch of table: what a camera sees there, and what a game makes of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

from companion.engine.commands import Command
from companion.engine.seats import Seat
from companion.engine.words import Words

State = TypeVar("State")


class Lying(Struct, frozen=True):
    """A face-up card, or with None one that can't be read."""

    card: str | None
    token: bool = False
    """Something small lies on it."""
    hidden: bool = False
    """It was seen there, and has been covered since. It may have gone unnoticed."""


Groups = tuple[tuple[Lying, ...], ...]
"""The cards in a patch. Those of a group lie together."""

Meaning = tuple[str, str]
"""A card, and the game's word for what has been done with it."""


class Deed(Struct, frozen=True):
    """Something that a patch shows. `words` ask whether it is so.

    With no command the game has it already, or `words` say what the camera can't make out.
    """

    meanings: frozenset[Meaning] = frozenset()
    command: Command | None = None
    words: Words = ""
    sure: bool = True


@dataclass(frozen=True)
class PatchRules(Generic[State]):
    """A game that has these has a patch for each seat. Its cards are those of its `RowRules`."""

    explain: Callable[[State, Seat, Groups], Iterable[Deed]]
