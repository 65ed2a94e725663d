"""Telling another title over the same art from something that lies on the card.

A line of print is long and busy, in the colours that were there before. Cubes and fingers are
plain, glare is brighter, and another card reaches in over the edge.
"""

import cv2
import numpy as np

from vision.locate.faces import SIZE, Face, opponents
from vision.match.fitting import Fit
from vision.pictures import Array
from vision.tuning import TitleLimits

_BOW = 3  # a face's pixels by which print may lie off, on a bowed card


def long_clashes(fit: Fit, limits: TitleLimits) -> list[Array]:
    """A mask for each stretch of other strokes that has the shape of a word or a line."""
    words = cv2.morphologyEx(fit.clashes.view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 5)))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(words)
    return [
        cv2.resize((labels == label).view(np.uint8), SIZE, interpolation=cv2.INTER_NEAREST) > 0
        for label, (_, _, width, height, _) in enumerate((2 * stats).tolist())
        if label and width >= max(limits.word, 0.9 * height) and height >= limits.least_height
    ]


def is_other_print(known: Face, seen: Face, clash: Array, limits: TitleLimits) -> bool:
    change = opponents(seen.picture) - opponents(known.picture)
    around = (cv2.dilate(clash.view(np.uint8), np.ones((11, 11))) > 0) & ~clash
    lighter, *tints = change[clash].mean(axis=0) - np.median(change[around], axis=0)
    _, _, width, height = cv2.boundingRect(clash.view(np.uint8))
    plain = _plain_share(known, seen, clash)
    same_colours = abs(lighter) + np.abs(tints).max() < limits.same_colour
    line = width >= max(limits.line, 2 * height)
    in_long = limits.plain_in_long_word if same_colours else limits.plain_in_recoloured_long_word
    like_print = (
        (line and plain < limits.plain_in_line)
        or (width >= limits.long_word and plain < in_long)
        or (same_colours and plain < limits.plain_in_word)
    )
    return bool(
        like_print
        and abs(lighter) < limits.other_colour
        and _overlapped(change, limits)[clash].mean() < limits.most_overlapped
        and _likeness_nearby(known, seen, clash) < limits.same_print
    )


def _plain_share(known: Face, seen: Face, clash: Array) -> float:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
    greys = (cv2.GaussianBlur(opponents(f.picture)[..., 0], (3, 3), 0.8) for f in (known, seen))
    was, now = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, disc) for grey in greys)
    contrast = np.percentile(now[::3, ::3], 75) / (np.percentile(was[::3, ::3], 75) + 1e-6)
    return float((now[clash] < 0.2 * contrast).mean())


def _overlapped(change: Array, limits: TitleLimits) -> Array:
    """True in wide patches of another colour that touch the edge."""
    stain = np.abs(cv2.blur(change, (7, 7)) - np.median(change[::4, ::4], axis=(0, 1)))
    stained = (stain * (1, 1.5, 1.5)).max(axis=2) > limits.other_colour
    wide = cv2.morphologyEx(stained.view(np.uint8), cv2.MORPH_OPEN, np.ones((9, 9)))
    labels = cv2.connectedComponents(wide)[1]
    edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    return np.asarray(cv2.dilate(np.isin(labels, edge[edge > 0]).view(np.uint8), np.ones((7, 7))))


def _likeness_nearby(known: Face, seen: Face, clash: Array) -> float:
    x, y, width, height = cv2.boundingRect(clash.view(np.uint8))
    enrolled = known.reliefs[0][y : y + height, x : x + width]
    around = np.pad(seen.reliefs[0], _BOW)[y : y + height + 2 * _BOW, x : x + width + 2 * _BOW]
    return float(cv2.matchTemplate(around, enrolled, cv2.TM_CCOEFF_NORMED).max())
