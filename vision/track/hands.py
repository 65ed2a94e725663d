"""Telling an empty slot from one under a resting hand, which can be just as plain.

A slot has emptied only if the table that showed there before shows there still.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.pictures import Array
from vision.quads import SLEEVE, Quad, Scene, frame, grown, mapping, project
from vision.tuning import MemoryLimits

_SIZE = (48, 64)
_AROUND = 0.08
_RIM = 0.14  # round a card, as a share of it


class SlotColours:
    """The colours in and around every slot."""

    def __init__(self, scene: Scene, slots: Sequence[Quad], limits: MemoryLimits) -> None:
        self.limits = limits
        self.areas = [grown(slot, _AROUND) for slot in slots]
        cuts = [cv2.blur(scene.cut(area, _SIZE), (3, 3)) for area in self.areas]
        self.colours = np.log(np.array(cuts, np.float32) + 10)

    def table_patch(self, slot: int, card: Quad | None, cards: Sequence[Quad]) -> "TablePatch":
        """The rim round a slot's card, or the middle of an empty slot, less any other cards."""
        to_cut = mapping(self.areas[slot], frame(_SIZE))
        mask = np.zeros(_SIZE[::-1], np.uint8)
        shown = grown(self.areas[slot], -0.2) if card is None else grown(card, _RIM)
        for quad, value in [(shown, 1), *((grown(each, SLEEVE), 0) for each in cards)]:
            cv2.fillConvexPoly(mask, project(quad, to_cut).round().astype(np.int32), (value,))
        light = self.limits.hand_light_when_empty if card is None else self.limits.hand_light
        return TablePatch(self, slot, mask > 0, light)


@dataclass(frozen=True)
class TablePatch:
    then: SlotColours
    slot: int
    mask: Array
    most_light: float

    def is_hidden(self, now: SlotColours, *, near_a_hand: bool = False) -> bool:
        """An arm can cover a card and yet hardly more of its rim than a few cubes do."""
        change = now.colours - self.then.colours
        lamp = np.median(change[:, ::4, ::4], axis=(0, 1, 2))
        here = change[self.slot][self.mask] - lamp
        if not len(here):
            return False
        limits, light = now.limits, abs(here.mean(axis=1))
        hidden = (np.ptp(here, axis=1) > limits.hand_colour) | (light > self.most_light)
        most = limits.most_hidden_near_a_hand if near_a_hand else limits.most_hidden
        return bool(hidden.mean() > most)
