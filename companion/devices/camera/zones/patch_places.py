"""Where to propose the players' patches in a picture."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from companion.devices.camera.zones.marks import Marks, Patches
from vision.readings import Corners

_LEAST_DEPTH = 0.12
_GAP = 0.008


def propose_patches(rows: Marks, seats: Sequence[int]) -> Patches:
    """All that the rows leave free, in turn order clockwise from the picture's foot."""
    if rows:
        corners = np.concatenate(rows).clip(0, 1)
        (left, top), (right, foot) = corners.min(axis=0), corners.max(axis=0)
    else:
        left, right, top = 0, 1, 0.5 if len(seats) > 2 else 0
        foot = top
    # Each from the corner at which the turn order comes to it, to the opposite one.
    sides = [(1, foot, 0, 1), (0, foot, left, top), (0, 0, 1, top), (right, top, 1, foot)]
    sizes = [np.array([abs(x1 - x0), abs(y1 - y0)]) for x0, y0, x1, y1 in sides]
    room = [size.prod() if size.min() >= _LEAST_DEPTH else 0 for size in sizes]
    if not any(room):
        return {}
    seated = [0] * len(sides)
    for _ in seats:
        seated[max(range(len(sides)), key=lambda side: room[side] / (seated[side] + 1))] += 1
    patches = []
    for side, (x0, y0, x1, y1) in enumerate(sides):
        for start, end in pairwise(np.linspace(0, 1, seated[side] + 1)):
            if side % 2:
                patches.append(_box(x0, y0 + start * (y1 - y0), x1, y0 + end * (y1 - y0)))
            else:
                patches.append(_box(x0 + start * (x1 - x0), y0, x0 + end * (x1 - x0), y1))
    return dict(zip(seats, patches, strict=True))


def _box(x0: float, y0: float, x1: float, y1: float) -> Corners:
    left, top = (round(float(min(pair)) + _GAP, 3) for pair in ((x0, x1), (y0, y1)))
    right, foot = (round(float(max(pair)) - _GAP, 3) for pair in ((x0, x1), (y0, y1)))
    return (left, top), (right, top), (right, foot), (left, foot)
