"""Which issue numbers a person could read in a synthetic picture."""

import cv2
import numpy as np

from companion.games.bagged_boarded.printing.covers import HEIGHT, NUMBER_BOX, WIDTH
from companion.virtual.frames import Frame
from companion.virtual.frames.optics import Array, project, rectangle

_DIGIT = 28 / HEIGHT
_LEAST_DIGIT_PIXELS = 8
_MOST_GLARE = 0.6 * 255


def legible_slots(frame: Frame) -> list[list[bool]]:
    """Whether the issue number is 8 pixels tall, uncovered, and under less than 60% glare."""
    return [[card is not None and _legible(frame, card) for card in row] for row in frame.cards]


def _legible(frame: Frame, card: Array) -> bool:
    left, top, right, bottom = NUMBER_BOX
    whole = rectangle((WIDTH / 2, HEIGHT / 2), WIDTH, HEIGHT)
    box = rectangle(((left + right) / 2, (top + bottom) / 2), right - left, bottom - top)
    number = project(cv2.getPerspectiveTransform(whole, card), box)
    if (number < 0).any() or (number >= frame.picture.shape[1::-1]).any():
        return False
    x, y = number.mean(axis=0).astype(int)
    return bool(
        np.linalg.norm(card[3] - card[0]) * _DIGIT >= _LEAST_DIGIT_PIXELS
        and frame.glare[y, x] < _MOST_GLARE
        and not any(cv2.intersectConvexConvex(number, over)[0] > 0 for over in frame.in_the_way)
    )
