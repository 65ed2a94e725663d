"""What each slot held before helps to read it now.

A card that hasn't moved is still that card, though a cube hides its number. A slot that a hand
hides has not become empty.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from vision.pictures import Array, Picture
from vision.quads import Quad, Scene, as_quad
from vision.readings import Reading, Seen
from vision.track.hands import SlotColours, TablePatch
from vision.tuning import DEFAULT_TUNING, MemoryLimits, Tuning, between

_SIZE = (152, 204)  # about two pixels a millimetre


@dataclass(frozen=True)
class SlotContent:
    """What lies in a slot. `serial` lasts for as long as that thing lies there unmoved."""

    reading: Reading
    serial: int
    face: Array
    told: bool = False


class SlotMemory:
    def __init__(self, first_serial: int = 0, tuning: Tuning = DEFAULT_TUNING) -> None:
        self._limits = tuning.memory
        self.slots: list[SlotContent] = []
        self._patches: dict[int, TablePatch] = {}
        self._when_empty: dict[int, Array] = {}
        self._serials = count(first_serial)

    def update(self, picture: Picture, quads: Sequence[Quad], readings: Sequence[Reading]) -> None:
        scene = Scene(picture)
        table = SlotColours(scene, quads, self._limits)
        if len(quads) != len(self.slots):
            self._patches, self._when_empty = {}, {}
        faces = [_face(scene, quad) for quad in quads]
        seen = [self._seen(slot, readings[slot], face) for slot, face in enumerate(faces)]
        covered = [slot for slot in self._patches if seen[slot] in (Seen.EMPTY, Seen.UNSURE)]
        hand = any(self._patches[slot].is_hidden(table) for slot in covered)
        for slot in covered:
            if self._patches[slot].is_hidden(table, near_a_hand=hand):
                seen[slot] = Seen.UNSURE
        fresh = [
            SlotContent(replace(reading, seen=what), next(self._serials), face)
            for reading, what, face in zip(readings, seen, faces, strict=True)
        ]
        self._carry_over(fresh)
        self._note_table_patches(table)

    def find(self, serial: int) -> int | None:
        return next((index for index, held in enumerate(self.slots) if held.serial == serial), None)

    def doubt(self, cards: Collection[str | None]) -> None:
        """Forget where these cards lie, or with None where none does, even on a person's word."""
        for slot, held in enumerate(self.slots):
            if held.reading.card in cards:
                unsure = Reading(Seen.UNSURE, held.reading.corners)
                self.slots[slot] = SlotContent(unsure, held.serial, held.face)
                if held.reading.seen is Seen.EMPTY:
                    self._when_empty.pop(slot, None)
                    self._patches.pop(slot, None)

    def tell(self, index: int, seen: Seen, card: str | None) -> None:
        """A person's word, which stands until the slot changes."""
        held = self.slots[index]
        self.slots[index] = replace(
            held, reading=Reading(seen, held.reading.corners, card), told=True
        )

    def _seen(self, slot: int, reading: Reading, face: Array) -> Seen:
        """An unsure slot that looks as it did when it was empty is empty."""
        empty = self._when_empty.get(slot)
        if reading.seen is not Seen.UNSURE or reading.matched or empty is None:
            return reading.seen
        changed = (abs(face - empty) > self._limits.changed / 2).mean()
        return Seen.EMPTY if changed < self._limits.most_cubes else Seen.UNSURE

    def _carry_over(self, fresh: list[SlotContent]) -> None:
        if len(fresh) != len(self.slots):
            self.slots = fresh
            return
        in_sight = {held.reading.card for held in fresh}
        missing = [old for old in self.slots if old.reading.card not in {*in_sight, None}]

        def after(old: SlotContent, new: SlotContent) -> SlotContent:
            sure = new.reading.seen is not Seen.UNSURE
            if (sure and not old.told) or not _unmoved(old.face, new.face, self._limits):
                return new
            if old.reading.seen is Seen.UNSURE:
                return replace(new, serial=old.serial)
            if old.told:
                return old
            # A look-alike from another slot may have been slid to just the same place.
            others = (each.face for each in missing if each is not old)
            rival = any(_alike(face, new.face, self._limits) for face in others)
            return old if any(each is old for each in missing) and not rival else new

        self.slots = [after(old, new) for old, new in zip(self.slots, fresh, strict=True)]

    def _note_table_patches(self, table: SlotColours) -> None:
        """A slot in doubt keeps its last note, and so does one that the same arm may cross."""
        readings = [held.reading for held in self.slots]
        in_doubt = any(reading.seen is Seen.UNSURE for reading in readings)
        cards = [None if r.seen is Seen.EMPTY else as_quad(r.corners) for r in readings]
        lying = [card for card in cards if card is not None]
        for slot, card in enumerate(cards):
            if readings[slot].seen is Seen.UNSURE:
                continue
            if not (in_doubt and slot in self._patches and self._patches[slot].is_hidden(table)):
                self._patches[slot] = table.table_patch(slot, card, lying)
                if card is None:
                    self._when_empty[slot] = self.slots[slot].face


def _face(scene: Scene, quad: Quad) -> Array:
    """Fine detail, whatever the light."""
    grey = cv2.cvtColor(scene.cut(quad, _SIZE), cv2.COLOR_BGR2GRAY).astype(np.float32)
    level = cv2.log(cv2.GaussianBlur(grey, (0, 0), 0.8) + 20)
    return np.asarray(level - cv2.GaussianBlur(level, (0, 0), 6))


def _unmoved(before: Array, now: Array, limits: MemoryLimits) -> bool:
    """Whether all that differs is something laid on top, and too large to be another digit."""
    printed = max(before.std(), now.std()) > limits.blank
    if printed and _correlation(before, now) < limits.least_likeness:
        return False
    changed = (abs(now - before) > limits.changed).astype(np.uint8)
    patches = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((9, 9)))
    areas = cv2.connectedComponentsWithStats(patches)[2][1:, cv2.CC_STAT_AREA]
    digit = any(between(area, limits.digit_pixels) for area in areas)
    return bool(patches.mean() < limits.most_covered and not digit)


def _alike(one: Array, other: Array, limits: MemoryLimits) -> bool:
    return _correlation(cv2.blur(one, (9, 9)), cv2.blur(other, (9, 9))) > limits.look_alike


def _correlation(one: Array, other: Array) -> float:
    return float((one * other).sum() / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))
