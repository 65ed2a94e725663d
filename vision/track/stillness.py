"""Telling when a part of the picture has come to rest, for next to nothing."""

import cv2
import numpy as np

from vision.pictures import Array, Picture
from vision.tuning import DEFAULT_TUNING, Tuning

_GLANCE = (96, 56)
_RELIT = 0.3
_FINE_CHANGE, _MOST_FINE_CHANGES = 0.09, 3
_FINE_LEVELS = 9
"""Glare or a blur leaves a number too little contrast, but still this many greys."""


class Stillness:
    def __init__(self, tuning: Tuning = DEFAULT_TUNING) -> None:
        self._limits = tuning.motion
        self._anchor: Array | None = None
        self._since = 0.0
        self.banded = False
        """Dark bands, as an LED lamp gives, have rolled through these pictures."""

    def seconds(self, picture: Picture, time: float) -> float:
        """For how long the pictures have been like this one.

        Each is compared with the first of its run, so that a slow hand counts as moving too.
        """
        glance = _glance(picture)
        moved = self._anchor is None or self._differs(glance)
        if moved and self._anchor is not None:
            # The bands roll down a picture, or across one that has been turned.
            moved = all(self._differs(_lit_as(self._anchor, glance, axis)) for axis in (1, 0))
            self.banded = not moved
        if moved:
            self._anchor, self._contrast, self._since = glance, _contrast(glance), time
        return time - self._since

    def _differs(self, glance: Array) -> bool:
        changed = abs(_contrast(glance) - self._contrast) > self._limits.changed
        return bool(changed.sum() > self._limits.most_changed)


class LastLook:
    """Fine enough to tell a card from one that differs only in its number."""

    def __init__(self) -> None:
        self._contrast: Array | None = None
        self._light = 0.0

    def differs(self, picture: Picture) -> bool:
        """From the last picture that did."""
        half = cv2.pyrDown(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
        greys = half.astype(np.float32) + 20
        level = cv2.log(greys)
        contrast, light = level - cv2.blur(level, (9, 9)), float(level.mean())
        if self._contrast is not None and self._contrast.shape == contrast.shape:
            enough = np.minimum(_FINE_CHANGE, _FINE_LEVELS / greys)
            changed = np.count_nonzero(cv2.absdiff(contrast, self._contrast) > enough)
            if changed <= _MOST_FINE_CHANGES and abs(light - self._light) < _RELIT:
                return False
        self._contrast, self._light = contrast, light
        return True


def _glance(picture: Picture) -> Array:
    samples = cv2.resize(picture, (4 * _GLANCE[0], 4 * _GLANCE[1]), interpolation=cv2.INTER_NEAREST)
    grey = samples if samples.ndim == 2 else cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY)
    return cv2.resize(grey, _GLANCE, interpolation=cv2.INTER_AREA).astype(np.float32)


def _lit_as(before: Array, now: Array, axis: int) -> Array:
    """With each line along this axis as bright as most of it was before."""
    return np.asarray(now * np.median((before + 1) / (now + 1), axis, keepdims=True))


def _contrast(glance: Array) -> Array:
    """Local contrast, which a flickering lamp or a hunting exposure leaves alone."""
    # The offset keeps the noise of a dark table from looking like contrast.
    level = cv2.log(cv2.GaussianBlur(glance, (3, 3), 0) + 20)
    return np.asarray(level - cv2.blur(level, (9, 9)))
