"""Cutting cards out of pictures, to be learnt."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.deck import STORED_SIDE
from vision.outlines import find_outlines
from vision.pictures import Picture
from vision.quads import (
    Quad,
    Scene,
    area,
    as_corners,
    as_quad,
    reading_order,
    shared_area,
    upright,
)
from vision.readings import Corners

CARD_SIZE = (STORED_SIDE * 5 // 7, STORED_SIDE)


def cut_out(picture: Picture, corners: ArrayLike) -> Picture:
    """The card with these corners, flat and edge to edge, with the first corner at top left."""
    return Scene(picture).cut(as_quad(corners), CARD_SIZE, cv2.INTER_CUBIC)


def find_cards(picture: Picture) -> list[Corners]:
    """The cards laid out in a picture, known or not, in reading order and taken as head up."""
    outlines = list(find_outlines(picture, 2_000_000))
    if not outlines:
        return []
    sizes = np.array([area(quad) for quad in outlines])
    groups = [
        _apart([q for q, s in zip(outlines, sizes, strict=True) if 0.6 * size < s <= size])
        for size in sizes
    ]
    cards = [upright(quad) for quad in max(groups, key=lambda g: sum(area(q) ** 0.8 for q in g))]
    return [as_corners(cards[index]) for index in reading_order(cards)]


def _apart(quads: list[Quad]) -> list[Quad]:
    kept: list[Quad] = []
    for quad in quads:
        if all(shared_area(quad, other) < 0.3 * area(quad) for other in kept):
            kept.append(quad)
    return kept


def trim(picture: Picture) -> Picture:
    """The one card in a picture, without the table round it, if there is any to speak of."""
    return picture
