"""The rows in the middle of a table, and a patch for each player along its two long sides."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from companion.virtual.frames.conditions import CLEAN, Conditions
from companion.virtual.frames.optics import Array, Size, project
from companion.virtual.frames.patches import PATCH, Patch
from companion.virtual.frames.props import bare_table, reach_in
from companion.virtual.frames.scene import Bump, Scene
from companion.virtual.people import Heap

_MIDDLE, _EDGE = 240, 8
_PIXELS_A_MILLIMETRE = 2.4


class WholeTable(Scene):
    """Without a `size`, the picture is just large enough for cards to be read."""

    def __init__(
        self,
        art: Callable[[str], Array],
        seats: int,
        conditions: Conditions = CLEAN,
        size: Size | None = None,
    ) -> None:
        across, pitch = math.ceil(seats / 2), PATCH[0] + _EDGE
        self._table = (across * pitch + _EDGE, 2 * (PATCH[1] + _EDGE) + _MIDDLE)
        width, height = (8 * round(side * _PIXELS_A_MILLIMETRE / 8) for side in self._table)
        super().__init__(art, conditions, size or (width, height))
        near = (
            complex((n - (across - 1) / 2) * pitch, (_MIDDLE + PATCH[1]) / 2) for n in range(across)
        )
        places = [(place * side, 90 - 90 * side) for place in near for side in (1, -1)]
        self.patches = [Patch(place, facing, conditions) for place, facing in places[:seats]]
        self._window = lru_cache(maxsize=seats)(self._set_window)

    def draw_patch(
        self,
        seat: int,
        heaps: Sequence[Heap],
        *,
        hand: tuple[float, float] | None = None,
        bump: Bump = (0, 0, 0),
        flicker: float = 1,
        take: int = 0,
    ) -> tuple[Array, Array]:
        """Only the part of the picture round one patch, and the patch's corners in that.

        `hand` is where a palm lies, from the patch's middle.
        """
        patch, (view, corner, table) = self.patches[seat], self._window(seat, bump)
        picture = table.copy()
        patch.draw(picture, view, self._art, heaps)
        if hand:
            palm = (patch.centre.real + hand[0], patch.centre.imag + hand[1])
            reach_in(picture, view, palm, Random(take))
        return self._light.expose(picture, flicker, take, corner), project(view, patch.corners)

    def _set_window(self, seat: int, bump: Bump) -> tuple[Array, Size, Array]:
        view = self._view(self._table, bump)
        corners = project(view, self.patches[seat].corners)
        left, top, *size = cv2.boundingRect(corners.clip(0, np.array(self._size, np.float32) - 1))
        view = np.array([(1, 0, -left), (0, 1, -top), (0, 0, 1)]) @ view
        return view, (left, top), bare_table(view, (size[0], size[1]), self._conditions)

    def _area(self, across: int, down: int) -> tuple[float, float]:
        return self._table
