"""Cutting cards out of pictures, to be learnt."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.deck import STORED_SIDE
from vision.faces import Face, face_of, opponents
from vision.neighbours import with_neighbours
from vision.outlines import find_outlines
from vision.pictures import Picture
from vision.quads import (
    Quad,
    Scene,
    area,
    as_corners,
    as_quad,
    extent,
    frame,
    grown,
    reading_order,
    shared_area,
    skew,
    upright,
)
from vision.readings import Corners

CARD_SIZE = (STORED_SIDE * 5 // 7, STORED_SIDE)

_CARD_SHAPES = (0.6, 0.735)  # width to height of playing cards; a photo is 0.56 or 0.75


def cut_out(picture: Picture, corners: ArrayLike) -> Picture:
    """The card with these corners, flat and edge to edge, with the first corner at top left."""
    return Scene(picture).cut(as_quad(corners), CARD_SIZE, cv2.INTER_CUBIC)


def find_cards(picture: Picture) -> list[Corners]:
    """The cards laid out in a picture, known or not, in reading order and taken as head up."""
    cards = with_neighbours(Scene(picture), outlined_cards(picture))
    return [as_corners(cards[index]) for index in reading_order(cards)]


def outlined_cards(picture: Picture) -> list[Quad]:
    """The printed outlines of about one size that together cover most."""
    scene = Scene(picture)
    found = (upright(quad) for quad in find_outlines(picture, 1_500_000, 0.001, shadows=True))
    outlines = [quad for quad in found if 0.5 < _shape(quad) < 0.95 and is_printed(scene, quad)]
    if not outlines:
        return []
    # Of a card's several outlines, the squarest is least likely to have caught something else.
    outlines.sort(key=lambda quad: skew(quad) - 0.1 * np.log(area(quad)))
    sizes = np.log([area(quad) for quad in outlines])
    groups = (
        _apart([outlines[index] for index in np.flatnonzero(np.abs(sizes - size) < 0.42)])
        for size in np.unique(sizes.round(1))
    )
    # The root favours many cards over the one mat that they lie on.
    return max(groups, key=lambda group: sum(area(quad) ** 0.75 for quad in group))


def trim(picture: Picture) -> Picture:
    """The card in a picture of one card, without the table round it if there is much of that."""
    whole = frame((picture.shape[1], picture.shape[0]))
    card_shaped = _CARD_SHAPES[0] < _shape(whole) < _CARD_SHAPES[1]
    scene, middle = Scene(picture), whole.mean(axis=0).tolist()

    def wanted(quad: Quad) -> bool:
        return area(quad) < 0.85 * area(whole) and cv2.pointPolygonTest(quad, middle, False) > 0

    for outline in find_outlines(picture, 250_000, 0.025, wanted):
        card = upright(outline)
        if not (0.55 < _shape(card) < 0.88 and is_printed(scene, card)):
            continue
        # A panel on a tightly cut card can look like a card too, but has print round it.
        in_a_photo = not card_shaped and (area(card) < 0.6 * area(whole) or not _is_square(card))
        if in_a_photo or _is_plain_round(picture, card):
            return cut_out(picture, card)
    return picture


def is_printed(scene: Scene, card: Quad) -> bool:
    return bool(np.std(Face(scene, face_of(card)).strokes[12:-12, 12:-12]) > 0.012)


def _shape(quad: Quad) -> float:
    return min(extent(quad)) / max(extent(quad))


def _is_square(quad: Quad) -> bool:
    """Whether its sides run along the picture's, to about three degrees."""
    edges = np.abs(np.roll(quad, 1, axis=0) - quad)
    return bool((edges.min(axis=1) < 0.05 * edges.max(axis=1)).all())


def _is_plain_round(picture: Picture, card: Quad) -> bool:
    scale = 160 / max(picture.shape)
    colours = opponents(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    outside = np.ones(colours.shape[:2], np.uint8)
    cv2.fillConvexPoly(outside, (grown(card, 0.06) * scale).astype(np.int32), [0])
    edges = np.abs(colours - cv2.blur(colours, (5, 5))).max(axis=2)[outside > 0] > 0.1
    return bool(edges.size > 0.15 * outside.size and edges.mean() < 0.01)


def _apart(quads: list[Quad]) -> list[Quad]:
    kept: list[Quad] = []
    for quad in quads:
        if all(shared_area(quad, other) < 0.2 * area(quad) for other in kept):
            kept.append(quad)
    return kept
