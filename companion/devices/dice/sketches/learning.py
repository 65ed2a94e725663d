"""Finds the shape of a sketch's throws, from what it printed and what the die showed. No I/O.

Every number in every line may be the face. A shape is right if reading by it gives the faces.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median_high
from typing import NamedTuple, get_args

from msgspec.structs import replace

from companion.devices.dice.sketches.lines import PAUSE, Line
from companion.devices.dice.sketches.shapes import MOST_NUMBERS, Fit, Shape, outlines

BY_HAND = 1.0
"""Faces that come quicker than this may be an animation's, whatever they show."""
SLOWEST_FRAME = 1.5
LEAST_SLACK = 0.15
MOST_SHAPES = 200


class Seen(NamedTuple):
    face: int
    at: float
    row: int


@dataclass(frozen=True)
class Finding:
    shape: Shape
    throws: list[Seen]
    strays: list[Seen]
    """Faces before those, that nobody told of."""

    @property
    def rank(self) -> tuple[bool, bool, int, bool, bool]:
        """The plainest explanation comes first."""
        shape = self.shape
        narrowed = bool(shape.fixed or shape.follows)
        fit = get_args(Fit).index(shape.fit)
        return shape.lowest != 1, shape.settle > 0, fit, narrowed, shape.by_pause

    def is_certain(self, latest: float, now: float) -> bool:
        """Whether more lines could no longer show it to be a part of something else."""
        quiet, waited = now - latest, now - self.throws[-1].at
        if all(b.at - a.at >= BY_HAND for a, b in pairwise(self.throws)):
            return waited > self.shape.settle + 2 * PAUSE
        return quiet > max(2.0, self.shape.settle) or waited > 5.0


def findings(lines: Sequence[Line], faces: Sequence[int], *, by_pause: bool) -> list[Finding]:
    """The best first. Of equals the earlier line wins, since a tally follows its throw; but
    where the faces count up, a number ahead of them may be counting the throws."""
    found = []
    for shape in _shapes(lines, faces):
        seen = [
            Seen(face, line.at, row)
            for row, line in enumerate(lines)
            if not line.late and (face := shape.face(line, lines[row - 1] if row else None))
        ]
        if finding := _explain(replace(shape, by_pause=by_pause), seen, lines, faces):
            found.append(finding)
    if all(b == a + 1 for a, b in pairwise(faces)):
        found.reverse()
    return sorted(found, key=lambda finding: finding.rank)


def _shapes(lines: Sequence[Line], faces: Sequence[int]) -> list[Shape]:
    """Those by which each of the faces is found somewhere."""
    shown: dict[Shape, set[float]] = {}
    for row, line in enumerate(lines):
        for place, number in enumerate(line.numbers[:MOST_NUMBERS]):
            for lowest in (1, 0):
                if (face := number + 1 - lowest) in faces:
                    for shape in _shapes_of(line, place, lowest, lines[row - 1] if row else None):
                        shown.setdefault(shape, set()).add(face)
    return [shape for shape, some in shown.items() if len(some) == len(set(faces))][:MOST_SHAPES]


def _shapes_of(line: Line, place: int, lowest: int, before: Line | None) -> Iterator[Shape]:
    for fit, outline in outlines(line, place):
        shape = Shape(line.die, fit, outline, lowest=lowest)
        yield shape
        if fit == "whole":
            for fixed in enumerate(line.numbers[:place]):
                yield replace(shape, fixed=fixed)
            if before and before.wording != line.wording:
                yield replace(shape, follows=before.wording)


def _explain(
    shape: Shape, seen: list[Seen], lines: Sequence[Line], faces: Sequence[int]
) -> Finding | None:
    readings = [*_as_animations(shape, seen, lines), (shape, seen)]
    if _goes_round([each.face for each in seen], faces):
        readings.reverse()
    for reading, throws in readings:
        start = _find(throws, faces)
        if start is not None:
            strays = throws[:start]
            whole = _with_the_rest(reading, seen, strays, lines)
            return Finding(whole, throws[start : start + len(faces)], strays)
    return None


def _goes_round(heard: list[int], faces: Sequence[int]) -> bool:
    """Whether these are just the faces, thrown again and again."""
    size = len(faces)
    return any(
        all(face == faces[(first + n) % size] for n, face in enumerate(heard))
        for first in range(size)
    )


def _find(throws: list[Seen], faces: Sequence[int]) -> int | None:
    """Where the faces come in a row, and not by chance in the midst of an animation."""
    for start in range(len(throws) - len(faces) + 1):
        end = start + len(faces)
        if [each.face for each in throws[start:end]] != list(faces):
            continue
        first = start
        while first and throws[first].at - throws[first - 1].at < BY_HAND:
            first -= 1
        while end < len(throws) and throws[end].at - throws[end - 1].at < BY_HAND:
            end += 1
        # The very first may be one that the board shows as it starts.
        if _goes_round([each.face for each in throws[first or min(start, 1) : end]], faces):
            return start
    return None


def _as_animations(
    shape: Shape, seen: list[Seen], lines: Sequence[Line]
) -> Iterator[tuple[Shape, list[Seen]]]:
    """Each way to cut the faces into animations, by a pause or by a line, with their last faces."""
    gaps = [b.at - a.at for a, b in pairwise(seen)]
    between = [{line.wording for line in lines[a.row + 1 : b.row]} for a, b in pairwise(seen)]

    def cut(ends: list[bool]) -> tuple[float, list[Seen]]:
        """The settling time goes by the usual animation, not by one that the host slept in."""
        runs = groupby(zip(ends, gaps, strict=True), key=lambda each: each[0])
        frame = median_high(max(gap for _, gap in run) for end, run in runs if not end)
        lasts = [each for each, end in zip(seen, [*ends, True], strict=True) if end]
        return round(frame + max(frame, LEAST_SLACK), 3), lasts

    for wording, count in Counter(each for some in between for each in sorted(some)).items():
        ends = [wording in some for some in between]
        frames = [gap for gap, end in zip(gaps, ends, strict=True) if not end]
        if wording and count > 1 and frames and max(frames) <= SLOWEST_FRAME:
            settle, lasts = cut(ends)
            yield replace(shape, settle=settle, divider=wording), lasts
    for pause, frame in pairwise(sorted(gaps, reverse=True)):
        if frame <= SLOWEST_FRAME and pause > 1.2 * frame + 0.05:
            settle, lasts = cut([gap > frame for gap in gaps])
            yield replace(shape, settle=min(settle, round((frame + pause) / 2, 3))), lasts


def _with_the_rest(
    shape: Shape, seen: list[Seen], strays: list[Seen], lines: Sequence[Line]
) -> Shape:
    """Adds what else the sketch was heard to say."""

    def just_before(each: Seen) -> str:
        before = lines[each.row - 1]
        return before.wording if each.row and each.at - before.at < PAUSE else ""

    told = {lines[each.row].wording for each in seen}
    others = {line.wording for line in lines} - told
    greeting = just_before(strays[0]) if strays else ""
    later = (each for each in seen if not strays or each.row > strays[0].row)
    if greeting in told or greeting in map(just_before, later):
        greeting = ""
    return replace(shape, greeting=greeting, others=tuple(sorted(others)))
