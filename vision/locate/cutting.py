"""Cutting cards out of pictures, to be learnt."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.deck.store import STORED_SIDE
from vision.locate.faces import Face, face_of, opponents
from vision.locate.neighbours import with_neighbours
from vision.locate.outlines import find_outlines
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
from vision.tuning import DEFAULT_TUNING, CuttingLimits, Tuning, between

CARD_SIZE = (STORED_SIDE * 5 // 7, STORED_SIDE)


def cut_out(picture: Picture, corners: ArrayLike) -> Picture:
    """The card with these corners, flat and edge to edge, with the first corner at top left."""
    return Scene(picture).cut(as_quad(corners), CARD_SIZE, cv2.INTER_CUBIC)


def find_cards(picture: Picture, tuning: Tuning = DEFAULT_TUNING) -> list[Corners]:
    """The cards laid out in a picture, known or not, in reading order and taken as head up."""
    cards = with_neighbours(Scene(picture), outlined_cards(picture, tuning), tuning.cutting)
    return [as_corners(cards[index]) for index in reading_order(cards)]


def outlined_cards(picture: Picture, tuning: Tuning = DEFAULT_TUNING) -> list[Quad]:
    """The printed outlines of about one size that together cover most."""
    scene, limits = Scene(picture), tuning.cutting
    small = replace(tuning.outlines, least_area=limits.least_area)
    found = map(upright, find_outlines(picture, small, pixels=1_500_000, shadows=True))
    shaped = (quad for quad in found if between(_shape(quad), limits.spread_shape))
    outlines = [quad for quad in shaped if is_printed(scene, quad, tuning)]
    if not outlines:
        return []
    # Of a card's several outlines, the squarest is least likely to have caught something else.
    outlines.sort(key=lambda quad: skew(quad) - 0.1 * np.log(area(quad)))
    sizes = np.log([area(quad) for quad in outlines])
    alike = (np.abs(sizes - size) < limits.most_size_gap for size in np.unique(sizes.round(1)))
    groups = (_apart(compress(outlines, each), limits.most_overlap) for each in alike)
    # The root favours many cards over the one mat that they lie on.
    return max(groups, key=lambda group: sum(area(quad) ** 0.75 for quad in group))


def trim(picture: Picture, tuning: Tuning = DEFAULT_TUNING) -> Picture:
    """The card in a picture of one card, without the table round it if there is much of that."""
    scene, limits = Scene(picture), tuning.cutting
    whole, (least, most) = frame(scene.size), limits.lone_area
    close_cut, middle = between(_shape(whole), limits.close_cut_shape), whole.mean(axis=0).tolist()

    def wanted(quad: Quad) -> bool:
        return area(quad) < most * area(whole) and cv2.pointPolygonTest(quad, middle, False) > 0

    large = replace(tuning.outlines, least_area=least)
    for card in map(upright, find_outlines(picture, large, wanted, pixels=250_000)):
        if not (between(_shape(card), limits.lone_shape) and is_printed(scene, card, tuning)):
            continue
        # A panel on a tightly cut card can look like a card too, but has print round it.
        like_a_panel = area(card) >= limits.least_panel_area * area(whole) and _is_level(card)
        if not (close_cut or like_a_panel) or _is_plain_round(picture, card, limits):
            return cut_out(picture, card)
    return picture


def is_printed(scene: Scene, card: Quad, tuning: Tuning) -> bool:
    strokes = Face(scene, face_of(card)).strokes[12:-12, 12:-12]
    return bool(np.std(strokes) > tuning.outlines.least_print)


def _shape(quad: Quad) -> float:
    return min(extent(quad)) / max(extent(quad))


def _is_level(quad: Quad) -> bool:
    """Whether its sides run along the picture's, to about three degrees."""
    edges = np.abs(np.roll(quad, 1, axis=0) - quad)
    return bool((edges.min(axis=1) < 0.05 * edges.max(axis=1)).all())


def _is_plain_round(picture: Picture, card: Quad, limits: CuttingLimits) -> bool:
    scale = 160 / max(picture.shape)
    colours = opponents(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    outside = np.ones(colours.shape[:2], np.uint8)
    cv2.fillConvexPoly(outside, (grown(card, 0.06) * scale).astype(np.int32), [0])
    edges = np.abs(colours - cv2.blur(colours, (5, 5))).max(axis=2)[outside > 0] > 0.1
    return bool(edges.size > 0.15 * outside.size and edges.mean() < limits.most_table_edges)


def _apart(quads: Iterable[Quad], most_overlap: float) -> list[Quad]:
    kept: list[Quad] = []
    for quad in quads:
        if all(shared_area(quad, other) < most_overlap * area(quad) for other in kept):
            kept.append(quad)
    return kept
