"""Finding the cards that stick out from under others, in a photo or in a patch of table."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.locate.faces import SIZE, Face, face_of, halved
from vision.locate.keypoints import Keypoints
from vision.match.families import Library, Member
from vision.match.judge import Judge
from vision.match.overlaps.peeling import ILLUSTRATED, SAME_PLACE, Peeling
from vision.match.overlaps.poses import PoseIndex
from vision.pictures import Array, Picture
from vision.quads import Quad, Scene, area, as_quad, extent, grown, reading_order, shared_area
from vision.readings import PhotoReading, Reading, Seen

_MOST_POSES = 300
_PER_FACE, _IN_ALL = (120, 400), 60_000  # keypoints
_GUESSED_WIDTH = 1.6  # may be out by this factor
_PRINT, _PRINTED = 0.05, 0.12  # the contrast of a stroke, and their share of a side
_SAMPLE = 10  # cards that show what kind of deck it is


class OverlapReader:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._faces: dict[Member, Keypoints] = {}
        self._index: PoseIndex | None = None

    def complete(
        self, picture: Picture, judge: Judge, seen: PhotoReading, heaped: Sequence[Quad]
    ) -> PhotoReading:
        """`heaped` are cards that were sighted under others. With none, this costs little."""
        library, scene = self._library, Scene(picture)
        sample, beside = library.families[:_SAMPLE], []
        if any(map(judge.has_number, sample)):
            # Strips that share a logo and differ in a number are too alike to be sighted.
            lying = [_quad(each) for each in (*seen.cards, *seen.unsure)]
            beside = [card for card in lying if _has_print_beside(scene, card, lying)]
        elif not any(library.template(f).fullness >= ILLUSTRATED for f in sample):
            return seen
        widths = [extent(card)[0] for card in (*heaped, *beside)]
        if max(widths, default=0) < SIZE[0]:
            return seen
        known = [*seen.cards, *(each for each in seen.unsure if each.matched)]
        where = np.ones(picture.shape[:2], np.uint8)
        for card in known:
            cv2.fillConvexPoly(where, _quad(card).astype(np.int32), [0])
        more = self.read(picture, judge, known, where, median(widths), heaped)
        more = [each for each in more if each.matched and each.seen is not Seen.FACE_DOWN]
        unknown = [
            each
            for each in seen.unsure
            if not each.matched
            and all(
                shared_area(_quad(each), _quad(c)) < SAME_PLACE * area(_quad(each)) for c in more
            )
        ]
        every = [*known, *more, *unknown]
        every = [every[index] for index in reading_order([_quad(each) for each in every])]
        named, unsure = (tuple(e for e in every if bool(e.card) is sure) for sure in (True, False))
        return PhotoReading(named, unsure)

    def read(
        self,
        picture: Picture,
        judge: Judge,
        known: Sequence[Reading],
        where: Array,
        width: float,
        hints: Sequence[Quad],
    ) -> list[Reading]:
        if (index := self._poses()) is None:
            return []
        cards = [_quad(each) for each in known if each.card or each.matched]
        if widths := [extent(face_of(card))[0] for card in (*cards, *hints)]:
            poses = index.find(picture, where, median(widths), 1)
        else:
            poses = index.find(picture, where, width, _GUESSED_WIDTH)
        return Peeling(self._library, judge, Scene(picture), cards).read(hints, poses[:_MOST_POSES])

    def _poses(self) -> PoseIndex | None:
        firsts = [family.first for family in self._library.families]
        if firsts != list(self._faces):
            known, limits = self._faces, self._library.tuning.keypoints
            most = int(np.clip(_IN_ALL / max(len(firsts), 1), *_PER_FACE))
            self._faces = {
                f: known.get(f) or Keypoints(f.cut().picture, most, limits) for f in firsts
            }
            self._index = PoseIndex(list(self._faces.values()), limits) if firsts else None
        return self._index


def _has_print_beside(scene: Scene, card: Quad, cards: Sequence[Quad]) -> bool:
    """Along one of its sides, where no other card is known to lie."""
    wide = grown(card, 0.3, 0.2)
    around = Face(scene, wide, [grown(each, 0.04) for each in cards if shared_area(each, wide)])
    printed = (halved(np.abs(around.strokes)) > _PRINT) * around.visible
    sides = printed[:6], printed[-6:], printed[:, :6], printed[:, -6:]
    return bool(max(side.mean() for side in sides) > _PRINTED)


def _quad(card: Reading) -> Quad:
    return as_quad(card.corners)
