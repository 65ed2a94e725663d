"""Telling when a part of the picture has come to rest, for next to nothing."""

import cv2
import numpy as np

from vision.pictures import Array, Picture
from vision.tuning import DEFAULT_TUNING, Tuning

_GLANCE = (96, 56)


class Stillness:
    def __init__(self, tuning: Tuning = DEFAULT_TUNING) -> None:
        self._limits = tuning.motion
        self._anchor: Array | None = None
        self._since = 0.0

    def seconds(self, picture: Picture, time: float) -> float:
        """For how long the pictures have been like this one.

        Each is compared with the first of its run, so that a slow hand counts as moving too.
        """
        glance, anchor, limits = _glance(picture), self._anchor, self._limits
        if anchor is None or (abs(glance - anchor) > limits.changed).sum() > limits.most_changed:
            self._anchor, self._since = glance, time
        return time - self._since


def _glance(picture: Picture) -> Array:
    """Local contrast, which a flickering lamp or a hunting exposure leaves alone."""
    samples = cv2.resize(picture, (4 * _GLANCE[0], 4 * _GLANCE[1]), interpolation=cv2.INTER_NEAREST)
    grey = samples if samples.ndim == 2 else cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY)
    small = cv2.resize(grey, _GLANCE, interpolation=cv2.INTER_AREA)
    # The offset keeps the noise of a dark table from looking like contrast.
    level = cv2.log(cv2.GaussianBlur(small, (3, 3), 0).astype(np.float32) + 20)
    return np.asarray(level - cv2.blur(level, (9, 9)))
