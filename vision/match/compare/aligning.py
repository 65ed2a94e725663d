"""Laying an enrolled face exactly over a card that has been found roughly.

This is Lucas and Kanade's method in its inverse compositional form, from coarse to fine. Pixels
that disagree lose their say, so cubes and glare don't pull the fit. OpenCV's ECC has no such
weights, and takes several times as long.
"""

from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from vision.locate.faces import SIZE, Face
from vision.pictures import Array
from vision.quads import centred, is_card_shaped, mapping, project
from vision.tuning import FitLimits

_SAMPLES = (1200, 900, 500)
# A card with one small figure says little about its corners, so those are held back.
_HOLD = np.array([0, 0, 1, 1, 1, 1, 2, 2]) * 5e-4
_ORDER = np.array([2, 5, 0, 1, 3, 4, 6, 7])  # of a homography's numbers in a step
_IDENTITY: Array = np.eye(3)
_UNIT = SIZE[1] / 2
_CORNERS = centred(SIZE) / np.float32(_UNIT)
_PROMISING, _EXACT = 0.5, 0.96  # likenesses between which another round may help
_NEAR = 2.5 / _UNIT


@dataclass(frozen=True)
class _Level:
    """The steepest pixels of a face at one size. Places count from its centre, in half heights."""

    places: Array
    values: Array
    slopes: Array  # how each of a homography's eight numbers changes each value
    to_pixels: Array
    pixel: float
    shown: Array | float = 1


class Aligner:
    """An enrolled face, made ready to be laid over others."""

    def __init__(self, face: Face) -> None:
        self._levels = [_level(*each) for each in zip(face.reliefs, _SAMPLES, strict=True)]

    def align(self, seen: Face, limits: FitLimits) -> Face | None:
        """Cut `seen` again so that its print lies on this one's; None if they don't go together."""
        # The coarsest level reaches furthest, but another border or a neighbour can lead it astray.
        levels = [_shown(level, seen) for level in self._levels] if seen.under else self._levels
        far = _settle(levels[2], seen.reliefs[2], _IDENTITY)
        warp = max((far, _IDENTITY), key=partial(_likeness, levels[1], seen.reliefs[1]))
        for _ in range(3):
            warp = _settle(levels[1], seen.reliefs[1], warp)
            if _likeness(levels[1], seen.reliefs[1], warp) < limits.least_aligned:
                return None
            # So can fine dots at half size: a card that was well placed already stays there.
            warp = max((warp, _IDENTITY), key=partial(_likeness, levels[0], seen.reliefs[0]))
            warp = _settle(levels[0], seen.reliefs[0], warp)
            likeness = _likeness(levels[0], seen.reliefs[0], warp)
            corners = project(_CORNERS, warp)
            quad = project(corners, mapping(_CORNERS, seen.quad))
            moved = np.abs(corners - _CORNERS).max()
            if not is_card_shaped(quad) or moved > limits.most_moved:
                return None
            seen, warp = Face(seen.scene, quad, seen.under), _IDENTITY
            # After a long way, some of the card lay outside the cut and had no say.
            if moved < _NEAR or not _PROMISING < likeness < _EXACT:
                break
        return seen


def _level(relief: Array, samples: int) -> _Level:
    height, width = relief.shape
    unit, centre = height / 2, np.array([width - 1, height - 1]) / 2
    dx, dy = (cv2.Sobel(relief, -1, *order, scale=unit / 8).ravel() for order in ((1, 0), (0, 1)))
    steepness = (dx * dx + dy * dy).reshape(height, width)
    rim = max(1, width // 32)
    steepness[:rim] = steepness[-rim:] = steepness[:, :rim] = steepness[:, -rim:] = 0
    chosen = np.sort(np.argpartition(-steepness.ravel(), samples)[:samples])
    places = ((np.stack([chosen % width, chosen // width], 1) - centre) / unit).astype(np.float32)
    (x, y), dx, dy = places.T, dx[chosen], dy[chosen]
    outward = dx * x + dy * y
    slopes = np.stack([dx, dy, dx * x, dx * y, dy * x, dy * y, -outward * x, -outward * y])
    to_pixels = np.array([[unit, 0, centre[0]], [0, unit, centre[1]], [0, 0, 1]])
    return _Level(places[None], relief.ravel()[chosen], slopes, to_pixels, 1 / unit)


def _shown(level: _Level, seen: Face) -> _Level:
    """Without the pixels that another card hides."""
    x, y = ((level.places[0] * _UNIT + np.array(SIZE) / 2) / 2).astype(int).T
    shown = seen.visible[y, x]
    return replace(level, values=level.values * shown, slopes=level.slopes * shown, shown=shown)


def _settle(level: _Level, relief: Array, warp: Array) -> Array:
    """Improve a warp until it stops moving."""
    for _ in range(10):
        errors = _sample(level, relief, warp) - level.values
        weighted = level.slopes / (1 + errors * errors)
        normal = weighted @ level.slopes.T
        hold = _HOLD * float(normal[0, 0] + normal[1, 1]) + 1e-3
        drift = (warp / warp[2, 2] - _IDENTITY).ravel()[_ORDER]
        pull = weighted @ errors + hold * drift
        step = 1.2 * cv2.solve(normal + np.diag(hold), pull[:, None], flags=cv2.DECOMP_CHOLESKY)[1]
        x, y, a, b, c, d, e, f = step[:, 0].tolist()
        warp = warp @ cv2.invert(np.array([[1 + a, b, x], [c, 1 + d, y], [e, f, 1]]))[1]
        if max(map(abs, (x, y, a, b, c, d, e, f))) < 0.07 * level.pixel:
            break
    return warp


def _sample(level: _Level, relief: Array, warp: Array) -> Array:
    places = cv2.perspectiveTransform(level.places, level.to_pixels @ warp)
    return np.asarray(cv2.remap(relief, places, None, cv2.INTER_LINEAR)[0] * level.shown)


def _likeness(level: _Level, relief: Array, warp: Array) -> float:
    values = _sample(level, relief, warp)
    power = float(values @ values) * float(level.values @ level.values)
    return float(values @ level.values / (np.sqrt(power) + 1e-6))
