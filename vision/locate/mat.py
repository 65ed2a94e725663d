"""The printed mat: where its slots and markers lie, and finding it in a picture.

Mats that people have printed must go on working, so these measures and ids can never change.
Lengths are millimetres, from the right-hand end of the line between the two rows.
"""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from vision.locate.empty_slots import BareTable, Surface
from vision.pictures import Array, Picture, shrink
from vision.quads import Quad, Scene, as_corners, as_quad, project
from vision.readings import Reading, Seen
from vision.tuning import DEFAULT_TUNING, Tuning

SLOT = (76.0, 102.0)
BAND = 20.0
"""The depth of the strip outside each row, which holds its markers."""
MARKER = 15.0
COUNTS = range(2, 9)

_MARKER_INSET = 6.0
_WORKING_SIDE = 1600
_LEAST_A_ROW = 2
# Sheets that are glued by hand are this far out, in markers.
_SLACK = 0.3


def row_outline(row: int, count: int) -> Quad:
    return _rectangle(-count * SLOT[0], (row - 1) * SLOT[1], count * SLOT[0], SLOT[1])


def markers(row: int, count: int) -> dict[int, Quad]:
    """A marker for each slot, by id. The id tells the row and its length too."""
    first = (row * len(COUNTS) + COUNTS.index(count)) * COUNTS[-1]
    top = (SLOT[1] if row else -SLOT[1] - BAND) + (BAND - MARKER) / 2
    return {
        first + slot: _rectangle((slot - count) * SLOT[0] + _MARKER_INSET, top, MARKER, MARKER)
        for slot in range(count)
    }


def marker_cells(marker: int) -> Array:
    """Its six by six cells, true where black."""
    return np.asarray(_dictionary().generateImageMarker(marker, 6) == 0)


def find_mat(picture: Picture, counts: Sequence[int]) -> list[Quad] | None:
    """The rows of a mat with so many slots in each, if two markers of each row are in view."""
    if len(counts) != 2 or not set(counts) <= set(COUNTS):
        return None
    rows = [markers(row, count) for row, count in enumerate(counts)]
    printed = rows[0] | rows[1]
    seen = [(marker, quad) for marker, quad in _markers_in(picture) if marker in printed]
    if len(seen) < 2 * _LEAST_A_ROW:
        return None
    on_mat = np.concatenate([printed[marker] for marker, _ in seen])
    in_picture = np.concatenate([quad for _, quad in seen])
    side = float(np.median([cv2.arcLength(quad, closed=True) for _, quad in seen])) / 4
    view, fits = cv2.findHomography(on_mat, in_picture, cv2.RANSAC, _SLACK * side)
    if view is None:
        return None
    agreed = {
        marker for (marker, _), fit in zip(seen, fits.reshape(-1, 4), strict=True) if fit.all()
    }
    # A few markers fit some view even when the sheets lie apart, or in the wrong order.
    if len(seen) - len(agreed) > 1 or any(len(agreed & set(row)) < _LEAST_A_ROW for row in rows):
        return None
    return [as_quad(project(row_outline(row, count), view)) for row, count in enumerate(counts)]


def with_empty_slots(
    picture: Picture,
    rows: Sequence[Quad],
    slots: Sequence[Quad],
    readings: Sequence[Reading],
    tuning: Tuning = DEFAULT_TUNING,
) -> list[Reading]:
    """The recogniser doubts an empty slot that is unlike the table, as the mat's own are."""
    table = BareTable(Scene(picture), slots, slots, [_bare_mat(picture, rows)], tuning.slots)
    unknown = [reading.seen is Seen.UNSURE and not reading.matched for reading in readings]
    return [
        Reading(Seen.EMPTY, as_corners(slot))
        if ask and table.surface(slot) is Surface.BARE
        else was
        for slot, was, ask in zip(slots, readings, unknown, strict=True)
    ]


def _bare_mat(picture: Picture, rows: Sequence[Quad]) -> Picture:
    """What an empty slot looks like in this light: the colour of the line between the rows."""
    line = np.linspace(rows[0][3], rows[0][2], 200).round().astype(int)
    x, y = line.clip(0, np.subtract(picture.shape[1::-1], 1)).T
    # An arm and a shadow may both cross it, so its tint and its brightness are voted on apart.
    brightness = picture[y, x].mean(axis=1, keepdims=True) + 1
    colour = np.median(picture[y, x] / brightness, axis=0) * np.median(brightness)
    return np.full((1, 1, 3), colour.clip(0, 255), np.uint8)


def _markers_in(picture: Picture) -> list[tuple[int, Quad]]:
    grey = cv2.cvtColor(shrink(picture, _WORKING_SIDE), cv2.COLOR_BGR2GRAY)
    corners, ids, _ = cv2.aruco.ArucoDetector(_dictionary()).detectMarkers(grey)
    if ids is None:
        return []
    scale = picture.shape[1] / grey.shape[1]
    return [
        (int(marker), np.asarray(quad, np.float32).reshape(4, 2) * scale)
        for marker, quad in zip(np.ravel(ids), corners, strict=True)
    ]


@cache
def _dictionary() -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_250)


def _rectangle(left: float, top: float, width: float, height: float) -> Quad:
    right, bottom = left + width, top + height
    return as_quad([(left, top), (right, top), (right, bottom), (left, bottom)])
