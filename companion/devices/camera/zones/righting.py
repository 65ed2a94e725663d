"""Noticing that the pictures come on their side, upside down or mirrored."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.devices.camera.sources.shots import Shot
from companion.devices.camera.zones.marks import Marks, carried
from vision.locate.mat import find_mat
from vision.locate.rows import off_centre, slots_of
from vision.match.recogniser import Recogniser
from vision.pictures import Picture, shrink
from vision.quads import Quad, as_quad
from vision.track.knocks import WORKING_SIDE, Landmarks, in_common
from vision.track.views import VIEWS, View

WITNESSES = 2
"""So many known cards show which way is up."""
IN_ITS_SLOT = 0.3
"""A card is no further off its slot's centre than this."""

_SAME_SCENE = 0.2  # share of its landmarks
_LEAST_IN_COMMON = 60
_WINNING_RATIO = 3


def view_as_before(before: Landmarks, now: Landmarks, shot: Shot) -> View | None:
    """The view in which the scene is the one that was seen before. This needs no known card."""
    kept = in_common(before, now)
    if kept >= max(_LEAST_IN_COMMON, _SAME_SCENE * len(before.points)):
        return shot.view
    if len(before.points) < _LEAST_IN_COMMON:
        return None
    small = shrink(shot.as_it_came, WORKING_SIDE)
    shared = {
        view: kept if view == shot.view else in_common(before, Landmarks.of(view.of(small)))
        for view in VIEWS
    }
    second, best = sorted(shared, key=shared.__getitem__)[-2:]
    return best if shared[best] >= max(_LEAST_IN_COMMON, _WINNING_RATIO * shared[second]) else None


def view_by_print(
    shot: Shot, marks: Marks, counts: Sequence[int], recogniser: Recogniser
) -> tuple[View, Marks] | None:
    """The view that the mat or known cards call for, and the marks in it."""
    for view in (shot.view, shot.view.in_a_mirror()):
        picture = view.of(shot.as_it_came)
        if cards := find_mat(picture, counts) or _known_cards(picture, recogniser):
            break
    else:
        return None
    across, down = np.sum([_along(card) for card in cards], axis=0)
    upright = view.turned(-round(float(np.arctan2(down, across)) / (np.pi / 2)))
    size = np.array(picture.shape[1::-1])

    def fitting(choice: tuple[View, Marks]) -> int:
        rows = (as_quad(choice[0].carry(row, view) * size) for row in choice[1])
        slots = [slot for row, n in zip(rows, counts, strict=False) for slot in slots_of(row, n)]
        sitting = sum(
            any(off_centre(s, card) < IN_ITS_SLOT and lies_head_up(card, s) for s in slots)
            for card in cards
        )
        return sitting if sitting >= WITNESSES else 0

    # Either the rows were marked on the picture as it comes now, or it has turned since.
    choices = [(upright.turned(quarters), marks) for quarters in range(4)]
    return max([(upright, carried(marks, shot.view, upright)), *choices], key=fitting)


def lies_head_up(card: Quad, slot: Quad) -> bool:
    return bool(_along(card) @ _along(slot) > 0.7)


def _known_cards(picture: Picture, recogniser: Recogniser) -> list[Quad]:
    if len(recogniser.deck.ids()) < WITNESSES:
        return []
    found = (as_quad(reading.corners) for reading in recogniser.read_photo(picture).cards)
    # A card that was read in a mirror has its corners the other way round.
    cards = [card for card in found if cv2.contourArea(card, oriented=True) > 0]
    return cards if len(cards) >= WITNESSES else []


def _along(quad: Quad) -> Quad:
    return np.asarray((quad[1] - quad[0]) / np.linalg.norm(quad[1] - quad[0]))
