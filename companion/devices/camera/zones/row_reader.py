"""From shots to what lies in each slot: wait for stillness, follow a knock, read, remember."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.devices.camera.entering.reconcile import Sighting, Slot
from companion.devices.camera.sources.shots import Shot
from companion.devices.camera.zones.marks import Marks, as_marks
from companion.devices.camera.zones.righting import (
    IN_ITS_SLOT,
    WITNESSES,
    lies_head_up,
    view_as_before,
    view_by_print,
)
from companion.devices.camera.zones.settling import ROWS, Settling
from vision.locate.cutting import outlined_cards
from vision.locate.mat import find_mat, with_empty_slots
from vision.locate.rows import off_centre, slots_of
from vision.match.recogniser import Recogniser
from vision.pictures import Picture
from vision.quads import Quad, as_quad, extent, project
from vision.readings import Reading, Seen
from vision.track.knocks import Landmarks, movement, travel
from vision.track.slot_memory import SlotMemory
from vision.track.views import AS_IT_COMES, View

_MAT_AT_REST = 0.03


@dataclass(frozen=True)
class Observation:
    """One still picture. It has no sighting if the rows aren't marked, or have been lost."""

    name: str
    marks: Marks
    sighting: Sighting | None = None
    followed: bool = False
    lost: bool = False
    unbroken: bool = True
    """These are surely the slots of the last sighting, and not their neighbours."""
    view: View = AS_IT_COMES


class RowReader:
    def __init__(
        self, recogniser: Recogniser, marks: Marks, counts: Sequence[int], view: View = AS_IT_COMES
    ) -> None:
        self.recogniser = recogniser
        self.marks = marks
        self.counts = tuple(counts)
        self.view, self.view_is_known = view, False
        # Serials outlive this object on open pages, so another must not use them again.
        self.memory = SlotMemory(first_serial=time.time_ns() // 1000)
        self.still: Shot | None = None
        self.last: Observation | None = None
        self.settling = Settling(ROWS)
        self._landmarks: Landmarks | None = None
        self._mat_seen = False

    @property
    def card_width(self) -> float | None:
        cards = (h.reading.corners for h in self.memory.slots if h.reading.seen is Seen.CARD)
        return min((extent(as_quad(card))[0] for card in cards), default=None)

    def watch(self, shot: Shot, *, sparing: bool = False) -> Observation | None:
        """An observation, once each time that the rows come to rest.

        `sparing` leaves out rows that haven't changed, where the picture has other zones.
        """
        still = self.settling.still(shot.seen_in(self.view), self.marks)
        if still is None:
            return None
        unchanged = sparing and not self.settling.has_changed(still, self.marks)
        if unchanged and self.last and self.last.sighting:
            return replace(self.last, name=shot.name, followed=False, unbroken=True)
        observation = self.read(still)
        if not (observation.sighting and all(s.sure for row in observation.sighting for s in row)):
            self.settling.look_twice()
        return observation

    def start_over(self) -> None:
        self.still, self.last, self.settling = None, None, Settling(ROWS)
        self.memory.slots = []

    def read(self, shot: Shot) -> Observation:
        """In the view that puts the picture right."""
        before, shot = self.view, shot.seen_in(self.view)
        landmarks = Landmarks.of(shot.picture)
        if self._landmarks:
            traced = view_as_before(self._landmarks, landmarks, shot)
            self.view_is_known &= traced is not None
            if traced and traced != before:
                self.view, shot = traced, shot.seen_in(traced)
                landmarks = Landmarks.of(shot.picture)
        observation = self._read(shot, landmarks)
        if not self.view_is_known and self._put_right(shot, observation):
            shot, self._landmarks, self.memory.slots = shot.seen_in(self.view), None, []
            observation = replace(self._read(shot, Landmarks.of(shot.picture)), unbroken=False)
            self.view_is_known = not observation.lost
        self.last = replace(
            observation, view=self.view, followed=observation.followed or self.view != before
        )
        return self.last

    def _put_right(self, shot: Shot, seen: Observation) -> bool:
        """Whether the mat or the known cards call for another view, which is then taken."""
        readings = [held.reading for held in self.memory.slots] if seen.sighting else []
        head_up = sum(
            reading.seen is Seen.CARD and lies_head_up(as_quad(reading.corners), slot)
            for reading, slot in zip(readings, self.slots(self._rows(shot.picture)), strict=False)
        )
        others = sum(each.seen in (Seen.CARD, Seen.UNSURE) for each in readings) - head_up
        if readings and (head_up >= WITNESSES or others < WITNESSES):
            self.view_is_known = head_up >= WITNESSES
            return False
        found = view_by_print(shot, self.marks, self.counts, self.recogniser)
        if found is None or found[0] == self.view:
            self.view_is_known = found is not None and not seen.lost
            return False
        self.view, self.marks = found
        return True

    def _read(self, shot: Shot, landmarks: Landmarks) -> Observation:
        picture = shot.picture
        if self.still and self.still.picture.shape != picture.shape:
            self._landmarks = None
        self.still = shot
        mat = find_mat(picture, self.counts)
        if not mat and len(self.marks) != len(self.counts):
            self._landmarks = landmarks
            return Observation(shot.name, self.marks)
        rows, gone, traced = self._on_mat(picture, mat) if mat else self._follow(picture, landmarks)
        slots = self.slots(rows)
        in_view = all(_in_view(slot, _size(picture)) for slot in slots)
        readings = self.recogniser.read_slots(picture, slots) if in_view else []
        self._mat_seen |= bool(mat)
        if readings and self._mat_seen:
            readings = with_empty_slots(picture, rows, slots, readings)
        if not readings or _cards_lie_astray(picture, slots, readings, traced=traced):
            return Observation(shot.name, self.marks, lost=True)
        if gone:
            self.marks = as_marks(rows, picture)
        # When many cards go at once, and every landmark with them, it was no move in a game.
        were_there = sum(held.reading.seen is Seen.CARD for held in self.memory.slots)
        unbroken = gone < 0.5 if traced else were_there < len(slots) / 2
        if not unbroken:
            self.memory.slots = []
        self._landmarks = landmarks
        self.memory.update(picture, slots, readings)
        return Observation(shot.name, self.marks, self._sighting(), bool(gone), unbroken=unbroken)

    def slots(self, rows: Sequence[Quad]) -> list[Quad]:
        pairs = zip(rows, self.counts, strict=False)
        return [slot for row, count in pairs for slot in slots_of(row, count)]

    def _follow(self, picture: Picture, landmarks: Landmarks) -> tuple[list[Quad], float, bool]:
        """The rows, how many slots they have moved by, and whether that could be told."""
        rows = self._rows(picture)
        shift = movement(self._landmarks, landmarks, self.slots(rows)) if self._landmarks else None
        if shift is None or np.array_equal(shift, np.eye(3)):
            return rows, 0, shift is not None
        return [project(row, shift) for row in rows], travel(shift, self.slots(rows)), True

    def _on_mat(self, picture: Picture, mat: list[Quad]) -> tuple[list[Quad], float, bool]:
        """The same from the printed mat, which overrules any marks."""
        rows = self._rows(picture)
        if len(rows) != len(mat):
            return mat, math.inf, True
        gone = max(map(off_centre, self.slots(rows), self.slots(mat)))
        return (mat, gone, True) if gone > _MAT_AT_REST else (rows, 0, True)

    def _rows(self, picture: Picture) -> list[Quad]:
        return [as_quad(np.array(row) * _size(picture)) for row in self.marks]

    def _sighting(self) -> Sighting:
        slots = (
            Slot(
                held.reading.card,
                held.reading.seen is not Seen.UNSURE,
                held.reading.guesses,
                held.serial,
            )
            for held in self.memory.slots
        )
        return tuple(tuple(next(slots) for _ in range(count)) for count in self.counts)


def _cards_lie_astray(
    picture: Picture, slots: list[Quad], readings: list[Reading], *, traced: bool
) -> bool:
    cards = [as_quad(reading.corners) for reading in readings if reading.seen is Seen.CARD]
    if not traced and len(cards) < 2:
        cards = outlined_cards(picture)
    offsets = [min(off_centre(slot, card) for slot in slots) for card in cards]
    sitting = sum(offset < IN_ITS_SLOT for offset in offsets)
    return sum(IN_ITS_SLOT <= offset < 1 for offset in offsets) >= max(2, sitting)


def _size(picture: Picture) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def _in_view(slot: Quad, size: tuple[int, int]) -> bool:
    """A slot that is out of the picture would be read as empty."""
    inner = slot.mean(axis=0) + 0.6 * (slot - slot.mean(axis=0))
    return bool((inner >= 0).all() and (inner <= size).all())
