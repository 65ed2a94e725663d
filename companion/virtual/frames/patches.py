"""How players lay their own cards: overlapped, fanned or side by side. Lengths are millimetres."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product
from random import Random

import cv2
import numpy as np

from companion.devices.camera.cards import FACE_DOWN
from companion.virtual.frames.conditions import Conditions
from companion.virtual.frames.optics import Array, rectangle
from companion.virtual.frames.props import CARD, lay_card, lay_tile, lay_token
from companion.virtual.people import Heap

PATCH = (540.0, 430.0)

_APART = 24
_PILES = (Heap("one pile", (FACE_DOWN,) * 3), Heap("another", (FACE_DOWN,) * 2))

_Pose = tuple[complex, float]
"""A card's centre, and the degrees by which it is turned."""


class Patch:
    """One player's. A heap stays where it is until it outgrows its place."""

    def __init__(self, centre: complex, facing: float, conditions: Conditions) -> None:
        self.centre, self._conditions = centre, conditions
        self._seed = f"{conditions.seed} {centre}"
        self._facing = facing + Random(self._seed).uniform(-9, 9) * conditions.turned
        self._places: dict[str, complex] = {}
        self._squarely, self._crowded = facing, False

    @property
    def corners(self) -> Array:
        return rectangle(_point(self.centre), *PATCH)

    def draw(
        self, picture: Array, view: Array, art: Callable[[str], Array], heaps: Sequence[Heap]
    ) -> None:
        for heap, place in self._arranged((*_PILES, *heaps)):
            rng = Random(f"{self._seed} {heap.name}")
            for card, (centre, turn) in zip(heap.cards, self._poses(heap), strict=True):
                at = place + centre
                lay_card(picture, view, art(card), _point(at), turn, self._conditions.sleeves)
                spot = complex(rng.uniform(-14, 14), rng.uniform(-12, 26)) * _turning(turn)
                if card in heap.tokens:
                    lay_token(picture, view, _point(at + spot), rng.uniform(0, 90))
            if heap.tile:
                lay_tile(picture, view, _point(at + 12j * _turning(turn)), turn + 4)

    def _arranged(self, heaps: Sequence[Heap]) -> Iterator[tuple[Heap, complex]]:
        """What finds no room, even after tidying up, is left out."""
        for before, crowded in ((self._places, self._crowded), ({}, self._crowded), ({}, True)):
            self._places, self._crowded, taken = {}, crowded, list[Array]()
            for heap in sorted(
                heaps, key=lambda h: (h.name not in before, h in _PILES, -len(h.cards))
            ):
                outline = self._outline(heap)
                spots = chain([before[heap.name]] if heap.name in before else [], self._spots())
                place = next((at for at in spots if self._fits(outline, at, taken)), None)
                if place is not None:
                    self._places[heap.name] = place
                    taken.append(outline + np.array(_point(place), np.float32))
            if all(heap.name in self._places for heap in heaps if heap not in _PILES):
                break
        return ((heap, self._places[heap.name]) for heap in heaps if heap.name in self._places)

    def _spots(self) -> Iterator[complex]:
        across, down = (range(-int(side) // 2, int(side) // 2, 15) for side in PATCH)
        return (self.centre + complex(x, y) for y, x in product(down, across))

    def _fits(self, outline: Array, place: complex, taken: Sequence[Array]) -> bool:
        if (np.abs(outline + _point(place - self.centre)) > np.array(PATCH) / 2).any():
            return False
        there = outline + np.array(_point(place), np.float32)
        return not any(cv2.intersectConvexConvex(there, other)[0] > 0 for other in taken)

    def _outline(self, heap: Heap) -> Array:
        width, height = (side + _APART for side in CARD)
        cards = [rectangle(_point(at), width, height, turn) for at, turn in self._poses(heap)]
        return cv2.convexHull(np.vstack(cards))[:, 0]

    def _poses(self, heap: Heap) -> Iterator[_Pose]:
        """Each card leaves the top left of the one before it in sight."""
        rng, askew = Random(f"{self._seed} {heap.name}"), self._conditions.turned
        style = "pile" if heap in _PILES else rng.choice(("down", "across", "fan", "row"))
        facing, strip = self._facing + rng.uniform(-askew, askew), rng.uniform(0.3, 0.45)
        if self._crowded:
            style, facing = "pile" if heap in _PILES else "across", self._squarely
        for index in range(len(heap.cards)):
            centre, turn = {
                "pile": (index * (1.5 + 1j), 0),
                "down": (index * strip * CARD[1] * 1j, 0),
                "across": (index * (strip + 0.08) * CARD[0], 0),
                "fan": (130j - 130j * _turning(11 * index - 22), 11 * index - 22),
                "row": (index % 4 * (CARD[0] + 5) + index // 4 * (CARD[1] + 5) * 1j, 0),
            }[style]
            slip = complex(rng.uniform(-0.15, 0.15), rng.uniform(-0.15, 0.15)) * askew
            yield (centre + slip) * _turning(facing), facing + turn + rng.uniform(-0.3, 0.3) * askew


def _turning(degrees: float) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def _point(place: complex) -> tuple[float, float]:
    return place.real, place.imag
