"""Where things go in the report's plots, in percent, so that type stays one size at any width."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.virtual.balance.samples import Estimate, Sample
from web.history.plots import Label, round_ticks

MOST_COLUMNS = 30


@dataclass(frozen=True)
class Row:
    label: str
    estimate: Estimate
    expected: float | None = None
    """Marked with a dashed line."""


@dataclass(frozen=True)
class Bars:
    """The one scale of some estimates and their intervals."""

    least: float
    most: float

    def x(self, value: float) -> float:
        return round(100 * min(1, max(0, (value - self.least) / (self.most - self.least))), 2)


@dataclass(frozen=True)
class Column:
    x: float
    height: float
    text: str


@dataclass(frozen=True)
class Histogram:
    columns: list[Column]
    width: float
    across: list[Label]
    up: list[Label]


def bars(rows: Sequence[Row], whole: float = 0) -> Bars:
    """The scale reaches `whole` at least."""
    ends = [end for row in rows for end in (*row.estimate, row.expected or 0) if math.isfinite(end)]
    return Bars(min(0, *ends), max(whole, *ends) or 1)


def histogram(sample: Sample, words: Callable[[float], str], grain: int = 1) -> Histogram:
    """Of whole numbers. The highest 1% share the last column, or one freak would set the scale.

    Values that come only in multiples of a `grain` get as many of those in every column.
    """
    least, most = int(min(sample.counts)), int(sample.percentile(99))
    room = min(MOST_COLUMNS, 8 + math.isqrt(len(sample)))
    stride = grain * round_ticks(0, (most - least) // grain, room).step
    starts = range(least // stride * stride, most + 1, stride)
    counts: Counter[int] = Counter()
    for value, count in sample.counts.items():
        counts[min(int(value) // stride * stride, starts[-1])] += count
    ticks = round_ticks(0, math.ceil(100 * max(counts.values()) / len(sample)), 4)
    width = 100 / len(starts)
    overflows = max(sample.counts) >= starts[-1] + stride

    def span(start: int) -> str:
        if overflows and start == starts[-1]:
            return f"{words(start)} or more"
        return words(start) if stride == 1 else f"{words(start)} to {words(start + stride - 1)}"

    columns = [
        Column(
            n * width,
            100 * (100 * counts[start] / len(sample)) / ticks[-1],
            f"{span(start)}: {counts[start]:,} of {len(sample):,}",
        )
        for n, start in enumerate(starts)
    ]
    end = starts[-1] + stride - 1
    across = [
        Label((tick + 0.5 - starts[0]) / stride * width, words(tick))
        for tick in round_ticks(starts[0], end, 5)
        if starts[0] <= tick <= end
    ]
    up = [Label(100 - 100 * tick / ticks[-1], f"{tick}%") for tick in ticks]
    return Histogram(columns, width, across, up)
