"""Telling look-alikes apart by the small place in which they differ: their number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.faces import SIZE
from vision.pictures import Array
from vision.quads import Quad, Scene, extent, frame, mapping, project

ZOOM = 3  # pixels of a patch to one of a face

_SLACK = 4  # pixels by which a number may lie off, on a bowed card
_BLEED = 10  # pixels from which blur can reach it
_SMOOTHING = 0.9
_BLURS = (0.6, 1.2, 1.8, 2.5, 3.3)

_BLURRED, _SHARP = 0.9, 1.4
_FAINTEST = 10
_FEWEST_PIXELS, _ENOUGH_PIXELS = 6, 9
_USUAL_SIDE = 7 * ZOOM


@dataclass(frozen=True)
class Box:
    """An upright rectangle on a face, by its centre and size, in the face's pixels."""

    x: float
    y: float
    width: float
    height: float

    def joined(self, other: "Box") -> "Box":
        left = min(box.x - box.width / 2 for box in (self, other))
        right = max(box.x + box.width / 2 for box in (self, other))
        top = min(box.y - box.height / 2 for box in (self, other))
        bottom = max(box.y + box.height / 2 for box in (self, other))
        return Box((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)

    def padded(self, margin: float) -> "Box":
        return Box(self.x, self.y, self.width + 2 * margin, self.height + 2 * margin)

    def near(self, other: "Box", gap: float) -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2 + gap
            and abs(self.y - other.y) < (self.height + other.height) / 2 + gap
        )


@dataclass(frozen=True)
class NumberFit:
    """What is left when an enrolled number is taken from the one in view."""

    unexplained: float  # as a share of the number's own variance
    worst: float  # at any one point, as a share of its contrast
    contrast: float  # of the number in view, in levels of grey
    detail: float  # about how many strokes can be told apart across it
    pixels: float  # its size in the picture

    @property
    def good(self) -> bool:
        """The more blurred a number is, the more like it the others are."""
        sharp = (self.detail - _BLURRED) / (_SHARP - _BLURRED)
        large = (self.pixels - _FEWEST_PIXELS) / (_ENOUGH_PIXELS - _FEWEST_PIXELS)
        clearness = min(sharp, large, 1)
        return (
            clearness > 0
            and self.unexplained < 0.009 * 8**clearness
            and self.worst < 0.1 + 0.12 * clearness
            and self.contrast > _FAINTEST
        )

    def beats(self, other: "NumberFit") -> bool:
        return other.unexplained > 2 * self.unexplained + 0.01


def patch(scene: Scene, face: Quad, box: Box, margin: int) -> Array:
    """A box of a face in grey, enlarged, with so many pixels more all round."""
    size = (round(box.width * ZOOM) + 2 * margin, round(box.height * ZOOM) + 2 * margin)
    corners = (frame(size) - frame(size).mean(axis=0)) / ZOOM + np.array([box.x, box.y]) - 0.5
    cut = scene.cut(project(corners, mapping(frame(SIZE), face)), size, cv2.INTER_CUBIC)
    return cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY).astype(np.float32)


class Numbers:
    """What each of some look-alikes shows in one box."""

    def __init__(self, box: Box, faces: Sequence[tuple[Scene, Quad]]) -> None:
        self.box = box
        self._numbers = [_Number(patch(scene, face, box, _BLEED)) for scene, face in faces]

    def fits(self, scene: Scene, face: Quad, at: Box | None = None) -> list[NumberFit]:
        """How each fits what a face shows in the same box, or in the middle of another."""
        box = replace(self.box, x=at.x, y=at.y) if at else self.box
        seen = patch(scene, face, box, _SLACK + 2)
        smooth = _inner(cv2.GaussianBlur(seen, (0, 0), _SMOOTHING), 2)
        return [
            number.fit(smooth, min(np.divide(extent(face), SIZE)) / ZOOM)
            for number in self._numbers
        ]


class _Number:
    def __init__(self, wide: Array) -> None:
        blurred = [cv2.GaussianBlur(wide, (0, 0), blur) for blur in _BLURS]
        self._template = _inner(blurred[1], _BLEED).copy()
        self._bases = np.array([_basis(each) for each in blurred])

    def fit(self, seen: Array, scale: float) -> NumberFit:
        _, _, _, (left, top) = cv2.minMaxLoc(
            cv2.matchTemplate(seen, self._template, cv2.TM_CCOEFF_NORMED)
        )
        height, width = self._template.shape
        values = seen[top : top + height, left : left + width].ravel()
        values = values - values.mean()
        amounts = self._bases @ values
        level = int((amounts * amounts).sum(axis=1).argmax())
        ink = max(float(amounts[level, 3]), 1)
        residue = values - amounts[level] @ self._bases[level]
        contrast = ink * float(np.ptp(self._bases[level, 3])) + 1e-3
        size, steepness = _build((values - residue).reshape(height, width))
        return NumberFit(
            unexplained=float(residue @ residue) / ink**2,
            worst=float(np.abs(residue).max()) / contrast,
            contrast=contrast,
            detail=min(values.size**0.5, _USUAL_SIDE) * steepness / (2 * np.pi),
            pixels=size * scale,
        )


def _basis(wide: Array) -> Array:
    """Orthonormal rows: uneven light (three), the number, and slight shifts and blurs of it."""
    orders = ((1, 0), (0, 1), (2, 0), (0, 2))
    forms = [wide, *(cv2.Sobel(wide, -1, *order, ksize=1) for order in orders)]
    inner = [_inner(form, _BLEED) for form in forms]
    y, x = np.indices(inner[0].shape)
    columns = np.array([np.ones_like(x), x, y, *inner], np.float32).reshape(8, -1).T
    basis, triangle = np.linalg.qr(columns)
    return np.asarray((basis * np.sign(np.diag(triangle))).T)


def _build(number: Array) -> tuple[float, float]:
    """The side of a square that its strokes would fill, and how steep they are for its contrast."""
    slopes = np.diff(number, axis=0)[:, 1:] ** 2 + np.diff(number, axis=1)[1:] ** 2
    moments = cv2.moments(slopes)
    spread = (moments["mu20"] + moments["mu02"]) / (moments["m00"] + 1)
    return (6 * spread) ** 0.5, (moments["m00"] / (cv2.norm(number) ** 2 + 1)) ** 0.5


def _inner(values: Array, margin: int) -> Array:
    return values[margin:-margin, margin:-margin]
