"""Where everything goes in a result's or a report's charts. `plots.html` draws them as SVG."""

import math
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from companion.engine.recap import Chart, Series
from companion.engine.words import Words, language, say, shown
from companion.virtual.balance.samples import Estimate, Sample
from companion.virtual.balance.summary import whole

WIDTH = 400
MOST_COLUMNS = 12
MOST_BINS = 30
MOST_TABLE_ROWS = 40


@dataclass(frozen=True)
class Label:
    at: float
    text: str


@dataclass(frozen=True)
class Scale:
    """From values to places, which are percentages unless it is told otherwise."""

    least: float
    most: float
    start: float = 0
    end: float = 100

    def at(self, value: float) -> float:
        share = min(1, max(0, (value - self.least) / (self.most - self.least)))
        return round(self.start + (self.end - self.start) * share, 2)


def _upward(ticks: range, words: Callable[[int], str]) -> list[Label]:
    return [Label(Scale(ticks[0], ticks[-1], 100, 0).at(tick), words(tick)) for tick in ticks]


@dataclass(frozen=True)
class Line:
    series: Series
    label: str
    points: list[tuple[float, float]]
    label_y: float
    """Moved off the line's end where labels would overlap."""


@dataclass(frozen=True)
class Bar:
    x: float
    length: float
    text: str


@dataclass(frozen=True)
class Band:
    series: Series
    label: str
    y: float
    bars: list[Bar]


@dataclass(frozen=True)
class Plot:
    chart: Chart
    height: float
    left: float
    right: float
    across: Sequence[Label] = ()
    up: Sequence[Label] = ()
    lines: Sequence[Line] = ()
    rows: Sequence[Band] = ()
    bar_width: float = 0
    top: float = 0
    bottom: float = 0

    @property
    def table_steps(self) -> list[int]:
        return _spread(len(self.chart.steps), MOST_TABLE_ROWS)


def plot(chart: Chart) -> Plot:
    return {"lines": _lines, "strips": _strips, "bars": _bars}[chart.shape](chart)


def _lines(chart: Chart) -> Plot:
    left, right, top, bottom = 52, WIDTH - 100, 14, 234
    values = [value for series in chart.series for value in series.values]
    ticks = round_ticks(min(0, *values), max(1, *values))
    last = max(1, len(chart.steps) - 1)
    x, y = Scale(0, last, left, right).at, Scale(ticks[0], ticks[-1], bottom, top).at

    ends = _apart([y(series.values[-1]) for series in chart.series], 21, bottom)
    lines = [
        Line(
            series,
            _cut(shown(series.label), WIDTH - right - 33),
            [(x(step), y(value)) for step, value in enumerate(series.values)],
            end,
        )
        for series, end in zip(chart.series, ends, strict=True)
    ]
    marked = _spread(len(chart.steps), 8)
    across = [Label(Scale(0, last).at(step), shown(chart.steps[step])) for step in marked]
    up = _upward(ticks, chart.amount)
    return Plot(chart, bottom + 38, left, right, across, up, lines, top=top, bottom=bottom)


def _strips(chart: Chart) -> Plot:
    left, steps = 122, _spread(len(chart.steps), MOST_COLUMNS)
    width = (WIDTH - left) / len(steps)
    most = max(1, *(value for series in chart.series for value in series.values))
    rows = []
    for position, series in enumerate(chart.series):
        values = [series.values[step] for step in steps]
        bars = [
            # A figure only where it changes, which is what the eye looks for.
            Bar(left + n * width, 20 * value / most, chart.amount(value) * (value != before))
            for n, (value, before) in enumerate(zip(values, [None, *values], strict=False))
        ]
        rows.append(Band(series, _cut(shown(series.label), left - 8), 52 + 36 * position, bars))
    across = [
        Label(left + (n + 0.5) * width, shown(chart.steps[step])) for n, step in enumerate(steps)
    ]
    return Plot(chart, 24 + 36 * len(rows), left, WIDTH, across, rows=rows, bar_width=width)


def _bars(chart: Chart) -> Plot:
    left, right, each = 112, WIDTH - 28, 16 * len(chart.steps) + 14
    most = max(1, *(value for series in chart.series for value in series.values))
    rows = [
        Band(
            series,
            _cut(shown(series.label), left - 27),
            36 + each * position,
            [Bar(left, (right - left) * v / most, chart.amount(v)) for v in series.values],
        )
        for position, series in enumerate(chart.series)
    ]
    return Plot(chart, 30 + each * len(rows), left, right, rows=rows, bar_width=16)


@dataclass(frozen=True)
class Row:
    label: str
    estimate: Estimate
    expected: float | None = None
    """Marked with a dashed line."""


@dataclass(frozen=True)
class Histogram:
    columns: list[Bar]
    width: float
    across: list[Label]
    up: list[Label]


def scale_of(rows: Sequence[Row], whole: float = 0) -> Scale:
    """The scale reaches `whole` at least."""
    ends = [end for row in rows for end in (*row.estimate, row.expected or 0) if math.isfinite(end)]
    return Scale(min(0, *ends), max(whole, *ends) or 1)


def histogram(sample: Sample, words: Callable[[float], str], grain: int = 1) -> Histogram:
    """Of whole numbers. The highest 1% share the last column, or one freak would set the scale.

    Values that come only in multiples of a `grain` get as many of those in every column.
    """
    least, most = int(min(sample.counts)), int(sample.percentile(99))
    room = min(MOST_BINS, 8 + math.isqrt(len(sample)))
    stride = grain * round_ticks(0, (most - least) // grain, room).step
    starts = range(least // stride * stride, most + 1, stride)
    counts: Counter[int] = Counter()
    for value, games in sample.counts.items():
        counts[min(int(value) // stride * stride, starts[-1])] += games
    ticks = round_ticks(0, math.ceil(100 * max(counts.values()) / len(sample)), 4)
    width = 100 / len(starts)
    overflows = max(sample.counts) >= starts[-1] + stride

    def span(start: int) -> Words:
        if overflows and start == starts[-1]:
            return say("%(least)s or more", least=words(start))
        low, high = words(start), words(start + stride - 1)
        return low if stride == 1 else say("%(a)s to %(b)s", a=low, b=high)

    columns = [
        Bar(
            n * width,
            100 * (100 * counts[start] / len(sample)) / ticks[-1],
            shown(
                say(
                    "%(span)s: %(some)s of %(all)s",
                    span=span(start),
                    some=whole(counts[start]),
                    all=whole(len(sample)),
                )
            ),
        )
        for n, start in enumerate(starts)
    ]
    end = starts[-1] + stride - 1
    across = [
        Label((tick + 0.5 - starts[0]) / stride * width, words(tick))
        for tick in round_ticks(starts[0], end, 5)
        if starts[0] <= tick <= end
    ]
    up = _upward(ticks, lambda tick: language.get().figure(f"{tick}%"))
    return Histogram(columns, width, across, up)


def _cut(label: str, room: float) -> str:
    """SVG neither wraps nor shortens text, so this goes by the widths of a broad font."""
    if _width(label) <= room:
        return label
    while label and _width(label + "…") > room:
        label = label[:-1]
    return label.rstrip() + "…"


def _width(text: str) -> float:
    def of(sign: str) -> float:
        if sign in "MWmw…" or unicodedata.east_asian_width(sign) in "WF":
            return 13
        if sign in "frt":
            return 6
        return 4.5 if sign in " ijlI.,'" else 9.3 if sign.isupper() else 8.4

    return sum(map(of, text))


def round_ticks(least: int, most: int, steps: int = 6) -> range:
    """Round numbers that cover the span in about so many steps."""
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(stride for stride in strides if stride * steps >= most - least)
    return range(least // stride * stride, most + stride, stride)


def _spread(length: int, most: int) -> list[int]:
    """At most so many evenly spaced positions, the first and the last among them."""
    stride = max(1, -(-(length - 1) // (most - 1)))
    spaced = range(0, length - 1 - stride // 2, stride)
    return [*spaced, length - 1]


def _apart(wanted: Sequence[float], gap: float, lowest: float) -> list[float]:
    """The nearest places, in the same order, that keep a gap between them."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    places, floor = list(wanted), float("-inf")
    for position in order:
        places[position] = floor = max(places[position], floor + gap)
    for position in reversed(order):
        places[position] = min(places[position], lowest)
        lowest = places[position] - gap
    return places
