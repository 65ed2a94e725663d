"""Where a deck prints its numbers, as its look-alikes have shown.

A card with no look-alike in the deck may still have one in the box. So it is checked in the
places where the others differ.
"""

from dataclasses import dataclass
from functools import cached_property, reduce

import cv2
import numpy as np

from vision.deck.store import Kind
from vision.match.families import Family
from vision.match.numbers import ZOOM, Box, patch
from vision.pictures import Array
from vision.quads import turned
from vision.tuning import FamilyLimits

# All in pixels of a face, which is about 0.6 mm on a card.
_SAME_NUMBER = 3
_CROP_ERROR = 7
_SMALLEST = 5.0
_SURROUNDINGS = 7

_ENOUGH = 8  # differences to show their usual size


@dataclass(frozen=True, eq=False)
class _Place:
    box: Box  # on the example's face, and large enough for any number seen here
    example: Array  # with its surroundings


class NumberPlaces:
    def __init__(self, families: list[Family], limits: FamilyLimits) -> None:
        self._limits = limits
        cards = [family for family in families if family.kind is Kind.CARD]
        sides = [box.side for f in cards for member in f.members for box in member.differences]
        usual = np.percentile(sides, 75) if len(sides) >= _ENOUGH else np.inf
        self._outsize = limits.outsize * usual
        numbered = [(family, box) for family in cards for box in self._own_boxes(family)]
        groups: list[list[tuple[Family, Box]]] = []
        for family, box in numbered:
            group = next((g for g in groups if _same_place(g[0][1], box)), None)
            groups.append([(family, box)]) if group is None else group.append((family, box))
        groups.sort(key=len, reverse=True)
        common = [group for group in groups if len(group) >= limits.least_support * len(groups[0])]
        self._places = [_place(group) for group in common[: limits.most_places]]
        scattered = len(common) > limits.most_places or (
            len({family for family, _ in numbered}) > 2 and len(groups[0]) == 1
        )
        self.known = bool(common) and not scattered
        self._numbered = list(dict.fromkeys(family for family, _ in numbered))

    @cached_property
    def always_framed(self) -> bool:
        """Whether many covers show that a number always has the same surroundings.

        A card without them is then of another design, and has none.
        """
        limits = self._limits
        some = self._numbered[: limits.enough_covers]
        return (
            self.known
            and sum(len(family.members) for family in some) >= limits.enough_covers
            and all(any(_transferred(place, f, limits) for place in self._places) for f in some)
        )

    def boxes(self, family: Family) -> list[Box]:
        """Where a card must be looked at closely before it is taken for one of this family."""
        if family.kind is not Kind.CARD:
            return []
        own = self._own_boxes(family)
        usual = [
            _holding(place.box, box)
            for box in own
            for place in self._places
            if _same_place(place.box, box)
        ]
        if own or not self._places:
            return usual or [box.padded(3) for box in own]
        scene, face, limits = family.first.scene(), family.first.face, self._limits
        boxes = [box for place in self._places for box in _transferred(place, family, limits)]
        # Bare paper holds no number, and would never be found to fit.
        return [box for box in boxes if np.ptp(patch(scene, face, box, 0)) > limits.least_greys]

    def _own_boxes(self, family: Family) -> list[Box]:
        found = [box for member in family.members for box in member.differences]
        usual = [box for box in found if box.side < self._outsize]
        boxes: list[Box] = []
        for box in found:
            # One picture's flaw beside its number must not blur the look at all its siblings'.
            if box not in usual and any(box.near(other, _SAME_NUMBER) for other in usual):
                continue
            near = [other for other in boxes if other.near(box, _SAME_NUMBER)]
            boxes = [other for other in boxes if other not in near]
            boxes.append(reduce(Box.joined, near, box))
        return boxes


def _same_place(one: Box, other: Box) -> bool:
    return abs(one.x - other.x) < _CROP_ERROR and abs(one.y - other.y) < _CROP_ERROR


def _place(group: list[tuple[Family, Box]]) -> _Place:
    """One pair shows only the strokes in which two numbers differ; many show the whole number."""
    sizes = np.array([(box.width, box.height) for _, box in group])
    width, height = np.maximum(np.percentile(sizes, 75, axis=0), _SMALLEST)
    if sum(len(family.members) - 1 for family, _ in group) < 4:
        width = height = max(width, height) + 2
    family, box = min(group, key=lambda g: abs(g[1].width - width) + abs(g[1].height - height))
    box = Box(box.x, box.y, float(width), float(height))
    example = patch(family.first.scene(), family.first.face, box, _SURROUNDINGS * ZOOM)
    return _Place(box, example)


def _holding(usual: Box, part: Box) -> Box:
    """A box that holds a number of the usual size, wherever in it `part` may lie."""
    width, height = (
        max(some, whole, 2 * whole - some - 1.5)
        for whole, some in ((usual.width, part.width), (usual.height, part.height))
    )
    return Box(part.x, part.y, width, height)


def _transferred(place: _Place, family: Family, limits: FamilyLimits) -> list[Box]:
    """The place on another face, which may have been cut otherwise or learnt upside down.

    It is found by its surroundings. A face with none like them has no such place.
    """
    scene, box = family.first.scene(), place.box
    best, found = limits.same_surroundings, None
    for quarters in (0, 2):
        margin = (_SURROUNDINGS + _CROP_ERROR) * ZOOM
        around = patch(scene, turned(family.first.face, quarters), box, margin)
        scores = cv2.matchTemplate(_edges(around), _edges(place.example), cv2.TM_CCOEFF_NORMED)
        _, score, _, (left, top) = cv2.minMaxLoc(scores)
        if score > best:
            x, y = box.x + left / ZOOM - _CROP_ERROR, box.y + top / ZOOM - _CROP_ERROR
            moved = Box(x, y, box.width, box.height)
            best, found = score, moved.opposite if quarters else moved
    return [found] if found else []


def _edges(grey: Array) -> Array:
    """Strokes, whatever their colours."""
    soft = cv2.GaussianBlur(grey, (0, 0), 1.2)
    steepness = cv2.magnitude(cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1))
    return cv2.GaussianBlur(np.sqrt(steepness), (0, 0), 1.5)
