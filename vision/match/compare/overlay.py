"""Two faces that fit as a whole, brought as close together as they go, to be looked at closely."""

from functools import cached_property

import cv2
import numpy as np

from vision.locate.faces import FINE, HALF, Face, halved, local_mean, opponents
from vision.pictures import Array

_GRID = np.dstack(np.meshgrid(np.arange(FINE[0]), np.arange(FINE[1]))).astype(np.float32)
_BLURS = (0.6, 0.85, 1.1, 1.4, 1.8, 2.3)


class Overlay:
    def __init__(self, known: Face, seen: Face) -> None:
        self.known, self.seen = known, seen

    @cached_property
    def greys(self) -> tuple[Array, Array]:
        """The enrolled face and the one in view, finely cut, flat and equally sharp."""
        one, other = (cv2.cvtColor(f.fine, cv2.COLOR_BGR2GRAY) for f in (self.known, self.seen))
        return _equally_sharp(one, _flattened(other, one))

    @cached_property
    def stains(self) -> Array:
        """How much the colour has changed, other than smoothly, at half size."""
        one, other = (each - local_mean(each, 15) for each in self._colours)
        # A sleeve, glare or dim light lowers contrast, and not evenly.
        powers = [cv2.blur((each * each).sum(axis=2), (21, 21)) + 1e-3 for each in (one, other)]
        change = other / np.clip(np.sqrt(powers[1] / powers[0]), 0.3, 2)[..., None] - one
        return _size(change - cv2.resize(cv2.medianBlur(halved(halved(change)), 5), HALF))

    @property
    def _colours(self) -> list[Array]:
        faces = self.known, self.seen
        return [cv2.GaussianBlur(opponents(halved(f.picture)), (3, 3), 0.6) for f in faces]


def _size(change: Array) -> Array:
    light, red, yellow = cv2.split(np.abs(change))
    return np.asarray(np.maximum(light, 1.5 * np.maximum(red, yellow)))


def _flattened(seen: Array, known: Array) -> Array:
    """Undo the bow of a card and of a lens, too smoothly to turn one digit into another."""
    follower = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    follower.setFinestScale(1)
    follower.setGradientDescentIterations(5)
    flow = follower.calc(_evened(halved(known)), _evened(halved(seen)), None)  # type: ignore[call-overload]
    coarse = cv2.resize(np.clip(flow, -2, 2), (12, 17), interpolation=cv2.INTER_AREA)
    moves = cv2.resize(2 * cv2.medianBlur(coarse, 3), FINE) + _GRID
    return cv2.remap(seen, moves, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _evened(grey: Array) -> Array:
    detail = cv2.subtract(grey, cv2.blur(grey, (13, 13)), dtype=cv2.CV_16S)
    gain = 30 / (cv2.norm(detail) / detail.size**0.5 + 1)
    return cv2.addWeighted(detail, gain, detail, 0, 128, dtype=cv2.CV_8U)


def _equally_sharp(one: Array, other: Array) -> tuple[Array, Array]:
    """Both with a little blur, and the sharper one with as much more as makes them alike."""
    faces = [each.astype(np.float32) for each in (one, other)]
    soft = [cv2.GaussianBlur(face, (3, 3), _BLURS[0]) for face in faces]
    sharpness = [_sharpness(each) for each in soft]
    sharper = int(sharpness[1] > sharpness[0])
    gap = abs(sharpness[0] - sharpness[1])
    for blur in _BLURS[1:]:
        softer = cv2.GaussianBlur(faces[sharper], (2 * round(2.5 * blur) + 1,) * 2, blur)
        left = _sharpness(softer) - sharpness[1 - sharper]
        if abs(left) < gap:
            soft[sharper], gap = softer, abs(left)
        if left < 0:
            break
    return soft[0], soft[1]


def _sharpness(grey: Array) -> float:
    """Slopes over one pixel against slopes over four."""
    steep, wide = (
        cv2.norm(grey[gap:], grey[:-gap]) + cv2.norm(grey[:, gap:], grey[:, :-gap])
        for gap in (1, 4)
    )
    return steep / (wide + 1e-6)
