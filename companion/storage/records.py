"""What the journal holds about a game: entries, moves of the head, and notes."""

from typing import Literal

from msgspec import Raw, Struct

from companion.engine.seats import Seat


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


Record = StoredEntry | HeadMoved | Note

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
