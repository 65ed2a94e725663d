"""What the journal holds about a game: entries, moves of the head, notes, and its details."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Raw, Struct

from companion.engine.colours import one_each
from companion.engine.seats import LONGEST_NAME, Seat


class Sender(Struct, frozen=True, omit_defaults=True):
    """Where a command came from. Only a "seat" is held to its own business."""

    via: Literal["host", "seat", "bot", "dice", "camera", "button"]
    seat: Seat | None = None


HOST = Sender("host")
DICE = Sender("dice")
CAMERA = Sender("camera")
BUTTON = Sender("button")


class StoredEntry(Struct, frozen=True, tag="entry"):
    """A command and its events, as JSON. Entries count from 1; parent 0 is the set-up."""

    number: int
    parent: int
    sender: Sender
    command: Raw
    events: Raw


class HeadMoved(Struct, frozen=True, tag="move"):
    """An undo, a redo or a jump: the game goes on from entry `head`."""

    head: int
    sender: Sender


class Note(Struct, frozen=True, tag="note"):
    """A public line in the log that changes nothing and is never undone."""

    text: str


class Player(Struct, frozen=True, omit_defaults=True):
    """What has been changed for whoever sat down in this seat under the name `seated`.

    The seat alone wouldn't do: an undo can free a latecomer's seat for somebody else.
    """

    seat: Seat
    seated: str
    name: str
    colour: str = ""


class Details(Struct, frozen=True, omit_defaults=True, tag="details"):
    """What the host has put right about a game. The last one holds, and no undo touches it."""

    players: tuple[Player, ...] = ()
    note: str = ""
    started: str = ""
    binned: bool = False
    coach: bool = False
    """Whether the table allows advice on the players' own pages."""

    def player(self, seat: Seat, seated: str) -> Player:
        changed = (each for each in self.players if (each.seat, each.seated) == (seat, seated))
        return next(changed, Player(seat, seated, seated))

    def names(self, seated: Sequence[str]) -> tuple[str, ...]:
        """What those who sat down under these names are called now."""
        names: list[str] = []
        for seat, first in enumerate(seated):
            name = self.player(seat, first).name
            # A redo can bring back a latecomer whose name another has taken meanwhile.
            taken = name.casefold() in map(str.casefold, names)
            names.append(f"{name[: LONGEST_NAME - 2].strip()} {seat + 1}" if taken else name)
        return tuple(names)

    def colours(self, seated: Sequence[str], picked: Sequence[str]) -> tuple[str, ...]:
        at_first = dict(enumerate(picked))
        return one_each(
            [self.player(s, name).colour or at_first.get(s, "") for s, name in enumerate(seated)]
        )


Record = StoredEntry | HeadMoved | Note | Details

Rows = list[tuple[str, str]]
"""A game's records as the journal has them: each a time and its JSON."""

LARGEST_RECORD = 32 * 2**20
"""The bytes of a game's record. Import takes no more, and so the table stores no more."""
LEAST_LINE_BYTES, LEAST_VALUE_BYTES = 256, 8


def values_in(text: bytes) -> int:
    """At most so many values are in this JSON."""
    return sum(map(text.count, b",[{"))


def room_for(text: str) -> int:
    """What a line takes of `LARGEST_RECORD`. Many lines or values cost more than their bytes."""
    line = f'{{"at":"2030-01-31T19:30:00+00:00","record":{text},"check":"00000000"}},\n'.encode()
    return max(len(line), LEAST_LINE_BYTES, LEAST_VALUE_BYTES * values_in(line))


class StoredGame(Struct, frozen=True):
    id: str
    game: str
    setup: str
    started: str
    virtual: bool
