"""Small places where two faces that fit as a whole are printed differently.

Cubes, dice and glare make a difference too, but they change a place's colour and reach well
beyond it. Another digit has the same ink on the same paper, in other strokes, and all round it is
as it should be.
"""

import cv2
import numpy as np

from vision.locate.faces import HALF, SIZE, Face, halved, local_mean, opponents
from vision.match.fitting import Fit
from vision.match.numbers import Box, Numbers
from vision.pictures import Array
from vision.tuning import DifferenceLimits, Tuning

_FINE = (SIZE[0] * 5 // 2, SIZE[1] * 5 // 2)
_GRID = np.dstack(np.meshgrid(np.arange(_FINE[0]), np.arange(_FINE[1]))).astype(np.float32)
_BLURS = (0.7, 1.0, 1.3, 1.7, 2.2, 2.8)
# In pixels of a face. Along the rim, one cut may have caught the table or a sleeve's edge.
_RIM = 5.5


def differences(known: Face, fit: Fit, tuning: Tuning) -> list[Box]:
    """Where the card in view has other strokes than `known`. Strongest first."""
    seen, limits = fit.face, tuning.differences
    one, other = (
        cv2.cvtColor(f.scene.cut(f.quad, _FINE), cv2.COLOR_BGR2GRAY) for f in (known, seen)
    )
    residue, both_inked = _compare(*_equally_sharp(one, _flattened(other, one)))
    unlike = residue * both_inked
    if unlike.max() < limits.least:
        return []
    stains = _stains(known, seen)
    unlike *= cv2.resize(_uncovered(stains, limits), unlike.shape[::-1])
    # Two photos of one card differ a little all over, and by more the worse they are.
    bar = max(limits.least, limits.above_usual * float(np.percentile(unlike[::2, ::2], 98)))
    contrast = float(np.ptp(np.percentile(other[8:-8:3, 8:-8:3], (1, 99))))
    faintest = contrast * limits.least_contrast.at(fit.fullness)

    def stands_alone(box: Box) -> bool:
        ring = residue.copy()
        _within(ring, box.padded(3))[:] = 0
        ring[:5] = ring[-5:] = ring[:, :5] = ring[:, -5:] = 0
        return bool(
            _within(ring, box.padded(8)).max() < limits.most_around * _within(residue, box).max()
            or _within(stains, box.padded(5)).max() < limits.unstained
        )

    def holds_up(box: Box) -> bool:
        """A closer look clears inks that were printed a little apart, and faint specks."""
        numbers = Numbers(box.padded(1), [(known.scene, known.quad)], tuning.numbers)
        (close,) = numbers.fits(seen.scene, seen.quad)
        return close.worst > limits.least_at_a_point and close.worst * close.contrast > faintest

    peaks = _peaks(unlike, bar)[: limits.most_places]
    return [box for box in peaks if stands_alone(box) and holds_up(box)]


def is_covered(known: Face, seen: Face, box: Box, limits: DifferenceLimits) -> bool:
    """Whether something lies there, or glare has bleached it."""
    return not _within(_uncovered(_stains(known, seen), limits), box).all()


def _peaks(unlike: Array, bar: float) -> list[Box]:
    strokes = cv2.morphologyEx((unlike > bar / 2).view(np.uint8), cv2.MORPH_CLOSE, np.ones((4, 4)))
    scale = SIZE[0] / unlike.shape[1]
    peaks = []
    for x, y, w, h, _ in cv2.connectedComponentsWithStats(strokes)[2][1:].tolist():
        box = Box((x + w / 2) * scale, (y + h / 2) * scale, w * scale, h * scale)
        height = float(unlike[y : y + h, x : x + w].max())
        if height >= bar and not _on_the_rim(box):
            peaks.append((height, box))
    return [box for _, box in sorted(peaks, key=lambda peak: -peak[0])]


def _on_the_rim(box: Box) -> bool:
    across, down = min(box.x, SIZE[0] - box.x), min(box.y, SIZE[1] - box.y)
    along_a_side = (across < 2 * _RIM and box.height > 4 * box.width) or (
        down < _RIM + 2 and box.width > 8 * box.height
    )
    return along_a_side or min(across, down) <= _RIM


def _within(values: Array, box: Box) -> Array:
    """The part of a map of the whole face that a box covers."""
    scale = values.shape[1] / SIZE[0]
    left, top = (box.x - box.width / 2) * scale, (box.y - box.height / 2) * scale
    right, bottom = round(left + box.width * scale), round(top + box.height * scale)
    return values[max(0, round(top)) : bottom + 1, max(0, round(left)) : right + 1]


def _flattened(seen: Array, known: Array) -> Array:
    """Undo the bow of a card and of a lens, too smoothly to turn one digit into another."""
    follower = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    follower.setFinestScale(1)
    follower.setGradientDescentIterations(5)
    flow = follower.calc(_evened(halved(known)), _evened(halved(seen)), None)  # type: ignore[call-overload]
    coarse = cv2.resize(np.clip(flow, -1.5, 1.5), (15, 21), interpolation=cv2.INTER_AREA)
    moves = cv2.resize(2 * cv2.medianBlur(coarse, 3), _FINE)
    across, down = cv2.split(moves + _GRID)
    return cv2.remap(seen, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _evened(grey: Array) -> Array:
    detail = cv2.subtract(grey, cv2.blur(grey, (15, 15)), dtype=cv2.CV_32F)
    return np.asarray(np.clip(128 + detail * (30 / (detail.std() + 1)), 0, 255), np.uint8)


def _equally_sharp(one: Array, other: Array) -> tuple[Array, Array]:
    """Both with a little blur, and the sharper one with as much more as makes them alike."""
    faces = [each.astype(np.float32) for each in (one, other)]
    soft = [cv2.GaussianBlur(face, (5, 5), _BLURS[0]) for face in faces]
    sharpness = [_sharpness(each) for each in soft]
    sharper = int(sharpness[1] > sharpness[0])
    gap = abs(sharpness[0] - sharpness[1])
    for blur in _BLURS[1:]:
        softer = cv2.GaussianBlur(faces[sharper], (0, 0), blur)
        left = _sharpness(softer) - sharpness[1 - sharper]
        if abs(left) < gap:
            soft[sharper], gap = softer, abs(left)
        if left < 0:
            break
    return soft[0], soft[1]


def _sharpness(grey: Array) -> float:
    """Slopes over one pixel against slopes over five."""
    steep, wide = (
        cv2.norm(grey[gap:], grey[:-gap]) + cv2.norm(grey[:, gap:], grey[:, :-gap])
        for gap in (1, 5)
    )
    return steep / (wide + 1e-6)


def _compare(one: Array, other: Array) -> tuple[Array, Array]:
    """The squared difference in units of local contrast, and how far both have strokes there."""
    evened, inked = [], []
    for grey in (one, other):
        detail = grey - cv2.blur(grey, (19, 19))
        power = cv2.blur(halved(detail * detail), (5, 5))
        bold = float(np.percentile(power[::3, ::3], 98)) + 150
        evened.append(
            detail * cv2.resize(1 / np.sqrt(cv2.blur(power, (7, 7)) + 0.12 * bold), _FINE)
        )
        strokes = cv2.blur(halved(cv2.Laplacian(grey, -1, ksize=3) ** 2), (5, 5))
        inked.append(strokes / (strokes[8:-8, 8:-8].mean() + 20))
    residue = cv2.GaussianBlur(halved((evened[0] - evened[1]) ** 2), (5, 5), 0.9)
    # A speck of dust is in one picture only.
    return residue, np.clip(3 * np.minimum(*inked) / (np.maximum(*inked) + 0.3), 0, 1) ** 2


def _stains(known: Face, seen: Face) -> Array:
    """How much the colour has changed, other than smoothly, at half size."""
    one, other = (
        cv2.GaussianBlur(opponents(halved(f.picture)), (3, 3), 0.6) for f in (known, seen)
    )
    one, other = one - local_mean(one, 15), other - local_mean(other, 15)
    # A sleeve, glare or dim light lowers contrast, and not evenly.
    powers = [cv2.blur((each * each).sum(axis=2), (21, 21)) + 1e-3 for each in (one, other)]
    change = other / np.clip(np.sqrt(powers[1] / powers[0]), 0.3, 2)[..., None] - one
    change -= cv2.resize(cv2.medianBlur(halved(halved(change)), 5), HALF)
    return np.asarray(np.abs(change * np.array([1, 1.5, 1.5], np.float32)).max(axis=2))


def _uncovered(stains: Array, limits: DifferenceLimits) -> Array:
    """1 away from stains that are thicker than a stroke, and away from the rim."""
    stained = (stains > limits.covered).view(np.uint8)
    covers = cv2.morphologyEx(stained, cv2.MORPH_OPEN, np.ones((3, 3)))
    clear = 1 - cv2.dilate(covers, np.ones((8, 8))).astype(np.float32)
    clear[:2] = clear[-2:] = clear[:, :2] = clear[:, -2:] = 0
    return clear
