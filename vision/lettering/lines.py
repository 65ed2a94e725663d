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
_MOST_LINES = 10
_FEW_WORDS = 5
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
    if _is_upside_down(model, scene, boxes[:3]):
        card, boxes = turned(card, 2), [turned(box, 2) for box in boxes]
    boxes.sort(key=lambda box: (prominence(box, card), extent(box)[1]), reverse=True)
    return Lettering(card, tuple(read_box(model, scene, box) for box in boxes[:_MOST_LINES]))


def read_head(model: Model, scene: Scene, card: Quad) -> Iterator[Line]:
    """A closer look at the top, where titles and numbers are: they may be small."""
    head = part_of(card, 0, 0, 1, _HEAD_SHARE)
    for box in find_boxes(model, scene, head, _HEAD)[:_MOST_LINES]:
        yield read_box(model, scene, _along(box, card))


def find_boxes(model: Model, scene: Scene, within: Quad, size: Size) -> list[Quad]:
    found = model.find_lines(scene.cut(within, size, cv2.INTER_CUBIC))
    return [project(box, mapping(frame(size), within)) for box in found]


def read_box(model: Model, scene: Scene, box: Quad) -> Line:
    return Line(box, model.read_line(cut_line(scene, box)))


def read_either_way(model: Model, scene: Scene, box: Quad) -> Line:
    """For a line whose card isn't known."""
    width, height = extent(box)
    box = turned(box, 1) if height > width else box
    return read_box(model, scene, turned(box, 2) if _is_upside_down(model, scene, [box]) else box)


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


def _is_upside_down(model: Model, scene: Scene, boxes: Iterable[Quad]) -> bool:
    """Upside down, print is read short and unsure. A line's first words are enough to tell."""
    weights = [0.0, 0.0]
    for box, way in product(boxes, (0, 1)):
        width, height = extent(box)
        words = part_of(box, 0, 0, min(1, _FEW_WORDS * height / max(width, 1)), 1)
        line = read_box(model, scene, turned(words, 2 * way))
        if line.spelling.sureness > 0.95 and line.weight > 5:
            return bool(way)
        weights[way] += line.weight
    return weights[1] > weights[0]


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


def cut_line(scene: Scene, box: Quad) -> Picture:
    width, height = extent(box)
    length = int(np.clip(LINE_HEIGHT * width / max(height, 1), 24, 960))
    return scene.cut(box, (length, LINE_HEIGHT), cv2.INTER_CUBIC)
