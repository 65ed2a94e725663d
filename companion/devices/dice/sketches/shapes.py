"""The shape of the line in which a sketch tells a throw, and reading throws by it. No I/O."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from companion.devices.dice.line import read_plain
from companion.devices.dice.sketches.lines import FACE, NUMBER, PAUSE, Line, Lines
from companion.engine.commands import FACES, Die, Throw

Fit = Literal["whole", "last", "start", "end", "word"]
"""How much of a line is the same for each throw, the most first."""

MOST_NUMBERS = 24

LONGEST_READ = 0.08
"""Beyond it the machine was busy elsewhere, which proves no pause in an animation."""

_WORD = re.compile(r"[^\W\d]{2}")
_LAST_WORD = re.compile(r"[^\W\d]+\W*$")
_FRAMES = re.compile(rf"(?:{NUMBER}\W+)+$")
_CHEER = re.compile(r"^\D*[,!]")
_REMARK = re.compile(r"(?:[^\w\s?]\D*)?")


def outlines(line: Line, place: int) -> Iterator[tuple[Fit, str]]:
    """The ways to know this line again, if the face is its number in that place."""
    before, after = line.around(place)
    yield "whole", before + FACE + after
    if NUMBER not in after:
        yield "last", _FRAMES.sub("", before) + FACE + after
    if _WORD.search(before + after):
        yield "start", before + FACE + ("" if _WORD.search(before) else after[:1])
    if _WORD.search(after):
        yield "end", FACE + after
    if word := _LAST_WORD.search(before):
        yield "word", word[0] + FACE


class Shape(Struct, frozen=True, omit_defaults=True):
    die: Die
    fit: Fit
    outline: str
    fixed: tuple[int, float] | None = None
    """The place and value of another number, where that tells this line from its like."""
    follows: str = ""
    """The wording of the line before, where that does."""
    lowest: int = 1
    """What it prints for the lowest face."""
    by_pause: bool = False
    settle: float = 0.0
    """With an animation: a face is the last if no other comes for this many seconds."""
    divider: str = ""
    """Or if a line of this wording comes."""
    greeting: str = ""
    """A face straight after a line of this wording is only the board starting up."""
    others: tuple[str, ...] = ()
    """Wordings that were heard in pairing, and were no throws."""

    def face(self, line: Line, before: Line | None) -> int | None:
        if self.follows and (before is None or before.wording != self.follows):
            return None
        if line.wording in self.others or len(line.numbers) > MOST_NUMBERS:
            return None
        if self.fixed and line.numbers[self.fixed[0] :][:1] != (self.fixed[1],):
            return None
        for place, number in enumerate(line.numbers):
            if (self.fit, self.outline) in outlines(line, place) or self._remarked(line, place):
                face = number + 1 - self.lowest
                return int(face) if face in range(1, len(FACES[self.die]) + 1) else None
        return None

    def _remarked(self, line: Line, place: int) -> bool:
        """`Got a 6! Lucky!` or `Wow! Got a 6`, of which three throws may have shown no sign."""
        before, after = line.around(place)
        start, _, end = self.outline.partition(FACE)
        end = end.rstrip(".!")
        start, before = _CHEER.sub("", start), _CHEER.sub("", before)
        worded = self.fit == "whole" and start == before and _WORD.search(start + end)
        return bool(worded and after.startswith(end) and _REMARK.fullmatch(after[len(end) :]))


class Pairing(Struct, frozen=True, omit_defaults=True):
    """All that is remembered of a port."""

    baud: int
    shapes: tuple[Shape, ...]
    touchy: bool = False
    """It throws when it is written to."""


class Reader:
    """The throws in what a paired port sends."""

    def __init__(self, shapes: tuple[Shape, ...], port_die: Die | None) -> None:
        self._shapes, self._port_die = shapes, port_die
        self._lines = Lines(
            max(shapes, key=lambda shape: len(FACES[shape.die])).die,
            by_pause=any(shape.by_pause for shape in shapes),
        )
        self._never_plain = {
            wording
            for shape in shapes
            for wording in (*shape.others, shape.outline.replace(FACE, NUMBER))
        }
        self._listened = self._fed_at = 0.0
        self._before: Line | None = None
        self._frame: tuple[Throw, Shape, float] | None = None

    @property
    def unsettled(self) -> Throw | None:
        """The latest face of an animation that may not be over."""
        return self._frame[0] if self._frame else None

    def feed(self, data: bytes, at: float) -> list[Throw]:
        """Call it with no data too, as time passes."""
        self._listened += min(at - self._fed_at, LONGEST_READ)
        self._fed_at, now = at, self._listened
        throws = [throw for line in self._lines.feed(data, now) for throw in self._read(line)]
        return throws + self._settle(now)

    def _read(self, line: Line) -> list[Throw]:
        throws = self._settle(line.at, line)
        before, self._before = self._before, line
        for shape in self._shapes:
            tries = (line, *line.tails(worded=bool(_WORD.search(shape.outline))))
            face = next(filter(None, (shape.face(t, before) for t in tries if t.legible)), None)
            if face is None:
                continue
            greeted = before and shape.greeting and before.wording == shape.greeting
            if before and greeted and line.at - before.at < PAUSE:
                return throws
            throw = FACES[shape.die][face - 1]
            if not shape.settle:
                return [*throws, throw]
            self._frame = throw, shape, line.at
            return throws
        if line.wording not in self._never_plain:
            plain = read_plain(line.text.lstrip("\0\ufffd").encode(), self._port_die)
            throws += [plain] if plain else []
        return throws

    def _settle(self, now: float, line: Line | None = None) -> list[Throw]:
        if not self._frame:
            return []
        throw, shape, at = self._frame
        if now - at <= shape.settle and not (
            line and shape.divider and line.wording == shape.divider
        ):
            return []
        self._frame = None
        return [throw]
