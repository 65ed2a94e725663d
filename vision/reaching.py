"""Telling an empty slot from one under a resting hand, which can be just as plain.

A slot has emptied only if the table that showed there before shows there still.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.pictures import Array
from vision.quads import Quad, Scene, frame, grown, mapping, project

_SIZE = (48, 64)
_AROUND = 0.08
_SLEEVE, _RIM = 0.04, 0.14  # margins round a card, as shares of it
# In logarithms. Skin can be much like wood, so where a card has gone even a passing shadow is
# waited out. Where there was none, less is at stake, and a shadow is let be.
_OTHER_COLOUR = 0.1
_OTHER_LIGHT, _BEYOND_A_SHADOW = 0.12, 0.8
_MOST_HIDDEN, _MOST_HIDDEN_NEAR_A_HAND = 0.25, 0.06


class Tabletop:
    """The colours in and around every slot."""

    def __init__(self, scene: Scene, slots: Sequence[Quad]) -> None:
        self.areas = [grown(slot, _AROUND) for slot in slots]
        cuts = [cv2.blur(scene.cut(area, _SIZE), (3, 3)) for area in self.areas]
        self.colours = np.log(np.array(cuts, np.float32) + 10)

    def bare_part(self, slot: int, card: Quad | None, cards: Sequence[Quad]) -> "BarePart":
        """The rim round a slot's card, or the middle of an empty slot, less any other cards."""
        to_cut = mapping(self.areas[slot], frame(_SIZE))
        mask = np.zeros(_SIZE[::-1], np.uint8)
        shown = grown(self.areas[slot], -0.2) if card is None else grown(card, _RIM)
        for quad, value in [(shown, 1), *((grown(each, _SLEEVE), 0) for each in cards)]:
            cv2.fillConvexPoly(mask, project(quad, to_cut).round().astype(np.int32), (value,))
        return BarePart(self, slot, mask > 0, _BEYOND_A_SHADOW if card is None else _OTHER_LIGHT)


@dataclass(frozen=True)
class BarePart:
    then: Tabletop
    slot: int
    mask: Array
    leeway: float

    def is_hidden(self, now: Tabletop, *, near_a_hand: bool = False) -> bool:
        """An arm can cover a card and yet hardly more of its rim than a few cubes do."""
        change = now.colours - self.then.colours
        lamp = np.median(change[:, ::4, ::4], axis=(0, 1, 2))
        here = change[self.slot][self.mask] - lamp
        if not len(here):
            return False
        hidden = (np.ptp(here, axis=1) > _OTHER_COLOUR) | (abs(here.mean(axis=1)) > self.leeway)
        return bool(hidden.mean() > (_MOST_HIDDEN_NEAR_A_HAND if near_a_hand else _MOST_HIDDEN))
