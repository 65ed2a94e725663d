"""The colours that a player can have: that of their cubes or their pawn."""

from collections.abc import Sequence

from companion.engine.words import say

COLOURS = {
    "red": say("Red"),
    "blue": say("Blue"),
    "green": say("Green"),
    "purple": say("Purple"),
    "orange": say("Orange"),
    "teal": say("Teal"),
    "pink": say("Pink"),
    "grey": say("Grey"),
    "yellow": say("Yellow"),
    "brown": say("Brown"),
    "black": say("Black"),
    "white": say("White"),
}
"""By their stored names. Seats take them in this order unless players choose."""


def one_each(wished: Sequence[str]) -> tuple[str, ...]:
    """A colour for each seat: its wish, unless an earlier seat has it; else one that is free."""
    granted = [
        c if c in COLOURS and c not in wished[:seat] else "" for seat, c in enumerate(wished)
    ]
    names = list(COLOURS)
    for seat, colour in enumerate(granted):
        free = (each for each in names[seat:] + names if each not in granted)
        granted[seat] = colour or next(free, names[seat % len(names)])
    return tuple(granted)
