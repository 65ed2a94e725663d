"""What is wrong with a picture of cards, as far as a person can mend it."""

from collections.abc import Sequence
from enum import Enum, auto

import cv2
import numpy as np

from vision.locate.faces import Face
from vision.pictures import Picture, shrink
from vision.quads import Quad, Scene, extent
from vision.readings import MIN_CARD_WIDTH

_CARD = (200, 280)
_DARK = 60  # the level of the brightest parts
_BLURRED = 0.77  # the share of their steepness that edges keep when blurred on purpose
_BURNT_OUT, _HALO = 215, 140
_GLARE_SHARE = 0.01
_BURNT_SHARE = 0.4


class Fault(Enum):
    DARK = auto()
    BLURRED = auto()
    GLARE = auto()
    SMALL = auto()
    BRIGHT = auto()
    GREY = auto()


def faults(picture: Picture, cards: Sequence[Quad]) -> list[Fault]:
    """With no cards to go by, only darkness and a lack of colour can be told."""
    scene = Scene(picture)
    cuts = [scene.cut(card, _CARD) for card in cards]
    if np.percentile(cuts or shrink(picture, 200), 97) < _DARK:
        return [Fault.DARK]
    if not cards:
        return [Fault.GREY] if is_grey(picture) else []
    small = np.median([extent(card)[0] for card in cards]) < MIN_CARD_WIDTH
    bright = np.median([Face(scene, card).burnt for card in cards]) > _BURNT_SHARE
    found = {
        Fault.GREY: is_grey(picture),
        Fault.BRIGHT: bright,
        Fault.SMALL: small,
        Fault.BLURRED: not small and np.median([_softness(cut) for cut in cuts]) > _BLURRED,
        Fault.GLARE: not bright and any(_has_glare(cut) for cut in cuts),
    }
    return [fault for fault, there in found.items() if there]


def is_grey(picture: Picture) -> bool:
    every = max(1, max(picture.shape) // 48)
    return bool(np.ptp(picture[::every, ::every], axis=2).max() <= 2)


def _softness(card: Picture) -> float:
    def steepness(grey: Picture) -> float:
        dx, dy = (cv2.Sobel(grey, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
        return float(np.percentile(cv2.magnitude(dx, dy), 98)) + 1

    grey = cv2.cvtColor(card, cv2.COLOR_BGR2GRAY)
    return steepness(cv2.GaussianBlur(grey, (0, 0), 1.2)) / steepness(grey)


def _has_glare(card: Picture) -> bool:
    """White print ends at a sharp edge, and glare fades: only a patch with a halo counts."""
    least = card.min(axis=2)
    white = cv2.morphologyEx(
        (least >= _BURNT_OUT).astype(np.uint8), cv2.MORPH_OPEN, np.ones((13, 13))
    )
    count, patches, facts, _ = cv2.connectedComponentsWithStats(white)
    for index in range(1, count):
        if facts[index, cv2.CC_STAT_AREA] > _GLARE_SHARE * least.size:
            halo = cv2.dilate((patches == index).astype(np.uint8), np.ones((13, 13))) > 0
            if np.percentile(least[halo], 3) > _HALO:
                return True
    return False
