"""What the companion stopped keeping when the table stepped down, for the players to take over."""

from msgspec import Struct

from companion.engine.seats import Level
from companion.engine.words import Words


class HandOver(Struct, frozen=True, kw_only=True):
    """As one viewer may read it. A game's view lists them in `hand_overs`, the latest first."""

    level: Level
    when: Words
    """Such as "day 3"."""
    fresh: bool
    """That day or throw is still being played."""
    table: tuple[Words, ...]
    players: tuple[tuple[Words, ...], ...]
    """What everybody may read about each seat."""
    secret: tuple[Words, ...] = ()
    """What only the viewer's own seat may read."""
    has_secrets: bool = False
    """Whether each player must look into their own seat."""
