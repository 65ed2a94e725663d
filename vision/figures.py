"""Small figures that stand alone on a face.

Until look-alikes have shown where a deck prints its numbers, any of these may be one.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.differences import is_covered
from vision.faces import SIZE, Face
from vision.numbers import ZOOM, Box, Numbers, patch
from vision.pictures import Array

# In pixels of a face, which is about 0.6 mm on a card.
_SHORTEST, _USUAL_HEIGHT, _TALLEST = 3.5, 7.5, 14
_WIDEST = 1.7  # in its own heights: two digits
_RIM = 3

_DOT = 5.2
_FAINTEST, _BOLD = 35, 80  # levels of grey
_CORNER = 0.55  # off centre
# The share of a figure that may be unexplained, and the levels of grey that JPEG may spoil.
_LEEWAY, _RINGING = 0.11, 18
_LEEWAY_BY_DETAIL = (1.2, 1.6), (0.025, 0.06)
_MOST = 4
_WIDER_THAN_A_STROKE = np.ones((4 * ZOOM + 1, 4 * ZOOM + 1), np.uint8)


@dataclass(frozen=True)
class _Figure:
    box: Box
    contrast: float
    likelihood: float

    @property
    def is_plainly_a_number(self) -> bool:
        return self.contrast > _BOLD and _off_centre(self.box) > _CORNER


class Figures:
    """Those of one enrolled face."""

    def __init__(self, known: Face) -> None:
        self._figures = _figures(known)
        self._numbers = [Numbers(each.box, [(known.scene, known.quad)]) for each in self._figures]

    def differ(self, known: Face, seen: Face, *, must_show: bool) -> bool:
        """With `must_show`, a bold figure in a corner that is hidden counts as another."""
        for rank, (figure, numbers) in enumerate(zip(self._figures, self._numbers, strict=True)):
            (fit,) = numbers.fits(seen.scene, seen.quad)
            suspect = must_show and not rank and figure.is_plainly_a_number
            detail = fit.detail * max(1, figure.box.height / _USUAL_HEIGHT)
            leeway = np.interp(detail, *_LEEWAY_BY_DETAIL) if suspect else _LEEWAY
            if fit.unexplained < leeway + (_RINGING / figure.contrast) ** 2:
                continue
            if suspect if is_covered(known, seen, figure.box) else _is_inked(figure, known, seen):
                return True
        return False


def _is_inked(figure: _Figure, known: Face, seen: Face) -> bool:
    """A glint or a speck is in the enrolled picture only."""
    was, now = (np.std(patch(face.scene, face.quad, figure.box, 0)) for face in (known, seen))
    return bool(now / seen.picture.std() > 0.3 * was / known.picture.std())


def _figures(face: Face) -> list[_Figure]:
    """Dark on light or light on dark, with plain ground all round. The likeliest digits first."""
    cut = face.scene.cut(face.quad, (SIZE[0] * ZOOM, SIZE[1] * ZOOM))
    grey = cv2.GaussianBlur(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY), (3, 3), 0.6)
    found = [*_dark_figures(grey), *_dark_figures(255 - grey)]
    apart: list[_Figure] = []
    for figure in sorted(found, key=lambda each: -each.likelihood):
        if not any(figure.box.near(other.box, -2) for other in apart):
            apart.append(figure)
    return apart[:_MOST]


def _dark_figures(grey: Array) -> list[_Figure]:
    depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, _WIDER_THAN_A_STROKE)
    ink = (depth > _FAINTEST / 2) & (depth > 0.35 * cv2.dilate(depth, np.ones((7, 7))))
    # The digits of one number count as one figure.
    words = cv2.morphologyEx(ink.view(np.uint8), cv2.MORPH_CLOSE, np.ones((2, ZOOM + 1)))
    found = []
    for x, y, w, h, _ in cv2.connectedComponentsWithStats(words)[2][1:].tolist():
        box = Box((x + w / 2) / ZOOM, (y + h / 2) / ZOOM, w / ZOOM, h / ZOOM)
        if not (_SHORTEST <= box.height <= _TALLEST and w <= _WIDEST * h and _is_inside(box)):
            continue
        around = grey[y - 4 : y + h + 4, x - 4 : x + w + 4]
        ring = np.concatenate([around[1], around[-2], around[:, 1], around[:, -2]])
        low, high = np.percentile(ring, (10, 90))
        contrast = float(high - around[4:-4, 4:-4].min())
        if contrast > _FAINTEST and high - low < 0.3 * contrast:
            # A digit has more edge for its size than a dot or a star.
            strokes = ink[y - 1 : y + h + 1, x - 1 : x + w + 1]
            edge = sum(np.count_nonzero(np.diff(strokes, axis=axis)) for axis in (0, 1))
            slender = edge / strokes.sum() ** 0.5
            worth = min(slender, 8) * (contrast - 2 * (high - low)) * (_off_centre(box) + 0.1)
            if slender > _DOT:
                roomy = Box(box.x, box.y, max(box.width + 1.4, 4.5), box.height + 1.4)
                found.append(_Figure(roomy, contrast, worth))
    return found


def _off_centre(box: Box) -> float:
    """Numbers are mostly printed in corners."""
    return abs(box.x / SIZE[0] - 0.5) + abs(box.y / SIZE[1] - 0.5)


def _is_inside(box: Box) -> bool:
    across = min(box.x, SIZE[0] - box.x) - box.width / 2
    return min(across, min(box.y, SIZE[1] - box.y) - box.height / 2) >= _RIM
