"""A title too faint for the network to find. Cut out closely, it can still be partly read."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.lettering.lines import Line, part_of, read_box
from vision.lettering.model import Model
from vision.quads import Quad, Scene

_HEAD, _HEAD_SHARE = (480, 100), 0.15
# In that cut's pixels: from a title's middle to the ground above and below it, a short word, the
# widest space, and the card's border.
_CLEARANCE, _WORD, _SPACE, _BORDER = 12, 80, 20, 22
_NOISE = 4


def read_faint_title(model: Model, scene: Scene, card: Quad) -> Iterator[Line]:
    left, right, middle = _place(scene, card)
    # Once closely, and once with room for any letters that were too faint to show.
    for start, end, half in ((left, right, 0.03), (_BORDER / _HEAD[0], right + 0.08, 0.025)):
        yield read_box(model, scene, part_of(card, start, middle - half, end, middle + half))


def _place(scene: Scene, card: Quad) -> tuple[float, float, float]:
    """Print is a band of upright strokes, with fewer both above and below it."""
    head = scene.cut(part_of(card, 0, 0, 1, _HEAD_SHARE), _HEAD, cv2.INTER_CUBIC)
    grey = cv2.GaussianBlur(cv2.cvtColor(head, cv2.COLOR_BGR2GRAY).astype(np.float32), (0, 0), 1)
    strokes = cv2.GaussianBlur(np.abs(cv2.Sobel(grey, -1, 1, 0)), (0, 0), 3)
    words = np.log(_NOISE + cv2.blur(strokes, (_WORD, 1)))
    band = words - np.maximum(*(np.roll(words, by, axis=0) for by in (_CLEARANCE, -_CLEARANCE)))
    x_from = _BORDER + _WORD // 2 + 8
    # A title begins in the left half; costs and numbers are on the right.
    inside = band[_CLEARANCE : -2 * _CLEARANCE, x_from : _HEAD[0] // 2]
    y, x = np.add(np.unravel_index(inside.argmax(), inside.shape), (_CLEARANCE, x_from))
    along = cv2.blur(strokes[y - 4 : y + 5].mean(axis=0, keepdims=True), (_SPACE, 1))[0]
    ground = np.percentile(along[_BORDER:-_BORDER], 25)
    inked = along > ground + 0.3 * (np.median(along[x - _WORD // 2 : x + _WORD // 2]) - ground)
    left = right = x
    while left > _BORDER and inked[left - _SPACE : left].any():
        left -= 1
    while right < _HEAD[0] - 3 * _BORDER and inked[right : right + _SPACE].any():
        right += 1
    return left / _HEAD[0], (right + _SPACE / 3) / _HEAD[0], _HEAD_SHARE * (y + 0.5) / _HEAD[1]
