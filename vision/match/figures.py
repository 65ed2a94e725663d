"""Small figures that stand alone on a face.

Until look-alikes have shown where a deck prints its numbers, any of these may be one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.locate.faces import SIZE, Face
from vision.match.compare.fitting import Fit
from vision.match.differences import is_covered
from vision.match.numbers import ZOOM, Box, Numbers, patch
from vision.pictures import Array
from vision.tuning import FigureLimits, Tuning

_USUAL_HEIGHT, _RIM = 7.5, 3  # in a face's pixels
_WIDER_THAN_A_STROKE = np.ones((4 * ZOOM + 1, 4 * ZOOM + 1), np.uint8)


@dataclass(frozen=True)
class _Figure:
    box: Box
    contrast: float
    likelihood: float


class Figures:
    """Those of one enrolled face."""

    def __init__(self, known: Face, tuning: Tuning) -> None:
        self._tuning, self._figures = tuning, _figures(known, tuning.figures)
        self._numbers = [self._number(known, each) for each in self._figures]

    def _number(self, face: Face, figure: _Figure) -> Numbers:
        return Numbers(figure.box, [(face.scene, face.quad)], self._tuning.numbers)

    @property
    def boxes(self) -> list[Box]:
        return [each.box for each in self._figures]

    @property
    def bold(self) -> list[Box]:
        """Those in corners, which are the likeliest to be a number."""
        limits = self._tuning.figures
        return [each.box for each in self._figures if _is_bold(each, limits)]

    def differ(self, whole: Fit, usual: Sequence[Box] | None, *, must_show: bool) -> bool:
        """`usual` is where the deck's covers have figures, if it has enough covers to tell.

        With `must_show`, a bold figure in such a corner that is hidden counts as another.
        """
        limits, known, seen = self._tuning.figures, whole.known, whole.face
        for figure, numbers in zip(self._figures, self._numbers, strict=True):
            in_a_corner, bold = _off_centre(figure.box) > limits.corner, _is_bold(figure, limits)
            shared = usual is None or is_among(figure.box, usual) > 0
            if not (shared or bold):
                continue
            suspect = must_show and bold and shared
            burnt = known is not whole.enrolled
            if burnt and not in_a_corner:
                continue
            exposed = self._number(known, figure) if burnt else numbers
            (fit,) = exposed.fits(seen.scene, seen.quad)
            if not in_a_corner and fit.pixels < self._tuning.numbers.enough_pixels:
                continue
            detail = fit.detail * max(1, figure.box.height / _USUAL_HEIGHT)
            strict = np.interp(detail, limits.bold_detail, limits.bold_unexplained)
            leeway = strict if suspect else limits.most_unexplained
            if fit.unexplained < leeway + (limits.jpeg_greys / figure.contrast) ** 2:
                continue
            covered = is_covered(whole.overlay, figure.box, self._tuning.differences)
            if suspect or (not covered and _is_inked(figure, known, seen, limits)):
                return True
        return False


def is_among(box: Box, others: Sequence[Box]) -> int:
    """How many are in its place, on a card that was learnt either way up."""
    return sum(box.near(other, 0) or box.opposite.near(other, 0) for other in others)


def _is_bold(figure: _Figure, limits: FigureLimits) -> bool:
    return figure.contrast > limits.bold_greys and _off_centre(figure.box) > limits.corner


def _is_inked(figure: _Figure, known: Face, seen: Face, limits: FigureLimits) -> bool:
    """A glint or a speck is in the enrolled picture only."""
    was, now = (np.std(patch(face.scene, face.quad, figure.box, 0)) for face in (known, seen))
    return bool(now / seen.picture.std() > limits.least_ink * was / known.picture.std())


def _figures(face: Face, limits: FigureLimits) -> list[_Figure]:
    """Dark on light or light on dark, with plain ground all round. The likeliest digits first."""
    cut = face.scene.cut(face.quad, (SIZE[0] * ZOOM, SIZE[1] * ZOOM))
    grey = cv2.GaussianBlur(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY), (3, 3), 0.6)
    found = [*_dark_figures(grey, limits), *_dark_figures(255 - grey, limits)]
    apart: list[_Figure] = []
    # Stars and letters must not crowd out a plain figure in a corner.
    for figure in sorted(found, key=lambda each: (not _is_bold(each, limits), -each.likelihood)):
        if not any(figure.box.near(other.box, -2) for other in apart):
            apart.append(figure)
    return apart[: limits.most_figures]


def _dark_figures(grey: Array, limits: FigureLimits) -> list[_Figure]:
    (shortest, tallest), faintest = limits.height, limits.least_greys
    depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, _WIDER_THAN_A_STROKE)
    ink = (depth > faintest / 2) & (depth > 0.35 * cv2.dilate(depth, np.ones((7, 7))))
    # The digits of one number count as one figure.
    words = cv2.morphologyEx(ink.view(np.uint8), cv2.MORPH_CLOSE, np.ones((2, ZOOM + 1)))
    found = []
    for x, y, w, h, _ in cv2.connectedComponentsWithStats(words)[2][1:].tolist():
        box = Box((x + w / 2) / ZOOM, (y + h / 2) / ZOOM, w / ZOOM, h / ZOOM)
        if not (shortest <= box.height <= tallest and w <= limits.widest * h and _is_inside(box)):
            continue
        around = grey[y - 4 : y + h + 4, x - 4 : x + w + 4]
        ring = np.concatenate([around[1], around[-2], around[:, 1], around[:, -2]])
        low, high = np.percentile(ring, (10, 90))
        contrast = float(high - around[4:-4, 4:-4].min())
        if contrast > faintest and high - low < limits.most_uneven * contrast:
            strokes = ink[y - 1 : y + h + 1, x - 1 : x + w + 1]
            edge = sum(np.count_nonzero(np.diff(strokes, axis=axis)) for axis in (0, 1))
            slender = edge / strokes.sum() ** 0.5
            worth = min(slender, 8) * (contrast - 2 * (high - low)) * (_off_centre(box) + 0.1)
            roomy = Box(box.x, box.y, max(box.width + 1.4, 4.5), box.height + 1.4)
            figure = _Figure(roomy, contrast, worth)
            # A bold blot where numbers are printed may be a stout 1.
            if slender > limits.least_slender or _is_bold(figure, limits):
                found.append(figure)
    return found


def _off_centre(box: Box) -> float:
    """Numbers are mostly printed in corners."""
    return abs(box.x / SIZE[0] - 0.5) + abs(box.y / SIZE[1] - 0.5)


def _is_inside(box: Box) -> bool:
    across = min(box.x, SIZE[0] - box.x) - box.width / 2
    return min(across, min(box.y, SIZE[1] - box.y) - box.height / 2) >= _RIM
