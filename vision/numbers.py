"""Telling look-alikes apart by the small place in which they differ: their number."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.differences import Box
from vision.faces import SIZE
from vision.pictures import Array
from vision.quads import Quad, Scene, frame, mapping, project

ZOOM = 3  # pixels of a patch to one of a face

_CONTEXT = 4  # pixels round a number, which help to place it
_SLACK = 4  # pixels by which it may lie off, on a bowed card
_SMOOTHING = 0.9
_BLURS = (0.6, 1.2, 1.8, 2.5, 3.3)


@dataclass(frozen=True)
class NumberFit:
    """What is left when an enrolled number is taken from the one in view."""

    unexplained: float  # as a share of the number's own variance
    worst: float  # at any one point, as a share of its contrast
    blur: float  # as a share of its height

    @property
    def good(self) -> bool:
        return self.unexplained < 0.08 and self.worst < 0.25 and self.blur < 0.14

    def beats(self, other: "NumberFit") -> bool:
        return other.unexplained > 2 * self.unexplained + 0.01


_NO_FIT = NumberFit(9, 9, 9)


def patch(scene: Scene, face: Quad, box: Box, margin: int) -> Array:
    """A box of a face in grey, enlarged, with so many pixels more all round."""
    size = (round(box.width * ZOOM) + 2 * margin, round(box.height * ZOOM) + 2 * margin)
    corners = (frame(size) - frame(size).mean(axis=0)) / ZOOM + np.array([box.x, box.y]) - 0.5
    cut = scene.cut(project(corners, mapping(frame(SIZE), face)), size, cv2.INTER_CUBIC)
    return cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY).astype(np.float32)


class Numbers:
    """What each of some look-alikes shows in one box."""

    def __init__(self, box: Box, faces: Sequence[tuple[Scene, Quad]]) -> None:
        self._box = box
        self._numbers = [_Number(patch(scene, face, box, 3 * _CONTEXT)) for scene, face in faces]

    def fits(self, scene: Scene, face: Quad) -> list[NumberFit]:
        seen = patch(scene, face, self._box, _CONTEXT + _SLACK)
        smooth = cv2.GaussianBlur(seen, (0, 0), _SMOOTHING)
        return [number.fit(smooth) for number in self._numbers]


class _Number:
    def __init__(self, wide: Array) -> None:
        blurred = [cv2.GaussianBlur(wide, (0, 0), blur) for blur in _BLURS]
        self._template = _inner(blurred[1], 2 * _CONTEXT).copy()
        self._shape = _inner(wide, 3 * _CONTEXT).shape
        self._bases = np.array([_basis(each) for each in blurred])

    def fit(self, seen: Array) -> NumberFit:
        _, _, _, (left, top) = cv2.minMaxLoc(
            cv2.matchTemplate(seen, self._template, cv2.TM_CCOEFF_NORMED)
        )
        height, width = self._shape
        values = seen[top + _CONTEXT :, left + _CONTEXT :][:height, :width].ravel()
        values = values - values.mean()
        amounts = self._bases @ values
        level = int((amounts * amounts).sum(axis=1).argmax())
        ink = float(amounts[level, 3])
        if ink <= 1:
            return _NO_FIT
        residue = values - amounts[level] @ self._bases[level]
        contrast = ink * float(np.ptp(self._bases[level, 3]))
        return NumberFit(
            unexplained=float(residue @ residue) / ink**2,
            worst=float(np.abs(residue).max()) / contrast,
            blur=_BLURS[level] / max(height, width),
        )


def _basis(wide: Array) -> Array:
    """Orthonormal rows: uneven light (three), the number, and slight shifts and blurs of it."""
    orders = ((1, 0), (0, 1), (2, 0), (0, 2))
    forms = [wide, *(cv2.Sobel(wide, -1, *order, ksize=1) for order in orders)]
    inner = [_inner(form, 3 * _CONTEXT) for form in forms]
    y, x = np.indices(inner[0].shape)
    columns = np.array([np.ones_like(x), x, y, *inner], np.float32).reshape(8, -1).T
    basis, triangle = np.linalg.qr(columns)
    return np.asarray((basis * np.sign(np.diag(triangle))).T)


def _inner(values: Array, margin: int) -> Array:
    return values[margin:-margin, margin:-margin]
