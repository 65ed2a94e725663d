"""The second look at colour: is the print in the enrolled card's inks, and is there no more of it?

Fitting compares contrasts point by point, which blur and compression wash out of a thin stroke.
They only spread its ink, though. So this sums the light that the print absorbs, channel by channel,
and compares the proportions. Those don't change with the lamp's colour, nor under a sleeve's veil.
"""

import cv2
import numpy as np

from vision.locate.faces import HALF, SIZE, Face
from vision.pictures import Array
from vision.tuning import InkLimits

_INSIDE = np.pad(np.ones((HALF[1] - 8, HALF[0] - 6), bool), ((4, 4), (3, 3)))
# From blue, green and red to their mean, and to two axes of colour at right angles.
_AXES = np.array([[1 / 3, 1 / 3, 1 / 3], [0, 0.707, -0.707], [0.816, -0.408, -0.408]], np.float32)
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_WIDER = np.ones((31, 31), np.uint8)
_SUMMED = (11, 11)
_INKED = 0.3  # of the deepest ink


class Inks:
    """Of two faces that lie on each other. `clear` is 1 where nothing covers the one in view."""

    def __init__(self, known: Face, seen: Face, clear: Array, limits: InkLimits) -> None:
        self._seen, self._clear, self._limits = seen, clear, limits
        self._was, self._now = (cv2.transform(face.absorbed, _AXES) for face in (known, seen))
        self._depth = _depth(self._was)
        self._deepest = _deepest(self._depth, limits)
        self._ink = (self._depth > _INKED * self._deepest).view(np.uint8)

    def gap(self, share: float) -> float:
        """How far from its own colour the worst `share` of the ink is, at least."""
        near = cv2.merge([cv2.dilate(self._ink, _NEIGHBOURS) * self._clear] * 3)
        ink = self._ink > 0
        weights = ((self._depth - _INKED * self._deepest) * self._clear)[ink]
        if not weights.any():
            return 0
        was, now = (cv2.blur(each * near, _SUMMED)[ink] for each in (self._was, self._now))
        gaps = self._gaps(was, now)
        order = np.argsort(-gaps)
        return float(gaps[order[np.searchsorted(np.cumsum(weights[order]), share * weights.sum())]])

    def has_another_figure(self) -> bool:
        """One more pip is in the card's own ink; a cube is not."""
        ink, depth = self._ink > 0, _depth(self._now) * self._seen.visible
        if not ink.any():
            return False
        deep = depth > 0.6 * max(float(np.percentile(depth[ink], 80)), self._limits.faintest)
        stray = deep & (cv2.dilate(self._ink, _NEIGHBOURS, iterations=2) == 0)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(stray.view(np.uint8))
        own, most = self._now[ink].mean(axis=0), 2 * self._limits.most_gap.at(0)
        return any(
            # What reaches in over the edge lies on the card.
            not (labels == label)[_RIM].any()
            and self._gaps(own, self._now[labels == label].mean(axis=0)) < most
            for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] > self._limits.least_figure) + 1
        )

    def is_filled_alike(self, enrolled: Face) -> bool:
        """Whether outlines on burnt paper still show their filling, or show that they had none."""
        depth, limits = _depth(cv2.transform(enrolled.absorbed, _AXES)), self._limits
        deepest = _deepest(depth, limits)
        ink = (depth > (_INKED + 0.1) * deepest).view(np.uint8)
        _, parts = cv2.connectedComponents(1 - ink, connectivity=4)
        near = cv2.dilate(ink, _NEIGHBOURS)
        within = (parts != parts[0, 0]) & (near == 0)
        if within.sum() <= limits.least_enclosed * ink.sum():
            return True
        around = (parts == parts[0, 0]) & (cv2.dilate(near, _NEIGHBOURS, iterations=2) > near)
        # A faint filling in a wide figure would pass for the paper itself.
        paper = cv2.morphologyEx(self._seen.paper, cv2.MORPH_CLOSE, _WIDER)
        burnt = np.median(paper[within], axis=0) > 253
        inside, outside = (_remains(self._seen, paper, where) for where in (within, around))
        faintest = limits.tint_on_white if burnt.all() else limits.tint
        if np.median(depth[within]) > limits.filled * deepest:
            return inside - outside > faintest
        # A filling may have been burnt away, unless the outline has lost less than it would hold.
        was, now = (
            1 - np.percentile(face.absorbed.max(axis=2)[ink > 0], 80)
            for face in (enrolled, self._seen)
        )
        would_show = not burnt.any() or now * (1 - limits.filled) <= was
        return bool(would_show and (inside <= 0 if burnt.all() else inside - outside < faintest))

    def _gaps(self, was: Array, now: Array) -> Array:
        """Cameras differ in how vivid they make colours, so some of that is forgiven."""
        one, other = (
            (each[..., 1] + 1j * each[..., 2]) / np.maximum(each[..., 0], 1e-3)
            for each in (was, now)
        )
        most = self._limits.most_vivid
        other = other * np.clip((abs(one) + 1e-3) / (abs(other) + 1e-3), 1 / most, most)
        return np.asarray(abs(one - other) / (1 + (abs(one) + abs(other)) / 2))


_RIM = _INSIDE & (cv2.erode(_INSIDE.view(np.uint8), _NEIGHBOURS) == 0)


def _remains(face: Face, paper: Array, where: Array) -> float:
    """The depth of the darker pixels there, at full size: hatching burns away between its lines."""
    there = cv2.resize(where.view(np.uint8), SIZE, interpolation=cv2.INTER_NEAREST) > 0
    left = (face.picture[there] + 1.0) / (cv2.resize(paper, SIZE)[there] + 1.0)
    return float(np.percentile(1 - left.min(axis=1), 80)) if left.size else 0


def _depth(inks: Array) -> Array:
    return np.asarray(inks[..., 0] * _INSIDE)


def _deepest(depth: Array, limits: InkLimits) -> float:
    return max(float(np.partition(depth, -16, axis=None)[-16]), limits.faintest)
