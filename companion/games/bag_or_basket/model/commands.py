"""What the table can report. Stored for good: see `companion.engine.commands`."""

from typing import ClassVar, Literal

from companion.engine.commands import (
    Command,
    Correction,
    Die,
    Dot,
    SeatCommand,
)
from companion.engine.seats import Seat
from companion.games.bag_or_basket.model.board import Square
from companion.games.bag_or_basket.model.state import Carrier, Way


class Start(SeatCommand, frozen=True):
    """Put the pawn on the shaded square that it starts from."""

    square: Square


class Move(SeatCommand, frozen=True):
    """Walk as many squares as this throw shows. Throws count from 1, pleas aside."""

    throw: int
    square: Square


class Jump(SeatCommand, frozen=True):
    """Go to an end of the lane thrown, in place of walking."""

    throw: int
    square: Square


class Take(SeatCommand, frozen=True):
    """Pick up a good, at the price that it had on this throw."""

    throw: int
    stand: int
    into: Carrier

    probes: ClassVar[bool] = True


class TakeNothing(SeatCommand, frozen=True):
    throw: int


class Challenge(SeatCommand, frozen=True):
    """The detective asks to see a shopper's handbag."""

    shopper: Seat

    reveals: ClassVar[bool] = True


class NobodyThere(SeatCommand, frozen=True):
    """The detective finds no other shopper in the camera's lane."""


class Settle(SeatCommand, frozen=True):
    """The detective says what the real discs showed."""

    outcome: Literal["empty", "wrong", "caught"]


class PickColour(SeatCommand, frozen=True):
    """Where every disc's colour is shown, the detective picks one."""

    colour: str

    reveals: ClassVar[bool] = True


class Show(SeatCommand, frozen=True):
    """The challenged shopper shows the colour of this stand's disc."""

    stand: int

    reveals: ClassVar[bool] = True


class AskAdvice(SeatCommand, frozen=True):
    """The detective asks the others where the disc came from."""


class Advise(SeatCommand, frozen=True):
    """A stand to name, or None for no idea."""

    stand: int | None


class Accuse(SeatCommand, frozen=True):
    stand: int

    reveals: ClassVar[bool] = True


class Plead(SeatCommand, frozen=True):
    """The caught shopper picks who throws the store manager's decision."""

    thrower: Seat


class Claim(SeatCommand, frozen=True):
    """The totals of a paper check list, to be added up."""

    full: int
    half: int
    stolen: int
    cash: int | None = None
    """What the list says is left, where the counts alone don't tell."""


class ConfirmWinner(Command, frozen=True):
    """The last throw is played out, and every full list has been entered."""


class CorrectFace(Correction, frozen=True):
    """The last throw showed another face. What was bought on it keeps its price."""

    face: int
    dot: Dot | None = None

    reveals: ClassVar[bool] = True


class HandDie(Correction, frozen=True):
    die: Die
    thrower: Seat


class SetCash(Correction, frozen=True):
    shopper: Seat
    cash: int


class MarkList(Correction, frozen=True):
    """Rewrite one line of a check list, or with no way clear it. Cash follows."""

    shopper: Seat
    stand: int
    way: Way | None


class SetBarred(Correction, frozen=True):
    shopper: Seat
    barred: bool


class PutPawn(Correction, frozen=True):
    shopper: Seat
    square: Square


class SkipGo(Correction, frozen=True):
    """This throw goes on without a shopper who has yet to move or take."""

    shopper: Seat


class CallOffCamera(Correction, frozen=True):
    """Drop the challenge, wherever it stands."""


class NameWinners(Correction, frozen=True):
    """End the game now, with winners that the table has worked out itself."""

    winners: tuple[Seat, ...]
