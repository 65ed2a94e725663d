"""What every command and event is, and the commands that all games take.

A class's name is its tag in the journal and in the HTTP API, and its fields are stored as they
stand. So neither is ever renamed, a new field needs a default, and a default never changes.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from companion.engine.errors import Refusal
from companion.engine.seats import Level, Seat
from companion.engine.words import Words, joined, say

Die = Literal["d6", "d12"]
Dot = Literal["red", "blue"]


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    """A fact. It carries its amounts, so that it replays the same after a rule is mended."""

    def as_first_stored(self) -> "Event | None":
        """Without what the first release didn't note. None if it had no such event."""
        return self


def same_facts(decided: tuple[Event, ...], stored: tuple[Event, ...]) -> bool:
    """Whether the rules give what was stored, by this release or by the first."""
    return decided == stored or stored == tuple(
        first for event in decided if (first := event.as_first_stored()) is not None
    )


class Command(
    Struct, frozen=True, tag=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """Something that the table reports. Unless a subclass says otherwise, the host sends it."""

    anyway: bool = False
    """The host waives the rules for this one command, which makes it a correction."""

    reveals: ClassVar[bool] = False
    """It shows somebody a thing that they can't unsee, so a seat may not undo it."""

    anyones: ClassVar[bool] = False
    """Any seat may send it, though no option lists it."""

    repeats: ClassVar[bool] = False
    """People send it several times in quick succession, and mean each."""

    warning: ClassVar[Words] = ""
    """What a person is told, and must agree to, before their tap enters it."""

    @property
    def corrects(self) -> bool:
        return self.anyway

    def breaks_rule(self, reason: Words) -> None:
        """Refuse the command, unless the host allows it anyway."""
        if not self.corrects:
            raise Refusal(reason, waivable=True)


class SeatCommand(Command, frozen=True):
    """A player's own business: that seat may send it, and so may the host."""

    seat: Seat

    probes: ClassVar[bool] = False
    """Its refusal tells of the seat's secrets, so the log notes each that the host is given."""


class Correction(Command, frozen=True):
    """The host's word, checked only for what is physically possible and marked in the log."""

    @property
    def corrects(self) -> bool:
        return True


class Throw(Command, frozen=True):
    """A die's face. A d12 shows 1 to 6 with a dot; a d6 has no dot."""

    die: Die
    face: int
    dot: Dot | None = None

    reveals: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if not 1 <= self.face <= 6:
            raise ValueError(f"the {self.die} has no face {self.face}")
        if (self.die == "d12") != (self.dot is not None):
            raise ValueError("a d12 shows a red or a blue dot, and a d6 none")

    @property
    def dot_label(self) -> Words:
        return {"red": say("red"), "blue": say("blue")}[self.dot] if self.dot else ""

    @property
    def label(self) -> Words:
        return joined([self.die, self.dot_label, str(self.face)])

    def __str__(self) -> str:
        return str(self.label)


class EndGame(Correction, frozen=True):
    """End the game now, as it stands."""

    warning: ClassVar[Words] = say(
        "That ends the game now. With the result, every secret is shown."
    )


class StepDown(Correction, frozen=True):
    """Take part of the book-keeping back: go on at a lower level."""

    level: Level

    warning: ClassVar[Words] = say(
        "From here on you keep part of the books yourselves, and the game can't step up again. "
        "The companion settles what is owed, and shows everybody what to take or copy."
    )

    def check_below(self, now: Level) -> None:
        if self.level.includes(now):
            raise Refusal.say(
                "The game is at %(level)s level, and can only step down.", level=now.label
            )


class Leave(Correction, frozen=True):
    """A player goes home early. The others play on, and one of them wins."""

    player: Seat


class ComeBack(Correction, frozen=True):
    """A player who has left plays on with what they had."""

    player: Seat


class Join(Correction, frozen=True):
    """A latecomer takes a new seat, after the last."""

    name: str


class Joined(Event, frozen=True):
    """The table knows by this event that there is one more seat."""

    name: str


FACES: dict[Die, tuple[Throw, ...]] = {
    "d6": tuple(Throw("d6", face) for face in range(1, 7)),
    "d12": (
        *(Throw("d12", face, "red") for face in range(1, 7)),
        *(Throw("d12", face, "blue") for face in range(1, 7)),
    ),
}
"""Every face of each die, all equally likely. A plain d12's n is `FACES["d12"][n - 1]`."""
