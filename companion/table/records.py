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


class Move(Struct, frozen=True, tag="move"):
    """An undo, a redo or a jump: the game goes on from entry `head`."""

    head: int
    sender: Sender


class Note(Struct, frozen=True, tag="note"):
    """A public line in the log that changes nothing and is never undone."""

    text: str


Record = StoredEntry | Move | Note


class StoredGame(Struct, frozen=True):
    id: str
    game: str
    setup: str
    started: str
    virtual: bool
