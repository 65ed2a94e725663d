"""Who sits at the table, how much they hand over, and who is looking."""

import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from msgspec import Struct

from companion.engine.errors import Refusal
from companion.engine.names import as_seen
from companion.engine.words import Message, say

Seat = int
"""A player's place in the list of names, from 0."""

LONGEST_NAME = 24


class Level(StrEnum):
    """How much of the game the companion keeps. Each level adds to the one before."""

    ASSISTANT = "assistant"
    SCOREKEEPER = "scorekeeper"
    REFEREE = "referee"

    @property
    def label(self) -> Message:
        return _LABELS[self]

    def includes(self, other: "Level") -> bool:
        return _RANK[self] >= _RANK[other]


_LABELS = dict(zip(Level, (say("Assistant"), say("Scorekeeper"), say("Referee")), strict=True))
_RANK = {level: rank for rank, level in enumerate(Level)}


class Viewer(Struct, frozen=True):
    """A seat, or with no seat the shared screen.

    `looking_back` is set while a later throw stands undone: what was shown only while the
    earlier throw lasted has since become secret, and must not be shown again. `reopened` is
    the state that play went on from: what has been entered since is news, and is shown as ever.
    """

    seat: Seat | None = None
    looking_back: bool = False
    reopened: Any = None


SHARED_SCREEN = Viewer()


def tidy_names(typed: Sequence[str]) -> tuple[str, ...]:
    """Players' names as they are seen, or a refusal if they can't tell the players apart."""
    names = tuple(map(as_seen, typed))
    check_names(names)
    return names


def check_names(names: Sequence[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if not name:
            raise Refusal.say("Every player needs a name.")
        if len(name) > LONGEST_NAME:
            raise Refusal.say(
                "A name has at most %(limit)s characters; “%(other_limit)s…” has %(length)s.",
                limit=LONGEST_NAME,
                other_limit=name[:LONGEST_NAME],
                length=len(name),
            )
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise Refusal.say(
                "The name %(name)s holds a character that can't be shown.", name=f"{name!a}"
            )
        if name.casefold() in seen:
            raise Refusal.say(
                "Two players are called %(name)s. Give each a name of their own.", name=name
            )
        seen.add(name.casefold())
