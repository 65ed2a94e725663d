"""What the public routes answer. Answers may gain fields."""

from typing import Any, NotRequired, TypedDict

from companion.engine.commands import Die, Dot
from companion.engine.seats import Level, Seat


class Done(TypedDict, total=False):
    """`repeat` stands alone, in the answer to a request whose `id` had already been used."""

    repeat: bool


class Started(Done, total=False):
    """The id of the game that is now on the table."""

    game: str


class Thrown(Done, total=False):
    """`ignored` says why the throw didn't count, and is empty if it did."""

    die: Die
    face: int
    dot: Dot | None
    ignored: str


class Entered(Thrown, total=False):
    """The new entry's number. A `Throw` is answered as any throw is."""

    entry: int


class Status(TypedDict):
    """`assumed` has the edition's unchecked places that the result rests on."""

    level: Level
    over: bool
    winners: list[Seat]
    left: list[Seat]
    due: Die | None
    thrower: Seat | None
    assumed: list[str]


class Choice(TypedDict):
    value: Any
    label: str


class Blank(TypedDict):
    """A field to set: to a choice's value, to `least` to `most` of them, or to such a number."""

    field: str
    prompt: str
    choices: NotRequired[list[Choice]]
    least: NotRequired[int]
    most: NotRequired[int]


class Option(TypedDict):
    """A command that would be accepted now, however its blanks are filled."""

    command: dict[str, Any]
    id: list[str]
    path: list[str]
    blanks: list[Blank]
    note: str
    secret: bool


class State(TypedDict):
    """With no game on the table, `game` is null and only `revision` comes with it."""

    revision: int
    game: str | None
    kind: NotRequired[str]
    players: NotRequired[list[str]]
    colours: NotRequired[list[str]]
    seat: NotRequired[Seat | None]
    entry: NotRequired[int]
    status: NotRequired[Status]
    view: NotRequired[Any]
    options: NotRequired[list[Option]]
