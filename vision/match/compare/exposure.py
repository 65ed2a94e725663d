"""Overexposure. What is burnt to white can't be had back, so the enrolled card is burnt too."""

import cv2
import numpy as np

from vision.locate.faces import Face, halved
from vision.quads import Scene

_GAINS = np.geomspace(0.7, 4, 36, dtype=np.float32)
# Between one channel's gain and the middle one's. With more, purple could be burnt into red.
_MOST_CAST = 1.15
_PRINTED = 0.1  # share of the light that is absorbed


def exposed_like(known: Face, seen: Face) -> Face:
    """`known` as a camera would have shown it with the exposure of `seen`, which lies on it."""
    # Bare paper would be white at any high gain, so the print decides.
    printed = cv2.dilate((known.absorbed.max(axis=2) > _PRINTED).view(np.uint8), np.ones((3, 3)))
    shown = halved(seen.visible * printed) > 0.5
    was, now = (halved(halved(f.picture))[shown].T.astype(np.float32) for f in (known, seen))
    errors = np.abs(np.minimum(_GAINS[:, None, None] * was, 255) - now).sum(axis=2)
    gains = _GAINS[errors.argmin(axis=0)]
    gains = np.clip(gains, np.median(gains) / _MOST_CAST, np.median(gains) * _MOST_CAST)
    return Face(Scene(cv2.transform(known.scene.picture, np.diag(gains))), known.quad)
