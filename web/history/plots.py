"""Where everything in a chart goes. `history/plots.html` draws it as SVG."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from companion.engine.recap import Chart, Series
from companion.engine.words import shown

WIDTH = 400
MOST_COLUMNS = 12
MOST_TABLE_ROWS = 40


@dataclass(frozen=True)
class Label:
    at: float
    text: str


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
class Row:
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
    rows: Sequence[Row] = ()
    bar_width: float = 0

    @property
    def table_steps(self) -> list[int]:
        return _spread(len(self.chart.steps), MOST_TABLE_ROWS)


def plot(chart: Chart) -> Plot:
    return {"lines": _lines, "strips": _strips, "bars": _bars}[chart.shape](chart)


def _lines(chart: Chart) -> Plot:
    left, right, top, bottom = 52, WIDTH - 100, 14, 234
    values = [value for series in chart.series for value in series.values]
    ticks = round_ticks(min(0, *values), max(1, *values))

    def x(step: int) -> float:
        return round(left + (right - left) * step / max(1, len(chart.steps) - 1), 1)

    def y(value: int) -> float:
        return round(bottom - (bottom - top) * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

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
    across = [Label(x(step), shown(chart.steps[step])) for step in _spread(len(chart.steps), 8)]
    up = [Label(y(tick), chart.amount(tick)) for tick in ticks]
    return Plot(chart, bottom + 38, left, right, across, up, lines)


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
        rows.append(Row(series, _cut(shown(series.label), left - 8), 52 + 36 * position, bars))
    across = [
        Label(left + (n + 0.5) * width, shown(chart.steps[step])) for n, step in enumerate(steps)
    ]
    return Plot(chart, 24 + 36 * len(rows), left, WIDTH, across, rows=rows, bar_width=width)


def _bars(chart: Chart) -> Plot:
    left, right, each = 112, WIDTH - 28, 16 * len(chart.steps) + 14
    most = max(1, *(value for series in chart.series for value in series.values))
    rows = [
        Row(
            series,
            _cut(shown(series.label), left - 27),
            36 + each * position,
            [Bar(left, (right - left) * v / most, chart.amount(v)) for v in series.values],
        )
        for position, series in enumerate(chart.series)
    ]
    return Plot(chart, 30 + each * len(rows), left, right, rows=rows, bar_width=16)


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
