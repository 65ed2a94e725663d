"""What a game tells of itself afterwards: standings, charts, and the secrets of each moment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from companion.engine.money import format_money
from companion.engine.seats import Seat
from companion.engine.words import Words, say, say_count

State = TypeVar("State")
Setup = TypeVar("Setup")


class Standing(Struct, frozen=True):
    """How one player finished. `score` is None where the companion didn't keep it."""

    rank: int
    score: int | None = None
    text: Words = ""
    feats: dict[str, int] = {}
    """Counts for the players' records, each under a marked heading in English: "Largest set"."""
    assumed: bool = False
    """The score rests on a number that the owner hasn't checked."""


class Series(Struct, frozen=True):
    """A value for each of a chart's steps. With a seat, it is drawn as that player's."""

    label: Words
    values: tuple[int, ...]
    seat: Seat | None = None


class Chart(Struct, frozen=True):
    """`lines` share one scale, `strips` give each series a row, and `bars` compare a few counts."""

    shape: Literal["lines", "strips", "bars"]
    title: Words
    note: Words
    steps: tuple[Words, ...]
    series: tuple[Series, ...]
    axis: Words = ""
    money: bool = False

    def amount(self, value: int) -> str:
        return format_money(value) if self.money else str(value)


@dataclass(frozen=True, kw_only=True)
class Recap(Generic[State, Setup]):
    """`standings`, `caveat`, `charts` and `secrets` are asked only of a game that is over."""

    round_name: Words = say("round")
    rounds: Callable[[int], Words] = lambda n: say_count("%(count)s round", "%(count)s rounds", n)
    round: Callable[[State], int] = lambda state: 0
    """The day or the throw, which is public."""
    first_player: Callable[[Setup], Seat] = lambda setup: 0
    scores_are_money: bool = False
    standings: Callable[[State], Sequence[Standing]] | None = None
    """One for each seat."""
    caveat: Callable[[State], Words] = lambda state: ""
    """What `Status.assumed` stands for, in a sentence."""
    charts: Callable[[Sequence[State]], Sequence[Chart]] = lambda states: ()
    """From every state in turn, from the set-up to the end."""
    secrets: Callable[[State, Seat], Mapping[Words, Words]] = lambda state, seat: {}
    """What only this seat knew at that moment, under headings."""
    house_rules: Callable[[Setup], Mapping[str, object]] = lambda setup: {}
    """The answers to the set-up questions that a rematch keeps."""
    check_setup: Callable[[Setup], None] = lambda setup: None
    """Raise a `Misfit` if a set-up from outside, whose seating and edition are sound, isn't."""


def ranks(merits: Sequence[Any]) -> list[int]:
    """1 for the greatest. Equals share a rank, and the next is left out."""
    return [1 + sum(other > merit for other in merits) for merit in merits]
