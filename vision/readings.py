"""What the recogniser answers."""

from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]
# In pixels, clockwise from the card's own top left where the card is known.
Corners = tuple[Point, Point, Point, Point]

# The width in pixels of the smallest card whose number still reads 99 times in 100;
# see docs/performance.md.
MIN_CARD_WIDTH = 140


class Seen(StrEnum):
    EMPTY = "empty"
    FACE_DOWN = "face-down"
    CARD = "card"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Reading:
    """What lies in one place.

    `card` is set only when the recogniser is sure. When it is unsure, `guesses` holds up to three
    ids, best first, and `matched` says that the first fits as far as can be seen: only its number
    is in doubt. An empty slot's `corners` are the slot's own.
    """

    seen: Seen
    corners: Corners
    card: str | None = None
    guesses: tuple[str, ...] = ()
    matched: bool = False
    token: bool = False
    """In a patch: something of a coin's size lies on it."""
    hidden: bool = False
    """In a patch: it was seen there, and is now wholly covered."""


@dataclass(frozen=True)
class PhotoReading:
    """The face-up cards in a photo, each list in reading order. Two copies are two readings."""

    cards: tuple[Reading, ...]
    unsure: tuple[Reading, ...]


@dataclass(frozen=True)
class PatchReading:
    """The face-up cards in a patch of table, in the groups in which they lie together."""

    groups: tuple[tuple[Reading, ...], ...]
    card_width: float | None = None
    """In pixels, if any card is known."""
