"""The second look at print: is there a word or a line that the enrolled card doesn't have?

Fitting goes by the whole card, and forgives a fifth of it. This looks at fine strokes only. A
word is a row of upright ones, which a cube, a finger or the edge of a sleeve is not.
"""

import cv2
import numpy as np

from vision.locate.faces import SIZE, halved
from vision.match.compare.overlay import Overlay
from vision.tuning import TitleLimits

_RIM = 4


def other_print(overlay: Overlay, limits: TitleLimits) -> float:
    """The largest share of any word-sized strip that has strokes of its own."""
    # Two words can have their stems in the same places, so bars and bows count too.
    slopes = [
        cv2.merge([cv2.Sobel(grey, -1, *way, scale=0.25) for way in ((1, 0), (0, 1))])
        for grey in map(halved, overlay.greys)
    ]
    # Glare and shadow have slopes too, but long ones.
    known, seen = (each - cv2.blur(each, (9, 3)) for each in slopes)
    was, now, both = (
        cv2.blur(each[..., 0] + each[..., 1], (5, 5)) + 1e-3
        for each in (known * known, seen * seen, known * seen)
    )
    likeness, visible = both / np.sqrt(was * now), cv2.resize(overlay.seen.visible, SIZE)
    some = np.s_[_RIM:-_RIM:3, _RIM:-_RIM:3]
    shown = visible[some] > 0.5
    bold = float(np.sort(was[some][shown])[-1 - int(shown.sum()) // 10])
    printed = shown & (was[some] > bold / 2)
    # The poorer the picture, the less alike true strokes are. Glare lowers their contrast.
    usual = float(np.median(likeness[some][printed]))
    overall = np.median(now[some][printed] / was[some][printed])
    gain = np.minimum(cv2.blur(now, (31, 31)) / cv2.blur(was, (31, 31)), overall)
    faint = limits.faintest * bold
    inked = np.sqrt(now / (now + faint * gain + 1.5) * was / (was + faint))
    # A word has strokes all along. Between a cube's edges there are none.
    steep = np.abs(slopes[1][..., 0])
    even = cv2.blur(steep, (3, 3)) / (0.3 * cv2.dilate(steep, np.ones((7, 11))) + 1e-3)
    unlike = np.clip((usual - limits.less_alike - likeness) / 0.35, 0, 1)
    other = unlike * inked * np.minimum(even, 1) * visible
    other[:_RIM] = other[-_RIM:] = other[:, :_RIM] = other[:, -_RIM:] = 0
    return float(cv2.blur(other, limits.word, borderType=cv2.BORDER_CONSTANT).max())
