"""Small places where two faces that fit as a whole are printed differently.

Cubes, dice and glare differ too, but they change a place's colour or bleach it. Another digit
has the same ink on the same paper, in other strokes.
"""

import cv2
import numpy as np

from vision.faces import SIZE, Face, halved, local_mean, opponents
from vision.numbers import Box, Numbers
from vision.pictures import Array

SCALE = 2.5  # fine pixels to one of a face
FINE = (int(SIZE[0] * SCALE), int(SIZE[1] * SCALE))

_BLURS = (0.7, 1.0, 1.3, 1.7, 2.2, 2.8)
_WINDOW = (19, 19)


def differences(known: Face, seen: Face) -> list[Box]:
    """Where `seen`, which has been aligned, has other strokes than `known`. Strongest first."""
    one, other = (
        cv2.cvtColor(f.scene.cut(f.quad, FINE), cv2.COLOR_BGR2GRAY) for f in (known, seen)
    )
    unlike = _unlikeness(*_equally_sharp(one, _flattened(other, one)))
    unlike *= cv2.resize(_clear(known, seen), unlike.shape[::-1])
    # Two photos of one card differ a little all over, and by more the worse they are.
    bar = max(_LEAST, _ABOVE * float(np.percentile(unlike[::2, ::2], 98)))
    DEBUG[:] = [unlike, bar]
    if unlike.max() < bar:
        return []
    strokes = cv2.morphologyEx((unlike > bar / 2).view(np.uint8), cv2.MORPH_CLOSE, np.ones((4, 4)))
    _, _, stats, _ = cv2.connectedComponentsWithStats(strokes)
    peaks = [
        (unlike[y : y + h, x : x + w].max(), np.array([x + w / 2, y + h / 2, w, h]) * 2 / SCALE)
        for x, y, w, h, _ in stats[1:]
    ]
    peaks.sort(key=lambda peak: -peak[0])
    boxes = [Box(*box.tolist()) for height, box in peaks if height >= bar]
    # Along the rim, one cut may have caught the table or a sleeve's edge.
    boxes = [b for b in boxes if min(b.x, b.y, SIZE[0] - b.x, SIZE[1] - b.y) > _RIM][:_MOST]
    contrast = float(np.ptp(np.percentile(other[8:-8:3, 8:-8:3], (1, 99))))
    return [box for box in boxes if _holds_up(known, seen, box, contrast)]


def _holds_up(known: Face, seen: Face, box: Box, contrast: float) -> bool:
    """A closer look clears inks that were printed a little apart, and faint specks."""
    (fit,) = Numbers(box.padded(1), [(known.scene, known.quad)]).fits(seen.scene, seen.quad)
    LOG.append(
        (fit.unexplained, fit.worst, fit.worst * fit.contrast / contrast, box.width, box.height)
    )
    return fit.worst > 0.25 and fit.worst * fit.contrast > 0.1 * contrast


LOG = []
_MOST = 8
_RIM = 5.5
DEBUG = []
_LEAST, _ABOVE = 0.6, 8


def _flattened(seen: Array, known: Array) -> Array:
    """Undo the bow of a card and of a lens, too smoothly to turn one digit into another."""
    even = [
        cv2.addWeighted(g, 1, cv2.blur(g, (15, 15)), -1, 128) for g in map(halved, (known, seen))
    ]
    spreads = [float(cv2.meanStdDev(each)[1][0, 0]) + 1 for each in even]
    even = [
        cv2.addWeighted(e, 30 / s, e, 0, 128 - 128 * 30 / s)
        for e, s in zip(even, spreads, strict=True)
    ]
    follower = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    follower.setFinestScale(1)
    follower.setCoarsestScale(1)
    follower.setPatchSize(8)
    follower.setPatchStride(4)
    follower.setGradientDescentIterations(5)
    flow = follower.calc(even[0], even[1], None)
    coarse = cv2.resize(np.clip(flow, -1.5, 1.5), (15, 21), interpolation=cv2.INTER_AREA)
    moves = 2 * cv2.resize(cv2.medianBlur(coarse, 3), FINE)
    return cv2.remap(seen, moves + _GRID, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


_GRID = np.dstack(np.meshgrid(np.arange(FINE[0]), np.arange(FINE[1]))).astype(np.float32)


def _equally_sharp(one: Array, other: Array) -> tuple[Array, Array]:
    """Both with a little blur, and the sharper one with as much more as makes them alike."""
    faces = [each.astype(np.float32) for each in (one, other)]
    soft = [cv2.GaussianBlur(face, (0, 0), _BLURS[0]) for face in faces]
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


def _unlikeness(one: Array, other: Array) -> Array:
    """The squared difference in units of local contrast, where both have strokes."""
    evened, inked = [], []
    for grey in (one, other):
        detail = grey - cv2.blur(grey, _WINDOW)
        power = cv2.blur(halved(detail * detail), (5, 5))
        bold = float(np.percentile(power[::2, ::2], 98)) + 150
        evened.append(detail * cv2.resize(1 / np.sqrt(cv2.blur(power, (7, 7)) + 0.12 * bold), FINE))
        fine = halved(cv2.Laplacian(grey, -1, ksize=3) ** 2)
        inked.append(cv2.blur(fine, (5, 5)))
    residue = cv2.GaussianBlur(halved((evened[0] - evened[1]) ** 2), (5, 5), 0.9)
    inked = [each / (each[8:-8, 8:-8].mean() + 20) for each in inked]
    # A speck of dust is in one picture only.
    both = np.clip(3 * np.minimum(*inked) / (np.maximum(*inked) + 0.3), 0, 1) ** 2
    return np.asarray(residue * both)


def _clear(known: Face, seen: Face) -> Array:
    """1 where neither face is covered, at half size. The rim never counts."""
    one, other = (
        cv2.GaussianBlur(opponents(halved(f.picture)), (3, 3), 0.6) for f in (known, seen)
    )
    one, other = one - local_mean(one, 15), other - local_mean(other, 15)
    # A sleeve, glare or dim light lowers contrast, and not evenly.
    weigh = np.ones((3, 3), np.float32)
    gain = np.sqrt(cv2.transform(cv2.blur(other * other, (21, 21)), weigh) + 1e-3)
    gain /= np.sqrt(cv2.transform(cv2.blur(one * one, (21, 21)), weigh) + 1e-3)
    change = other / np.clip(gain, 0.3, 2) - one
    change -= cv2.resize(cv2.medianBlur(halved(halved(change)), 5), change.shape[1::-1])
    strange = (np.abs(change * np.array([1, 1.5, 1.5], np.float32)).max(axis=2) > 0.3).view(
        np.uint8
    )
    covers = cv2.morphologyEx(strange, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    clear = 1 - cv2.dilate(covers, np.ones((8, 8), np.uint8)).astype(np.float32)
    clear[:2] = clear[-2:] = clear[:, :2] = clear[:, -2:] = 0
    return clear
