"""Reading marked slots. A card lies near its slot, so a sweep finds it on any table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import median

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.deck.store import Kind
from vision.errors import VisionError
from vision.locate.empty_slots import BareTable, Surface
from vision.locate.faces import face_of
from vision.locate.outlines import find_outlines
from vision.match.families import Library
from vision.match.judge import Judge, Verdict
from vision.match.shortlist import Lead, shortlist
from vision.pictures import Picture
from vision.quads import (
    SLEEVE,
    Quad,
    Scene,
    area,
    as_corners,
    as_quad,
    centred,
    extent,
    frame,
    grown,
    mapping,
    project,
    shared_area,
    skew,
)
from vision.readings import Reading, Seen
from vision.tuning import between

_SLOT = (150, 210)
_AROUND = 0.2
_NEAR = (-4, -2, 0, 2, 4)
_FAR = (-10, -8, -6, -4, -2, 0, 2, 4, 6, 8, 10)


class SlotReader:
    """For one picture."""

    def __init__(
        self, library: Library, judge: Judge, picture: Picture, slots: Sequence[ArrayLike]
    ) -> None:
        self._library, self._judge, self._scene = library, judge, Scene(picture)
        self._limits = library.tuning.slots
        self._slots = [as_quad(slot) for slot in slots]
        for slot in self._slots:
            if not (np.isfinite(slot).all() and cv2.isContourConvex(slot) and area(slot) > 64):
                raise VisionError(
                    "A slot can't have the corners %(corners)s.", corners=as_corners(slot)
                )
        self._found: list[tuple[Quad, Quad]] = []  # slots with their cards

    def read(self) -> list[Reading]:
        """The easy slots come first: they show how large a card is, and where the table is bare."""
        easy = [self._try(slot, self._sweep(slot, (1,), (0,), _NEAR)) for slot in self._slots]
        return [
            self._reading(verdict) if verdict else self._look_closer(slot)
            for slot, verdict in zip(self._slots, easy, strict=True)
        ]

    def _look_closer(self, slot: Quad) -> Reading:
        outline = self._outline(slot)
        leads = []
        if outline is not None:
            leads = shortlist(self._library.thumbnails, self._scene, [face_of(outline)])
            if verdict := self._try(slot, leads):
                return self._reading(verdict)
        surface = self._table.surface(slot)
        if surface is Surface.BARE:
            return Reading(Seen.EMPTY, as_corners(slot))
        wide = self._sweep(slot, (0.9, 1, 1.1), (-24, -16, -8, 0, 8, 16, 24), _FAR)
        verdict = self._judge.judge(self._scene, wide)
        if verdict and verdict.matched and self._lies_in(verdict.card, slot):
            return self._reading(verdict)
        partly = (
            verdict
            and verdict.shown > self._limits.least_shown
            and self._lies_in(verdict.card, slot)
        )
        if surface is Surface.PATTERNED and outline is None and not partly:
            return Reading(Seen.EMPTY, as_corners(slot))
        if outline is None:
            outline = verdict.card if verdict and partly else next(self._poses(slot, (1,), (0,)))
        guesses = verdict.guesses if verdict else self._judge.guesses(leads or wide)
        return Reading(Seen.UNSURE, as_corners(outline), guesses=guesses)

    def _try(self, slot: Quad, leads: list[Lead]) -> Verdict | None:
        verdict = self._judge.judge(self._scene, leads)
        if verdict is None or not verdict.matched or not self._lies_in(verdict.card, slot):
            return None
        if not (verdict.entry and verdict.entry.kind is Kind.EMPTY):
            self._found.append((slot, verdict.card))
        return verdict

    def _lies_in(self, card: Quad, slot: Quad) -> bool:
        inside = self._limits.least_inside * area(card)
        return shared_area(card, slot) > inside > self._limits.least_filled * area(slot)

    def _reading(self, verdict: Verdict) -> Reading:
        corners, entry = as_corners(verdict.card), verdict.entry
        if entry and entry.kind is not Kind.CARD:
            return Reading(Seen.FACE_DOWN if entry.kind is Kind.BACK else Seen.EMPTY, corners)
        if entry:
            return Reading(Seen.CARD, corners, entry.id)
        return Reading(Seen.UNSURE, corners, guesses=verdict.guesses, matched=bool(verdict.guesses))

    def _sweep(
        self, slot: Quad, sizes: Sequence[float], degrees: Sequence[float], shifts: Sequence[int]
    ) -> list[Lead]:
        faces = [face_of(card) for card in self._poses(slot, sizes, degrees)]
        return shortlist(
            self._library.thumbnails, self._scene, faces, quarters=(0, 2), shifts=shifts
        )

    def _poses(
        self, slot: Quad, sizes: Sequence[float], degrees: Sequence[float]
    ) -> Iterator[Quad]:
        to_scene = mapping(centred(_SLOT), slot)
        card = centred(_SLOT) * self._card_share()
        for size in sizes:
            for angle in degrees:
                turn = cv2.getRotationMatrix2D((0, 0), angle, size)[:, :2]
                yield project(card @ turn, to_scene)

    def _card_share(self) -> tuple[float, float]:
        """A card's width and height as shares of its slot's."""
        shares = [np.divide(extent(card), extent(slot)) for slot, card in self._found]
        return (
            (median(s[0] for s in shares), median(s[1] for s in shares)) if shares else (0.9, 0.9)
        )

    def _outline(self, slot: Quad) -> Quad | None:
        """The outline in a slot that is nearest to a card's size, starting from its top."""
        around = grown(slot, _AROUND)
        size = (round(_SLOT[0] * (1 + 2 * _AROUND)), round(_SLOT[1] * (1 + 2 * _AROUND)))
        to_scene = mapping(frame(size), around)
        usual = float(np.prod(self._card_share())) * _SLOT[0] * _SLOT[1]

        def wanted(quad: Quad) -> bool:
            sized = between(area(quad) / usual, self._limits.outline_size)
            return sized and self._lies_in(project(quad, to_scene), slot)

        large = replace(self._library.tuning.outlines, least_area=self._limits.least_filled)
        outlines = find_outlines(self._scene.cut(around, size), large, wanted)
        # Seen from straight above, as here, a card's corners are square.
        square = min(
            outlines, key=lambda q: skew(q) + 0.1 * abs(np.log(area(q) / usual)), default=None
        )
        if square is None:
            return None
        best = project(square, to_scene)
        starts = [np.roll(best, -quarters, axis=0) for quarters in range(4)]
        portrait = [quad for quad in starts if np.less_equal(*extent(quad))]
        return min(portrait, key=lambda quad: float(np.abs(quad - slot).sum()))

    @cached_property
    def _table(self) -> BareTable:
        learnt = [f.first.cut().picture for f in self._library.families if f.kind is Kind.EMPTY]
        taken = [grown(card, SLEEVE) for _, card in self._found]
        taken += [s for s in self._slots if not any(s is other for other, _ in self._found)]
        return BareTable(self._scene, self._slots, taken, learnt, self._limits)
