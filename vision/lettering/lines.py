"""The lines of print on a card, whichever way it lies."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from vision.lettering.model import LINE_HEIGHT, Model, Spelling, letters
from vision.pictures import Picture
from vision.quads import Quad, Scene, Size, centred, extent, frame, grown, mapping, project, turned

_FACE, _HEAD = (256, 352), (512, 160)
_HEAD_SHARE = 0.22
_MOST_LINES = 12
_LONG = 1.5
"""A line that is this many times as long as it is tall shows which way the print runs."""
_UNIT = frame((1, 1)) + 0.5


@dataclass(frozen=True)
class Line:
    quad: Quad
    """In the picture, from the first letter's top left."""
    spelling: Spelling

    @property
    def weight(self) -> float:
        """How much good print was read."""
        return len(letters(self.spelling.text)) * self.spelling.sureness**4


@dataclass(frozen=True)
class Lettering:
    card: Quad
    """Turned so that the print is upright."""
    lines: tuple[Line, ...]


def read_card(model: Model, scene: Scene, card: Quad) -> Lettering:
    boxes = find_boxes(model, scene, grown(card, 0.02), _FACE)
    sides = [extent(_along(box, card)) for box in boxes]
    if sum(h for w, h in sides if h > _LONG * w) > sum(w for w, h in sides if w > _LONG * h):
        card = turned(card, 1)
    boxes = sorted((_along(box, card) for box in boxes), key=lambda box: -extent(box)[0])
    # A few long lines tell which way is up. Upside down, print is read short and unsure.
    lines = [read_box(model, scene, box) for box in boxes[:3]]
    flipped = [read_box(model, scene, turned(box, 2)) for box in boxes[:3]]
    if sum(line.weight for line in flipped) > sum(line.weight for line in lines):
        card, lines, boxes = turned(card, 2), flipped, [turned(box, 2) for box in boxes]
    rest = sorted(boxes[3:], key=lambda box: -prominence(box, card))[:_MOST_LINES]
    return Lettering(card, (*lines, *(read_box(model, scene, box) for box in rest)))


def read_head(model: Model, scene: Scene, card: Quad) -> Iterator[Line]:
    """A closer look at the top, where titles and numbers are: they may be small."""
    head = part_of(card, 0, 0, 1, _HEAD_SHARE)
    for box in find_boxes(model, scene, head, _HEAD)[:_MOST_LINES]:
        yield read_box(model, scene, _along(box, card))


def read_faint_title(model: Model, scene: Scene, card: Quad) -> Iterator[Line]:
    """Print can be too faint to be found and still be partly read, so try the usual places."""
    for top, right in product((0.015, 0.03, 0.045, 0.06), (0.5, 0.8)):
        strip = part_of(card, 0.05, top, right, top + 0.06)
        strokes = _strokes(_cut(scene, strip))
        for ink in (strokes, 255 - strokes) if right < 0.8 else (strokes,):
            yield Line(strip, model.read_line(ink))


def find_boxes(model: Model, scene: Scene, within: Quad, size: Size) -> list[Quad]:
    found = model.find_lines(scene.cut(within, size, cv2.INTER_CUBIC))
    return [project(box, mapping(frame(size), within)) for box in found]


def read_box(model: Model, scene: Scene, box: Quad) -> Line:
    return Line(box, model.read_line(_cut(scene, box)))


def read_either_way(model: Model, scene: Scene, box: Quad) -> Line:
    """For a line whose card isn't known."""
    width, height = extent(box)
    box = turned(box, 1) if height > width else box
    lines = (read_box(model, scene, turned(box, quarters)) for quarters in (0, 2))
    return max(lines, key=lambda line: line.weight)


def phrases(lines: Sequence[Line]) -> Iterator[tuple[Line, ...]]:
    """Each line, and each run of up to three that may be one title."""
    runs: list[tuple[Line, ...]] = [(line,) for line in lines if line.spelling.text]
    for run in runs:
        yield run
        if len(run) < 3:
            runs += [(*run, line) for line in _following(run[-1], lines) if line.spelling.text]


def prominence(box: Quad, card: Quad) -> float:
    """1 for print that is large or at the top, as titles are, and less for other print."""
    on_card = project(box, mapping(card, _UNIT))
    high, large = 1.3 - 2 * on_card[:, 1].mean(), extent(on_card)[1] / 0.09
    return float(np.clip(max(high, large), 0.5, 1))


def part_of(quad: Quad, left: float, top: float, right: float, bottom: float) -> Quad:
    corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    return project(corners, mapping(_UNIT, quad))


def _following(line: Line, lines: Iterable[Line]) -> list[Line]:
    """The nearest below it and to its right, in lettering of a like size."""
    width, height = extent(line.quad)
    level = mapping(line.quad, centred((1, 1)) * (width, height))
    below, beside = [], []
    for other in lines:
        box = project(other.quad, level)
        (x, y), (across, down) = box.mean(axis=0), box[2] - box[0]
        if across <= 0 or not height / 2.5 < down < height * 2.5:
            continue
        if 0.4 * height < y < height + down and abs(x) < (width + across) / 2:
            below.append((y, other))
        elif abs(y) <= 0.4 * height and width / 2 < x < (width + across) / 2 + 2 * height:
            beside.append((x, other))
    return [min(near, key=lambda each: each[0])[1] for near in (below, beside) if near]


def _along(box: Quad, card: Quad) -> Quad:
    """The box, starting from the corner that has it run as the card's top edge does."""
    edges = turned(box, 1) - box
    ways = edges @ (card[1] - card[0]) / (np.hypot(*edges.T) + 1e-6)
    return turned(box, int(ways.argmax()))


def _cut(scene: Scene, box: Quad) -> Picture:
    width, height = extent(box)
    length = int(np.clip(LINE_HEIGHT * width / max(height, 1), 24, 960))
    return scene.cut(box, (length, LINE_HEIGHT), cv2.INTER_CUBIC)


def _strokes(cut: Picture) -> Picture:
    """At full contrast, and without the ground that they are on."""
    grey = cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY).astype(np.float32)
    strokes = grey - cv2.GaussianBlur(grey, (0, 0), LINE_HEIGHT / 6)
    levels = np.clip(128 + strokes * 50 / (strokes.std() + 0.5), 0, 255)
    return np.dstack([levels.astype(np.uint8)] * 3)
