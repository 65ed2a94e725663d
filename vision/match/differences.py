"""Small places where two faces that fit as a whole are printed differently.

Cubes, dice and glare make a difference too, but they change a place's colour and reach well
beyond it. Another digit has the same ink on the same paper, in other strokes, and all round it is
as it should be.
"""

import cv2
import numpy as np

from vision.locate.faces import FINE, SIZE, halved
from vision.match.compare.overlay import Overlay
from vision.match.numbers import Box, Numbers
from vision.pictures import Array
from vision.tuning import DifferenceLimits, Tuning

# In pixels of a face. Along the rim, one cut may have caught the table or a sleeve's edge.
_RIM = 5.5


def differences(overlay: Overlay, fullness: float, tuning: Tuning) -> list[Box]:
    """Where the card in view has other strokes than the enrolled one. Strongest first."""
    known, seen, limits = overlay.known, overlay.seen, tuning.differences
    residue, both_inked = _compare(*overlay.greys)
    unlike = residue * both_inked * cv2.resize(seen.visible, SIZE)
    if unlike.max() < limits.least:
        return []
    stains, other = overlay.stains, overlay.greys[1]
    unlike *= cv2.resize(_uncovered(stains, limits), SIZE)
    # Two photos of one card differ a little all over, and by more the worse they are.
    bar = max(limits.least, limits.above_usual * float(np.percentile(unlike[::2, ::2], 98)))
    contrast = float(np.ptp(np.percentile(other[8:-8:3, 8:-8:3], (1, 99))))
    faintest = contrast * limits.least_contrast.at(fullness)

    def stands_alone(box: Box) -> bool:
        ring = residue.copy()
        _within(ring, box.padded(3))[:] = 0
        ring[:4] = ring[-4:] = ring[:, :4] = ring[:, -4:] = 0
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


def is_covered(overlay: Overlay, box: Box, limits: DifferenceLimits) -> bool:
    """Whether something lies there, or glare has bleached it."""
    return not _within(_uncovered(overlay.stains, limits) * overlay.seen.visible, box).all()


def _peaks(unlike: Array, bar: float) -> list[Box]:
    strokes = cv2.morphologyEx((unlike > bar / 2).view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3)))
    peaks = []
    for x, y, w, h, _ in cv2.connectedComponentsWithStats(strokes)[2][1:].tolist():
        box = Box(x + w / 2, y + h / 2, w, h)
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


def _compare(one: Array, other: Array) -> tuple[Array, Array]:
    """The squared difference in units of local contrast, and how far both have strokes there."""
    evened, inked = [], []
    for grey in (one, other):
        detail = grey - cv2.blur(grey, (15, 15))
        power = cv2.blur(halved(detail * detail), (3, 3))
        sample = np.sort(power[::3, ::3], axis=None)
        bold = float(sample[-len(sample) // 50]) + 150
        evened.append(detail * cv2.resize(1 / np.sqrt(cv2.blur(power, (7, 7)) + 0.12 * bold), FINE))
        strokes = cv2.GaussianBlur(halved(cv2.Laplacian(grey, -1, ksize=3) ** 2), (5, 5), 1.3)
        inked.append(strokes / (cv2.mean(strokes[6:-6, 6:-6])[0] + 40))
    residue = cv2.GaussianBlur(halved((evened[0] - evened[1]) ** 2), (3, 3), 0.7)
    # A speck of dust is in one picture only.
    return residue, np.clip(3 * np.minimum(*inked) / (np.maximum(*inked) + 0.3), 0, 1) ** 2


def _uncovered(stains: Array, limits: DifferenceLimits) -> Array:
    """1 away from stains that are thicker than a stroke, and away from the rim."""
    stained = (stains > limits.covered).view(np.uint8)
    covers = cv2.morphologyEx(stained, cv2.MORPH_OPEN, np.ones((3, 3)))
    clear = 1 - cv2.dilate(covers, np.ones((8, 8))).astype(np.float32)
    clear[:2] = clear[-2:] = clear[:, :2] = clear[:, -2:] = 0
    return clear
