"""Following rows of slots when the camera or the board is knocked.

Cards slide along their rows in play, which looks much like a knock. So a movement is taken for
one only if it leaves the cards off their slots, or if the table around them moved too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.locate.rows import off_centre, within
from vision.pictures import Array, Picture, shrink, shrink_to_pixels
from vision.quads import Quad, extent, project
from vision.tuning import DEFAULT_TUNING, MotionLimits, Tuning, between

WORKING_SIDE = 800
_TABLE = -1
_ALIKE = 0.005  # of the scene's width


@dataclass(frozen=True)
class Landmarks:
    points: Array
    codes: Array

    @classmethod
    def of(cls, picture: Picture) -> "Landmarks":
        grey = cv2.cvtColor(shrink(_halved(picture), WORKING_SIDE), cv2.COLOR_BGR2GRAY)
        even = cv2.createCLAHE(2, (4, 3)).apply(grey)
        # Plain corners, held apart: ORB's own would all crowd onto the few boldest cards.
        corners = cv2.goodFeaturesToTrack(even, 900, 0.01, 7)
        spots = [] if corners is None else corners.reshape(-1, 2).tolist()
        found = [cv2.KeyPoint(x, y, 31, 0) for x, y in spots]
        kept, codes = cv2.ORB.create(nlevels=1, edgeThreshold=16).compute(even, found)
        points = np.array([each.pt for each in kept], np.float32).reshape(-1, 2)
        return cls(points * picture.shape[1] / grey.shape[1], codes)


def movement(
    before: Landmarks, after: Landmarks, slots: Sequence[Quad], tuning: Tuning = DEFAULT_TUNING
) -> Array | None:
    """The homography that carries the slots along, or None if too little is there to tell."""
    limits = tuning.motion
    start, end = _matched(before, after, limits)
    if len(start) < limits.least_matches:
        return None
    width, owners = extent(slots[0])[0], _owners(start, slots)
    stayed = _witnesses(
        owners[np.linalg.norm(end - start, axis=1) < limits.unmoved * width], limits
    )
    if len(stayed - {_TABLE}) >= limits.least_cards:
        return np.eye(3)
    knocks, slid = [], False
    for shift in _shifts(start, end, owners, limits.agreeing * width, limits):
        agree = np.linalg.norm(project(start, shift) - end, axis=1) < limits.agreeing * width
        moved = _witnesses(owners[agree], limits) - stayed
        cards = {slot: project(slots[slot], shift) for slot in moved - {_TABLE}}
        on_other_slots = bool(cards) and all(
            off_centre(slots[own], card) > 0.5
            and min(off_centre(slot, card) for slot in slots) < limits.on_a_slot
            for own, card in cards.items()
        )
        table_moved = _TABLE in moved and not stayed
        table_moved = table_moved and np.ptp(start[agree], 0).max() > limits.least_table * width
        if table_moved or (len(cards) >= limits.least_cards and not on_other_slots):
            if len(cards) >= 2 * limits.least_cards:
                # With cards all over, the change of perspective can be had too.
                shift = cv2.findHomography(start[agree], end[agree])[0]
            knocks.append((int(agree.sum()), shift))
        slid |= on_other_slots
    if knocks:
        # One row may have slid as well, and then it has gone further.
        nearest = min(travel(shift, slots) for _, shift in knocks)
        near = [knock for knock in knocks if travel(knock[1], slots) < nearest + limits.same_knock]
        return max(near, key=lambda knock: knock[0])[1]
    return np.eye(3) if stayed or slid else None


def in_common(before: Landmarks, after: Landmarks, tuning: Tuning = DEFAULT_TUNING) -> int:
    """How many landmarks are still there, moved alike if at all, and hardly turned."""
    start, end = _matched(before, after, tuning.motion)
    if len(start) < tuning.motion.least_matches:
        return 0
    tolerance = _ALIKE * float(np.ptp(after.points, axis=0).max())
    shift, agree = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=tolerance)
    return int(agree.sum()) if shift is not None and shift[0, 0] > abs(shift[1, 0]) else 0


def drift(
    before: Landmarks, after: Landmarks, zones: Sequence[Quad], tuning: Tuning = DEFAULT_TUNING
) -> Array | None:
    """How the whole scene has moved, or None if it isn't known again.

    What moves within one zone, or is as small as a box, is no knock.
    """
    limits = tuning.motion
    start, end = _matched(before, after, limits)
    least = limits.least_cards * limits.least_matches
    if len(start) < least:
        return None
    width = float(np.ptp(after.points, axis=0).max())
    if (np.linalg.norm(end - start, axis=1) < _ALIKE * width).sum() >= max(least, len(start) / 8):
        return np.eye(3)
    shift, won = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=_ALIKE * width)
    if shift is None or won.sum() < least or not between(np.hypot(*shift[0, :2]), limits.zoom):
        return None
    agreeing = start[won.ravel() > 0]
    moved = _witnesses(_owners(agreeing, zones), limits)
    is_knock = (_TABLE in moved or len(moved) > 1) and np.ptp(agreeing, axis=0).max() > width / 3
    return np.vstack([shift, (0, 0, 1)]) if is_knock else np.eye(3)


def travel(shift: Array, slots: Sequence[Quad]) -> float:
    """How far the slots move, at the median, in slots."""
    return float(np.median([off_centre(slot, project(slot, shift)) for slot in slots]))


def _halved(picture: Picture) -> Picture:
    """A large picture is first reduced quickly, to what a webcam's would be."""
    return shrink_to_pixels(picture, 5 * WORKING_SIDE**2)


def _matched(before: Landmarks, after: Landmarks, limits: MotionLimits) -> tuple[Array, Array]:
    if min(len(before.points), len(after.points)) < limits.least_matches:
        return before.points[:0], after.points[:0]
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(before.codes, after.codes)
    close = [match for match in matches if match.distance < limits.most_code_bits]
    return before.points[[m.queryIdx for m in close]], after.points[[m.trainIdx for m in close]]


def _owners(points: Array, slots: Sequence[Quad]) -> Array:
    owners = np.full(len(points), _TABLE)
    reaches = [abs(within(slot, points) - 0.5).max(axis=1) for slot in slots]
    for index, reach in enumerate(reaches):
        # A little past the slot, since a card's corner may stick out.
        owners[(reach < 0.6) & (reach <= np.min(reaches, axis=0))] = index
    return owners


def _witnesses(owners: Array, limits: MotionLimits) -> set[int]:
    found, counts = np.unique(owners, return_counts=True)
    return set(found[counts >= limits.least_matches].tolist())


def _shifts(
    start: Array, end: Array, owners: Array, tolerance: float, limits: MotionLimits
) -> Iterator[Array]:
    """The commonest movement on the table, and the two commonest among the cards."""
    for voters, rounds in ((owners == _TABLE, 1), (owners != _TABLE, 2)):
        for _ in range(rounds):
            if voters.sum() < limits.least_matches:
                break
            shift, won = cv2.estimateAffinePartial2D(
                start[voters], end[voters], ransacReprojThreshold=tolerance
            )
            if shift is None or not between(np.hypot(shift[0, 0], shift[0, 1]), limits.zoom):
                break
            yield np.vstack([shift, (0, 0, 1)])
            voters[voters] = won.ravel() == 0
