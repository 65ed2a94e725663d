"""Reading a whole photo: cards are looked for by outline, and then by keypoints."""

from itertools import islice
from statistics import median

from vision.cutting import is_printed
from vision.deck import Kind
from vision.faces import Face, card_of, face_of
from vision.judge import Judge, Verdict
from vision.keypoints import KeypointIndex, Keypoints
from vision.library import Library, Member
from vision.outlines import find_outlines
from vision.pictures import Picture
from vision.quads import Quad, Scene, area, as_corners, extent, reading_order, shared_area, upright
from vision.readings import PhotoReading, Reading, Seen
from vision.shortlist import Lead, shortlist

_MOST_OUTLINES = 400
_NARROWEST = 36  # pixels: nothing can be told of a smaller card
_WORTH_ALIGNING = 0.4
_WORTH_MENTIONING = 0.35


class PhotoReader:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._faces: dict[Member, Keypoints] = {}
        self._index = KeypointIndex([])

    def keypoints(self) -> KeypointIndex:
        firsts = [family.first for family in self._library.families]
        if firsts != list(self._faces):
            self._faces = {
                first: self._faces.get(first) or Keypoints.of_face(first.scene(), first.face)
                for first in firsts
            }
            self._index = KeypointIndex(list(self._faces.values()))
        return self._index

    def read(self, picture: Picture, judge: Judge) -> PhotoReading:
        search = _Search(self._library, judge, Scene(picture))
        for outline in islice(find_outlines(picture, wanted=search.is_unseen), _MOST_OUTLINES):
            search.try_outline(outline)
        for index, face in self.keypoints().sightings(picture, search.seen()):
            search.try_sighting(index, face)
        return search.reading()


class _Search:
    def __init__(self, library: Library, judge: Judge, scene: Scene) -> None:
        self._library, self._judge, self._scene = library, judge, scene
        self._matched: list[Verdict] = []
        self._doubtful: list[Verdict] = []
        self._strangers: list[Quad] = []  # cards that lie where an enrolled frame fits, and no more

    def taken(self) -> list[Quad]:
        return [verdict.card for verdict in self._matched]

    def seen(self) -> list[Quad]:
        return [*self.taken(), *self._strangers]

    def is_unseen(self, quad: Quad) -> bool:
        return _is_clear(quad, self.seen())

    def try_outline(self, outline: Quad) -> None:
        leads = shortlist(self._library.thumbnails, self._scene, [face_of(outline)])
        worth_it = leads and leads[0].likeness > _WORTH_ALIGNING
        verdict = self._judge.judge(self._scene, leads) if worth_it else None
        if verdict and verdict.matched:
            self._note(verdict)
        else:
            shown = verdict.shown if verdict else 0
            if verdict and shown > _WORTH_MENTIONING and _coincide(verdict.card, outline):
                self._strangers.append(outline)
            guesses = verdict.guesses if verdict else self._judge.guesses(leads)
            self._note(Verdict(upright(outline), guesses=guesses, shown=shown))

    def try_sighting(self, index: int, face: Quad) -> None:
        if not self.is_unseen(card_of(face)):
            return
        fit = self._library.pattern(self._library.families[index]).fit(Face(self._scene, face))
        if fit is None or fit.shown < _WORTH_MENTIONING:
            return
        if not fit.good and any(_coincide(card_of(fit.face.quad), v.card) for v in self._doubtful):
            return
        # Keypoints say where a card is. Which card it is, every face may contest.
        leads = shortlist(self._library.thumbnails, self._scene, [fit.face.quad], shifts=(-1, 0, 1))
        leads.insert(0, Lead(index, leads[0].likeness, fit.face.quad))
        if verdict := self._judge.judge(self._scene, leads):
            self._note(verdict)

    def reading(self) -> PhotoReading:
        cards = [v for v in self._matched if v.entry and v.entry.kind is Kind.CARD]
        unsure = [v for v in self._matched if not v.entry and v.guesses]
        usual = median(map(area, self.taken())) if self._matched else None
        for verdict in sorted(self._doubtful, key=lambda v: -area(v.card)):
            apart = not any(_overlap(verdict.card, other.card) for other in unsure)
            if apart and self._is_free(verdict.card) and self._is_a_card(verdict, usual):
                unsure.append(verdict)
        return PhotoReading(_in_order(cards), _in_order(unsure))

    def _note(self, verdict: Verdict) -> None:
        if not verdict.matched:
            self._doubtful.append(verdict)
        elif self._is_free(verdict.card):
            self._matched.append(verdict)

    def _is_free(self, quad: Quad) -> bool:
        return _is_clear(quad, self.taken())

    def _is_a_card(self, verdict: Verdict, usual: float | None) -> bool:
        """Whether something unknown is worth asking about: printed, and of a card's build."""
        size, (width, height) = area(verdict.card), extent(verdict.card)
        if usual and not 0.5 < size / usual < 2:
            return False
        if verdict.shown > _WORTH_MENTIONING:
            return True
        large = usual or size > 0.01 * self._scene.picture.shape[0] * self._scene.picture.shape[1]
        return bool(large and 0.55 < width / height < 0.9 and is_printed(self._scene, verdict.card))


def _is_clear(quad: Quad, cards: list[Quad]) -> bool:
    """Whether there is room here for another card."""
    most = 0.6 * area(quad)
    return min(extent(quad)) >= _NARROWEST and all(shared_area(quad, card) < most for card in cards)


def _coincide(one: Quad, other: Quad) -> bool:
    return shared_area(one, other) > 0.9 * max(area(one), area(other))


def _overlap(one: Quad, other: Quad) -> bool:
    return shared_area(one, other) > 0.5 * min(area(one), area(other))


def _in_order(verdicts: list[Verdict]) -> tuple[Reading, ...]:
    ordered = (verdicts[index] for index in reading_order([v.card for v in verdicts]))
    return tuple(
        Reading(Seen.CARD, as_corners(v.card), v.entry.id)
        if v.entry
        else Reading(Seen.UNSURE, as_corners(v.card), guesses=v.guesses, matched=v.matched)
        for v in ordered
    )
