"""The figures by which sets of games are put side by side."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from companion.engine.game import AnyGame
from companion.engine.words import Words, say
from companion.virtual.balance.samples import Estimate, Ratio
from companion.virtual.balance.summary import money, percent, tenths, whole
from companion.virtual.results import Result


class Measure(NamedTuple):
    label: Words
    of: Callable[[Any], tuple[float, float]]
    """A result's amount, and what that is out of: 0 if this game can't tell."""
    write: Callable[[float], str] = percent
    """A percentage makes it a share."""


def once(amount: float | None) -> tuple[float, float]:
    return amount or 0, amount is not None


def common_measures(game: AnyGame) -> tuple[Measure, ...]:
    return (
        Measure(
            say("Length, by the %(round)s", round=game.recap.round_name),
            lambda result: (result.rounds, not result.stalled),
            tenths,
        ),
        Measure(
            say("Length, in minutes"),
            lambda result: once(None if result.stalled else result.minutes),
            whole,
        ),
        Measure(
            say("The winner's lead"),
            lambda result: once(result.lead),
            money if game.recap.scores_are_money else tenths,
        ),
        Measure(say("The first seat wins"), lambda result: (result.share_of_win([0]), 1)),
        Measure(say("Games that never end"), lambda result: (result.stalled, 1)),
    )


class Measured:
    """Some games, added up as they arrive."""

    def __init__(self, measures: Iterable[Measure], results: Iterable[Result] = ()) -> None:
        self.games = 0
        self._ratios = {measure.label: (measure, Ratio()) for measure in measures}
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        self.games += 1
        for measure, ratio in self._ratios.values():
            ratio.add(*measure.of(result))

    def estimate(self, measure: Measure) -> Estimate | None:
        _, ratio = self._ratios[measure.label]
        if not ratio:
            return None
        return ratio.share() if measure.write is percent else ratio.mean()
