"""What the virtual table needs from a game: its true components, and people to move them."""

from collections.abc import Collection
from typing import Any, Protocol

from msgspec import Struct

from companion.engine.commands import Command
from companion.engine.game import Rows, Setup
from companion.engine.seats import Seat


class Heap(Struct, frozen=True):
    """Face-up cards that lie together, the last on top. It keeps its place with its `name`."""

    name: str
    cards: tuple[str, ...]
    tokens: tuple[str, ...] = ()
    """The cards with a token on them."""
    tile: bool = False


Patches = tuple[tuple[Heap, ...], ...]
"""What lies in front of each seat."""


class MoveCards(Struct, frozen=True):
    """Hands move cards, and it is for the camera to notice."""

    rows: Rows
    patches: Patches = ()


Step = Command | MoveCards
"""A `Throw` goes through the dice; any other command is a tap on a screen."""


class People(Protocol):
    """Bots round a table who play a true game, and report it at the level in `setup`.

    Made as `People(seating, seed, random_seats=())`. The same arguments give the same game, and
    the same seed and players the same true game at every level.
    """

    @property
    def setup(self) -> Setup: ...

    def next_step(self, state: Any, bots: Collection[Seat]) -> Step | None:
        """What happens next, given the companion's state after the last step.

        Only the seats in `bots` act; the dealer's jobs, such as a refill, are always done. None
        when the game is over or waits for a person.
        """

    def catch_up(self, state: Any) -> None:
        """Somebody else changed the game: a tap, a correction, an undo. Go on from here."""

    def results(self, state: Any) -> list[dict[str, Any]]:
        """Each player's figures in a finished game, as `simulate --json` gives them."""
