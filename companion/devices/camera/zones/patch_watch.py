"""The players' patches in one camera's pictures: each is read when it has changed and settled."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.devices.camera.sources.shots import RESTLESS_AFTER, Shot
from companion.devices.camera.zones.marks import Patches, as_marks, carried
from companion.devices.camera.zones.righting import view_as_before
from companion.devices.camera.zones.settling import Settling
from companion.engine.words import Words, say
from vision.locate.cutting import outlined_cards
from vision.match.recogniser import Recogniser
from vision.patches.reader import PatchReader
from vision.pictures import Picture
from vision.quads import Quad, as_quad, extent, project
from vision.readings import MIN_CARD_WIDTH, Corners, PatchReading
from vision.track.knocks import Landmarks, drift

TOO_SMALL = say("Cards there are too small to read. Bring the camera nearer, or add one.")
LOST = say("The camera has been moved or covered. Put it back, or mark the displays again.")
RESTLESS = say("The picture doesn't come to rest there.")

_MOST_FROM_THE_MIDDLE = 0.56


@dataclass(frozen=True)
class PatchNews:
    seat: int
    reading: PatchReading | None = None
    trouble: Words = ""


@dataclass(frozen=True)
class PatchesMoved:
    before: Patches
    after: Patches


@dataclass
class _Patch:
    corners: Corners
    reader: PatchReader
    settling: Settling
    news: PatchNews
    restless: bool = False


class PatchWatch:
    def __init__(self, recogniser: Recogniser, marks: Patches) -> None:
        self._recogniser = recogniser
        self._patches: dict[int, _Patch] = {}
        self._revision = recogniser.deck.revision()
        self.place(marks)

    @property
    def marks(self) -> Patches:
        return {seat: patch.corners for seat, patch in self._patches.items()}

    def place(self, marks: Patches) -> None:
        """A patch that stays where it is keeps what it knows of covered cards."""
        kept = {seat: p for seat, p in self._patches.items() if marks.get(seat) == p.corners}
        self._patches = {
            seat: kept.get(seat)
            or _Patch(corners, PatchReader(self._recogniser), Settling(seat), PatchNews(seat))
            for seat, corners in sorted(marks.items())
        }
        self._landmarks: Landmarks | None = None
        self._traced = self._lost = False
        self.forget()

    def forget(self) -> None:
        for patch in self._patches.values():
            patch.settling.forget()

    def follow_deck(self) -> None:
        if self._patches and (revision := self._recogniser.deck.revision()) != self._revision:
            self._revision = revision
            self.forget()

    def start_over(self) -> Iterator[PatchNews]:
        for seat, patch in self._patches.items():
            patch.settling, patch.news, patch.restless = Settling(seat), PatchNews(seat), False
            yield patch.news

    def watch(
        self, shot: Shot, card_width: float | None, *, rows_lost: bool
    ) -> Iterator[PatchNews | PatchesMoved]:
        """`card_width` is that of the rows' cards, if they are in the same picture."""
        followed = False
        for seat, patch in self._patches.items():
            still = patch.settling.still(shot, patch.corners)
            if not (still and patch.settling.has_changed(still, patch.corners)):
                continue
            if not followed:
                followed = True
                yield from self._follow(still, rows_lost=rows_lost)
            patch.news = self._read(seat, still.picture, card_width)
            yield patch.news
        for patch in self._patches.values():
            if (restless := patch.settling.moving_for >= RESTLESS_AFTER) != patch.restless:
                patch.restless = restless
                yield replace(patch.news, trouble=RESTLESS) if restless else patch.news

    def _read(self, seat: int, picture: Picture, card_width: float | None) -> PatchNews:
        if self._lost:
            return PatchNews(seat, trouble=LOST)
        patch, quad = self._patches[seat], self._quads(picture)[seat]
        reading = patch.reader.read(picture, quad)
        if any(card.card is None for group in reading.groups for card in group):
            patch.settling.look_twice()
        width = reading.card_width or card_width or _room_for_a_card(picture, quad)
        if width < MIN_CARD_WIDTH:
            return PatchNews(seat, trouble=TOO_SMALL)
        return PatchNews(seat, reading)

    def _follow(self, shot: Shot, *, rows_lost: bool) -> Iterator[PatchNews | PatchesMoved]:
        before, was_lost, landmarks = self.marks, self._lost, Landmarks.of(shot.picture)
        after = self._landmarks and self._found_again(self._landmarks, landmarks, shot)
        # On a bare table there may never have been anything to know the place by.
        self._lost = not after and (self._traced or (rows_lost and not self._landmarks))
        if not self._lost:
            self._landmarks, self._traced = landmarks, bool(after)
        if after and after != before:
            for seat, corners in after.items():
                self._patches[seat].corners = corners
            yield PatchesMoved(before, after)
        if was_lost and not self._lost:
            self.forget()
        elif self._lost and not was_lost:
            for seat, patch in self._patches.items():
                patch.news = PatchNews(seat, trouble=LOST)
                yield patch.news

    def _found_again(self, before: Landmarks, now: Landmarks, shot: Shot) -> Patches | None:
        seen, quads = shot, list(self._quads(shot.picture).values())
        shift = drift(before, now, quads)
        if shift is None and (view := view_as_before(before, now, shot)):
            seen = shot.seen_in(view)
            quads = list(self._quads(seen.picture).values())
            shift = drift(before, Landmarks.of(seen.picture), quads)
        if shift is None:
            return None
        if seen is shot and np.array_equal(shift, np.eye(3)):
            return self.marks
        moved = as_marks([project(quad, shift) for quad in quads], seen.picture)
        # Part of a display that has left the picture would seem to have been sold.
        if (abs(np.array(moved) - 0.5) > _MOST_FROM_THE_MIDDLE).any():
            return None
        if seen is not shot:  # What they remember lies elsewhere now.
            for patch in self._patches.values():
                patch.reader = PatchReader(self._recogniser)
        return dict(zip(self._patches, carried(moved, seen.view, shot.view), strict=True))

    def _quads(self, picture: Picture) -> dict[int, Quad]:
        size = picture.shape[1::-1]
        return {seat: as_quad(np.array(corners) * size) for seat, corners in self.marks.items()}


def _room_for_a_card(picture: Picture, patch: Quad) -> float:
    """The width of any unnamed cards, face down too. With none, a patch is to hold two."""
    left, top, width, height = cv2.boundingRect(np.maximum(patch, 0))
    part = picture[top : top + height, left : left + width]
    cards = outlined_cards(part) if part.size else []
    return max(min(extent(card)) for card in cards) if len(cards) > 1 else max(extent(patch)) / 2
