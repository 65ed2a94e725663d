"""Telling look-alikes apart by the small place in which they differ: their number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.locate.faces import SIZE
from vision.pictures import Array
from vision.quads import Quad, Scene, centred, extent, frame, mapping, project
from vision.tuning import NumberLimits

ZOOM = 3  # pixels of a patch to one of a face

_SLACK = 4  # pixels by which a number may lie off, on a bowed card
_BLEED = 10  # pixels from which blur can reach it
_SMOOTHINGS = (0.9, 1.4, 2.0)
_BLURS = (0.6, 1.2, 1.8, 2.5, 3.3)
_USUAL_SIDE, _USUAL_DIGIT = 7 * ZOOM, 4 * ZOOM

_THICKER_THAN_A_STROKE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))
_HALO = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


@dataclass(frozen=True)
class Box:
    """An upright rectangle on a face, by its centre and size, in the face's pixels."""

    x: float
    y: float
    width: float
    height: float

    @property
    def side(self) -> float:
        return max(self.width, self.height)

    @property
    def opposite(self) -> "Box":
        return Box(SIZE[0] - self.x, SIZE[1] - self.y, self.width, self.height)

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
    limits: NumberLimits

    @property
    def good(self) -> bool:
        """The more blurred a number is, the more like it the others are."""
        limits, (blurred, sharp) = self.limits, self.limits.detail
        detail = self.detail - limits.false_detail * max(0, limits.enough_pixels - self.pixels)
        clearness = min((detail - blurred) / (sharp - blurred), 1)
        return (
            clearness > 0
            and self.pixels > limits.least_pixels
            and self.unexplained < limits.most_unexplained * limits.sharp_allowance**clearness
            and self.worst < limits.most_at_a_point.at(clearness)
            and self.contrast > limits.least_greys
        )

    def beats(self, other: "NumberFit") -> bool:
        limits = self.limits
        return other.unexplained > limits.winning_ratio * self.unexplained + limits.winning_margin


def patch(scene: Scene, face: Quad, box: Box, margin: int) -> Array:
    """A box of a face in grey, enlarged, with so many pixels more all round."""
    size = (round(box.width * ZOOM) + 2 * margin, round(box.height * ZOOM) + 2 * margin)
    corners = centred(size) / ZOOM + np.array([box.x, box.y]) - 0.5
    cut = scene.cut(project(corners, mapping(frame(SIZE), face)), size, cv2.INTER_CUBIC)
    return cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY).astype(np.float32)


class Numbers:
    """What each of some look-alikes shows in one box."""

    def __init__(self, box: Box, faces: Sequence[tuple[Scene, Quad]], limits: NumberLimits) -> None:
        self.box, self._limits = box, limits
        self._numbers = [_Number(patch(scene, face, box, _BLEED), limits) for scene, face in faces]

    def fits(self, scene: Scene, face: Quad, at: Box | None = None) -> list[NumberFit]:
        """How each fits what a face shows in the same box, or in the middle of another."""
        box = replace(self.box, x=at.x, y=at.y) if at else self.box
        seen, scale = patch(scene, face, box, _BLEED), min(np.divide(extent(face), SIZE)) / ZOOM
        fits = self._fits(seen, scale)
        if any(fit.good for fit in fits):
            return fits
        cube, paper = _cube(seen)
        inside = _inner(cube, _BLEED)
        if not inside.any() or inside[self._core].mean() > self._limits.most_hidden:
            return fits
        # It reaches into the box but not as far as the number, so paper may take its place.
        again = self._fits(np.where(cube, np.float32(paper), seen), scale)
        return again if any(fit.good for fit in again) else fits

    @cached_property
    def _core(self) -> tuple[slice, slice]:
        """The part of the box in which a number may have strokes: all but a narrow margin."""
        apart = [np.abs(each.template - np.median(each.template)) for each in self._numbers]
        ink = np.any([each > 0.4 * each.max() for each in apart], axis=0)
        x, y, width, height = cv2.boundingRect(ink.view(np.uint8))
        margins = (y, ink.shape[0] - y - height, x, ink.shape[1] - x - width)
        widest = max(ZOOM, (min(ink.shape) - _USUAL_DIGIT) // 2)
        top, bottom, left, right = np.clip(margins, ZOOM, widest).tolist()
        return np.s_[top:-bottom, left:-right]

    def _fits(self, seen: Array, scale: float) -> list[NumberFit]:
        smooth = [_inner(cv2.GaussianBlur(seen, (0, 0), by), _BLEED - _SLACK) for by in _SMOOTHINGS]
        return [number.fit(smooth, scale) for number in self._numbers]


class _Number:
    def __init__(self, wide: Array, limits: NumberLimits) -> None:
        self._limits = limits
        blurred = [cv2.GaussianBlur(wide, (0, 0), blur) for blur in _BLURS]
        self.template = _inner(blurred[1], _BLEED).copy()
        self._bases = np.array([_basis(each) for each in blurred])

    def fit(self, smoothings: Sequence[Array], scale: float) -> NumberFit:
        """The number in view is blurred more for as long as it is the sharper of the two."""
        for seen in smoothings:
            fit, blur = self._fit(seen, scale)
            if blur or fit.good or fit.unexplained > self._limits.hopeless:
                break
        return fit

    def _fit(self, seen: Array, scale: float) -> tuple[NumberFit, int]:
        _, _, _, (left, top) = cv2.minMaxLoc(
            cv2.matchTemplate(seen, self.template, cv2.TM_CCOEFF_NORMED)
        )
        height, width = self.template.shape
        values = seen[top : top + height, left : left + width].ravel()
        values = values - values.mean()
        amounts = self._bases @ values
        level = int((amounts * amounts).sum(axis=1).argmax())
        ink = max(float(amounts[level, 3]), 1)
        residue = values - amounts[level] @ self._bases[level]
        contrast = ink * float(np.ptp(self._bases[level, 3])) + 1e-3
        size, steepness = _size_and_steepness((values - residue).reshape(height, width))
        fit = NumberFit(
            unexplained=float(residue @ residue) / ink**2,
            worst=float(np.abs(residue).max()) / contrast,
            contrast=contrast,
            detail=min(values.size**0.5, _USUAL_SIDE) * steepness / (2 * np.pi),
            pixels=size * scale,
            limits=self._limits,
        )
        return fit, level


def _cube(seen: Array) -> tuple[Array, float]:
    """Where something thicker than a stroke lies in a patch, and the grey of the paper."""
    inside = _inner(seen, _BLEED)
    darkest, middle, lightest = np.percentile(inside, (2, 50, 98))
    paper = float(np.percentile(inside, 80 if 2 * middle > darkest + lightest else 20))
    apart = np.abs(seen - paper) > 0.25 * (lightest - darkest)
    thick = cv2.morphologyEx(apart.view(np.uint8), cv2.MORPH_OPEN, _THICKER_THAN_A_STROKE)
    # Opening has rounded its corners, and blur spreads it.
    return cv2.dilate(cv2.dilate(thick, np.ones((3, 3))) & apart, _HALO) > 0, paper


def _basis(wide: Array) -> Array:
    """Orthonormal rows: uneven light (three), the number, and slight shifts and blurs of it."""
    orders = ((1, 0), (0, 1), (2, 0), (0, 2))
    forms = [wide, *(cv2.Sobel(wide, -1, *order, ksize=1) for order in orders)]
    inner = [_inner(form, _BLEED) for form in forms]
    y, x = np.indices(inner[0].shape)
    columns = np.array([np.ones_like(x), x, y, *inner], np.float32).reshape(8, -1).T
    basis, triangle = np.linalg.qr(columns)
    return np.asarray((basis * np.sign(np.diag(triangle))).T)


def _size_and_steepness(number: Array) -> tuple[float, float]:
    """The side of a square that its strokes would fill, and how steep they are for its contrast."""
    slopes = np.diff(number, axis=0)[:, 1:] ** 2 + np.diff(number, axis=1)[1:] ** 2
    moments = cv2.moments(slopes)
    spread = (moments["mu20"] + moments["mu02"]) / (moments["m00"] + 1)
    return (6 * spread) ** 0.5, (moments["m00"] / (cv2.norm(number) ** 2 + 1)) ** 0.5


def _inner(values: Array, margin: int) -> Array:
    return values[margin:-margin, margin:-margin]
