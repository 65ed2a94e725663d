"""Where everything goes in a sweep's chart: a line for each series, with whiskers."""

import math
from typing import NamedTuple

from companion.engine.words import Words, shown
from companion.virtual.balance.comparison import Compared
from companion.virtual.balance.summary import percent
from web.plots import Label, Scale, round_ticks

MOST_LABELS = 5


class Dot(NamedTuple):
    x: float
    y: float
    low: float
    high: float


class Curves(NamedTuple):
    lines: dict[Words, list[Dot]]
    across: list[Label]
    up: list[Label]


def curves(compared: Compared) -> Curves:
    """In percent of the chart. Values are evenly spaced, in the order in which they were given."""
    steps = list(dict.fromkeys(variant.step for variant, _ in compared.estimates))
    series = list(dict.fromkeys(variant.series for variant, _ in compared.estimates))
    write = compared.measure.write
    unit = 100 if write is percent else 10 if write(1) != write(1.1) else 1
    most = max(end for _, each in compared.estimates for end in each if math.isfinite(end))
    ticks = round_ticks(0, max(1, math.ceil(most * unit)), 4)
    x, y = Scale(-0.5, len(steps) - 0.5).at, Scale(0, ticks[-1] / unit, 100, 0).at
    lines: dict[Words, list[Dot]] = {each: [] for each in series}
    for variant, estimate in compared.estimates:
        # Side by side, so that no whisker hides another.
        aside = 0.3 * ((series.index(variant.series) + 0.5) / len(series) - 0.5)
        lines[variant.series].append(Dot(x(steps.index(variant.step) + aside), *map(y, estimate)))
    stride = math.ceil(len(steps) / MOST_LABELS)
    across = [Label(x(at), shown(steps[at])) for at in range(0, len(steps), stride)]
    return Curves(lines, across, [Label(y(tick / unit), write(tick / unit)) for tick in ticks])
