"""Telling an empty slot from one that holds something unknown, by the table round the slots."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.faces import opponents
from vision.pictures import Array, Picture
from vision.quads import Quad, Scene, frame, grown, mapping, project

_SLOT = (40, 56)
_MARGIN = 0.4
_AROUND = (round(_SLOT[0] * (1 + 2 * _MARGIN)), round(_SLOT[1] * (1 + 2 * _MARGIN)))


class BareTable:
    def __init__(
        self, scene: Scene, slots: Sequence[Quad], cards: Sequence[Quad], learnt: Sequence[Picture]
    ) -> None:
        self._scene = scene

    def shows_in(self, slot: Quad) -> bool:
        p = opponents(self._scene.cut(grown(slot, -0.15), _SLOT))
        return bool((np.abs(p - cv2.blur(p, (5, 5))).max(axis=2) > 0.12).mean() < 0.15)
