"""What one simulated game came to."""

from typing import Any

from msgspec import Struct


class Result(Struct, frozen=True):
    seed: int
    commands: int
    seconds: float
    winners: list[str]
    players: list[dict[str, Any]]
    stalled: bool
    rounds: int
    """As the game counts them."""
    bots: list[str]
    """The kind of bot in each seat."""
    assumed: tuple[str, ...] = ()
    """The edition's places, unchecked, that the result rests on."""
