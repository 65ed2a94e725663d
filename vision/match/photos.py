"""Reading a whole photo: cards are looked for by outline, and then by keypoints."""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import median

import numpy as np

from vision.deck.store import Kind
from vision.locate.cutting import is_printed
from vision.locate.faces import Face, card_of, face_of
from vision.locate.keypoints import KeypointIndex, Keypoints
from vision.locate.outlines import find_outlines
from vision.match.families import Library, Member
from vision.match.judge import Judge, Verdict
from vision.match.shortlist import KEPT, Lead, shortlist, thumbnail
from vision.pictures import Array, Picture
from vision.quads import (
    Quad,
    Scene,
    area,
    as_corners,
    extent,
    reading_order,
    shared_area,
    turned,
    upright,
)
from vision.readings import PhotoReading, Reading, Seen
from vision.tuning import between

_OUTLINE_PIXELS = 400_000
_MIRROR_TRIES = 4
_STRIP = 0.3  # of a face


class PhotoReader:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._faces: dict[Member, Keypoints] = {}
        self._index = KeypointIndex([], library.tuning.keypoints)

    def keypoints(self) -> KeypointIndex:
        firsts = [family.first for family in self._library.families]
        if firsts != list(self._faces):
            known, limits = self._faces, self._library.tuning.keypoints
            notes = self._library.notes("keypoints", np.float16)

            def of(first: Member) -> Keypoints:
                def make() -> Array:
                    return Keypoints.of_face(first.scene(), first.face, limits).packed()

                return Keypoints.unpacked(notes.get(first.entry, make))

            self._faces = {first: known.get(first) or of(first) for first in firsts}
            notes.keep([first.entry for first in firsts])
            self._index = KeypointIndex(list(self._faces.values()), limits)
        return self._index

    def read(self, picture: Picture, judge: Judge) -> tuple[PhotoReading, list[Quad]]:
        """The cards in full view, and where others seem to lie under them."""
        search = _Search(self._library, judge, Scene(picture))
        tuning = self._library.tuning
        outlines = find_outlines(picture, tuning.outlines, search.is_unseen, pixels=_OUTLINE_PIXELS)
        for outline in islice(outlines, tuning.photos.most_outlines):
            search.try_outline(outline)
        sightings = list(self.keypoints().find(picture, search.seen()))
        for index, face in sightings:
            search.try_keypoints(index, face)
        return search.reading(), search.heaped(sightings)

    def looks_mirrored(self, picture: Picture, cards: Sequence[Quad]) -> bool:
        scene, limits = Scene(picture), self._library.tuning.photos

        def likeness(face: Quad) -> float:
            leads = shortlist(self._library.thumbnails, scene, [face], shifts=(-2, 0, 2), count=1)
            return leads[0].likeness if leads else 0

        return any(
            (mirrored := likeness(face[::-1])) > limits.mirrored_likeness
            and mirrored > likeness(face) + limits.mirrored_margin
            for face in map(face_of, cards[:_MIRROR_TRIES])
        )


class _Search:
    def __init__(self, library: Library, judge: Judge, scene: Scene) -> None:
        self._library, self._judge, self._scene = library, judge, scene
        self._limits = library.tuning.photos
        self._matched: list[Verdict] = []
        self._doubtful: list[Verdict] = []
        self._strangers: list[Quad] = []  # unknown cards on which an enrolled frame or figure fits

    def taken(self) -> list[Quad]:
        return [verdict.card for verdict in self._matched]

    def seen(self) -> list[Quad]:
        return [*self.taken(), *self._strangers]

    def is_unseen(self, quad: Quad) -> bool:
        return self._has_room(quad, self.seen())

    def try_outline(self, outline: Quad) -> None:
        leads = shortlist(self._library.thumbnails, self._scene, [face_of(outline)])
        worth_it = leads and leads[0].likeness > self._limits.least_likeness
        verdict = self._judge.judge(self._scene, leads) if worth_it else None
        # What mostly fits may only be ill aligned, and is left to the keypoints.
        limits, shown = self._limits, verdict.shown if verdict else 0
        if verdict and (verdict.entry or (verdict.matched and shown > limits.ill_aligned[1])):
            self._note(verdict)
        else:
            settled = shown > limits.least_shown and not between(shown, limits.ill_aligned)
            if verdict and settled and self._lies_at(verdict, outline):
                self._strangers.append(outline)
            guesses = verdict.guesses if verdict else self._judge.guesses(leads)
            self._note(Verdict(upright(outline), guesses=guesses, shown=shown))

    def try_keypoints(self, index: int, face: Quad) -> None:
        if not self.is_unseen(card_of(face)):
            return
        fit = self._library.template(self._library.families[index]).fit(Face(self._scene, face))
        if fit is None or fit.shown < self._limits.least_shown:
            return
        if not fit.good and any(self._lies_at(v, card_of(fit.face.quad)) for v in self._doubtful):
            return
        # Keypoints say where a card is. Which card it is, every face may contest.
        leads = shortlist(self._library.thumbnails, self._scene, [fit.face.quad], shifts=(-1, 0, 1))
        leads.insert(0, Lead(index, leads[0].likeness, fit.face.quad))
        if verdict := self._judge.judge(self._scene, leads):
            self._note(verdict)

    def heaped(self, sighted: list[tuple[int, Quad]]) -> list[Quad]:
        """The sighted cards that would lie partly under another of their size."""
        limits, taken = self._limits, self.taken()
        cards = [*taken, *(verdict.card for verdict in self._doubtful)]

        def lies_under(quad: Quad, card: Quad) -> bool:
            sized = between(area(quad) / area(card), limits.heaped_size)
            return sized and between(shared_area(quad, card) / area(quad), limits.heaped_overlap)

        def sticks_out(index: int, face: Quad, card: Quad) -> bool:
            """A side that lies on the upper card is that card's own frame."""
            return any(
                likeness > limits.heaped_likeness and shared_area(side, card) < area(side) / 2
                for side, likeness in self._sides(index, face)
            )

        return [
            quad
            for index, face, quad in ((index, face, card_of(face)) for index, face in sighted)
            if all(shared_area(quad, c) < limits.heaped_overlap[1] * area(quad) for c in taken)
            and any(lies_under(quad, card) and sticks_out(index, face, card) for card in cards)
        ]

    def _sides(self, index: int, face: Quad) -> Iterator[tuple[Quad, float]]:
        """A strip along each side, and how like the enrolled card's it is."""
        both = self._library.families[index].thumbnail, thumbnail(self._scene, face)
        pair = np.reshape(both, (2, 3, KEPT, KEPT))
        for turn in range(4):
            a, b = np.rot90(pair, turn, (2, 3))[:, :, : round(_STRIP * KEPT)].reshape(2, -1)
            start, end, *far = turned(face, turn)
            strip = [start, end, end + _STRIP * (far[0] - end), start + _STRIP * (far[1] - start)]
            yield np.array(strip), float(a @ b / np.sqrt(a @ a * (b @ b) + 1e-9))

    def reading(self) -> PhotoReading:
        cards = [v for v in self._matched if v.entry and v.entry.kind is Kind.CARD]
        unsure = [v for v in self._matched if not v.entry and v.guesses]
        usual = median(map(area, self.taken())) if self._matched else None
        for verdict in sorted(self._doubtful, key=lambda v: -area(v.card)):
            apart = not any(self._overlap(verdict.card, other.card) for other in unsure)
            free = self._has_room(verdict.card, self.taken())
            if apart and free and self._is_a_card(verdict, usual):
                unsure.append(verdict)
        return PhotoReading(_in_order(cards), _in_order(unsure))

    def _note(self, verdict: Verdict) -> None:
        if not verdict.matched:
            self._doubtful.append(verdict)
        elif self._has_room(verdict.card, self.taken()):
            self._matched.append(verdict)

    def _has_room(self, quad: Quad, cards: list[Quad]) -> bool:
        most = self._limits.most_overlap * area(quad)
        wide = min(extent(quad)) >= self._limits.least_width
        return wide and all(shared_area(quad, card) < most for card in cards)

    def _lies_at(self, verdict: Verdict, quad: Quad) -> bool:
        larger = max(area(verdict.card), area(quad))
        return shared_area(verdict.card, quad) > self._limits.same_outline * larger

    def _overlap(self, one: Quad, other: Quad) -> bool:
        return shared_area(one, other) > self._limits.same_doubt * min(area(one), area(other))

    def _is_a_card(self, verdict: Verdict, usual: float | None) -> bool:
        """Whether something unknown is worth asking about: printed, and of a card's build."""
        size, (width, height) = area(verdict.card), extent(verdict.card)
        if usual and not between(size / usual, self._limits.unknown_size):
            return False
        if verdict.shown > self._limits.least_shown:
            return True
        limits, scene = self._limits, self._scene
        large = usual or size > limits.unknown_least_area * scene.size[1] * scene.size[0]
        shaped = large and between(width / height, limits.unknown_shape)
        return bool(shaped and is_printed(scene, verdict.card, self._library.tuning))


def _in_order(verdicts: list[Verdict]) -> tuple[Reading, ...]:
    ordered = (verdicts[index] for index in reading_order([v.card for v in verdicts]))
    return tuple(
        Reading(Seen.CARD, as_corners(v.card), v.entry.id)
        if v.entry
        else Reading(Seen.UNSURE, as_corners(v.card), guesses=v.guesses, matched=v.matched)
        for v in ordered
    )
