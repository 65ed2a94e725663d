"""Rows of cards under a camera."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from companion.engine.game import Rows
from companion.virtual.frames.conditions import CLEAN, Conditions
from companion.virtual.frames.optics import Array, Light, Size, look_at, project, rectangle
from companion.virtual.frames.patches import Patch
from companion.virtual.frames.props import CARD, bare_table, lay_card, lay_cube, reach_in
from companion.virtual.people import Patches

PITCH = (76.0, 102.0)
"""From one slot to the next, and one row to the next, in millimetres."""

Bump = tuple[float, float, float]
"""How far the camera was knocked: pixels right, pixels down, degrees."""


@dataclass(frozen=True)
class Frame:
    """A picture and the truth about it. Corners run clockwise from the top left."""

    picture: Array
    rows: tuple[Array, ...]
    """The corners of each whole row, as a person would mark them."""
    slots: tuple[tuple[Array, ...], ...]
    cards: tuple[tuple[Array | None, ...], ...]
    glare: Array
    in_the_way: Sequence[Array]
    """The outlines of the hand and the cubes."""
    patches: tuple[Array, ...] = ()
    """The corners of each player's patch."""


class Scene:
    """One table, camera and lamp. A card lies the same way for as long as it keeps its slot."""

    def __init__(
        self,
        art: Callable[[str], Array],
        conditions: Conditions = CLEAN,
        size: Size = (1920, 1080),
    ) -> None:
        self._art, self._conditions, self._size = art, conditions, size
        self._light = Light(size, conditions)
        self.patches: list[Patch] = []
        self._stage = lru_cache(maxsize=1)(self._set_stage)

    def draw(
        self,
        rows: Rows,
        patches: Patches = (),
        *,
        hand: tuple[int, int] | None = None,
        bump: Bump = (0, 0, 0),
        flicker: float = 1,
        cubes: int = 0,
        take: int = 0,
    ) -> Frame:
        """`hand` is the row and slot under a palm. Another `cubes` lays the cubes anew, and
        another `take` has other noise and another hand."""
        widest = max(map(len, rows))
        view, table = self._stage(widest, len(rows), bump)
        picture = table.copy()
        places = [
            [
                ((slot - (widest - 1) / 2) * PITCH[0], (row - (len(rows) - 1) / 2) * PITCH[1])
                for slot in range(len(cards))
            ]
            for row, cards in enumerate(rows)
        ]
        cards = tuple(
            tuple(self._lay(picture, view, *slot) for slot in zip(*row, strict=True))
            for row in zip(rows, places, strict=True)
        )
        for patch, heaps in zip(self.patches, patches, strict=False):
            patch.draw(picture, view, self._art, heaps)
        covers = [
            outline
            for row in places
            for place in row
            for outline in self._lay_cubes(picture, view, place, cubes)
        ]
        if hand:
            rng = Random(f"hand {self._conditions.seed} {take}")
            covers += reach_in(picture, view, places[hand[0]][hand[1]], rng)
        slots = tuple(tuple(project(view, rectangle(at, *PITCH)) for at in row) for row in places)
        return Frame(
            picture=self._light.expose(picture, flicker, take),
            rows=tuple(np.array([r[0][0], r[-1][1], r[-1][2], r[0][3]]) for r in slots),
            slots=slots,
            cards=cards,
            glare=self._light.glare,
            in_the_way=covers,
            patches=tuple(project(view, patch.corners) for patch in self.patches),
        )

    def _set_stage(self, across: int, down: int, bump: Bump) -> tuple[Array, Array]:
        view = self._view(self._area(across, down), bump)
        return view, bare_table(view, self._size, self._conditions)

    def _area(self, across: int, down: int) -> tuple[float, float]:
        return across * PITCH[0] + 24, down * PITCH[1] + 20

    def _view(self, area: tuple[float, float], bump: Bump) -> Array:
        knock = cv2.getRotationMatrix2D((self._size[0] / 2, self._size[1] / 2), bump[2], 1)
        knock[:, 2] = knock[:, 2] + bump[:2]
        view = look_at(area, self._size, self._conditions)
        return np.asarray(np.vstack([knock, (0, 0, 1)]) @ view)

    def _lay(
        self, picture: Array, view: Array, card: str | None, slot: tuple[float, float]
    ) -> Array | None:
        if card is None:
            return None
        conditions = self._conditions
        rng = Random(f"card {conditions.seed} {card} {slot}")
        x, y = (middle + rng.uniform(-0.3, 0.3) * conditions.turned for middle in slot)
        turn = rng.triangular(-conditions.turned, conditions.turned)
        turn += 180 * (rng.random() < conditions.upside_down)
        return lay_card(picture, view, self._art(card), (x, y), turn, conditions.sleeves)

    def _lay_cubes(
        self, picture: Array, view: Array, slot: tuple[float, float], deal: int
    ) -> list[Array]:
        rng = Random(f"cubes {self._conditions.seed} {deal} {slot}")
        count = rng.randint(1, 3) if rng.random() < self._conditions.cubes else 0
        places = [
            (
                slot[0] + rng.uniform(-0.5, 0.5) * CARD[0],
                slot[1] + rng.uniform(-0.55, 0.55) * CARD[1],
            )
            for _ in range(count)
        ]
        return [lay_cube(picture, view, place, rng) for place in places]
