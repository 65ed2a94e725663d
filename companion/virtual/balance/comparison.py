"""Several variants of a game, on the same seeds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.engine.words import Words, joined
from companion.plugin import Plugin
from companion.virtual.balance.measures import Measure, Measured, common_measures
from companion.virtual.balance.samples import Estimate
from companion.virtual.results import Result
from companion.virtual.simulation import Simulation


def measures_of(plugin: Plugin) -> tuple[Measure, ...]:
    return (*plugin.study.measures, *common_measures(plugin.game))


class Variant:
    def __init__(self, simulation: Simulation, step: Words = "", series: Words = "") -> None:
        """`step` is its value of the first setting that is swept, and `series` all else of it."""
        plugin = simulation.plugin()
        self.simulation, self.step, self.series = simulation, step, series
        self.findings = plugin.study.findings(simulation.players)
        self.measured = Measured(measures_of(plugin))

    @property
    def label(self) -> Words:
        return joined([self.step, self.series], ", ")

    def add(self, result: Result) -> None:
        self.findings.add(result)
        self.measured.add(result)


class Compared(NamedTuple):
    measure: Measure
    estimates: list[tuple[Variant, Estimate]]

    @property
    def differs(self) -> bool:
        """Whether some two intervals lie apart. Luck seldom does that."""
        estimates = [estimate for _, estimate in self.estimates]
        return max(each.low for each in estimates) > min(each.high for each in estimates)


def compared(variants: Sequence[Variant]) -> Iterator[Compared]:
    for measure in measures_of(variants[0].simulation.plugin()):
        found = [(v, estimate) for v in variants if (estimate := v.measured.estimate(measure))]
        if found:
            yield Compared(measure, found)
