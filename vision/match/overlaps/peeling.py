"""Reading overlapped cards from the top down. Each that is found says what hides the next."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from statistics import median

import cv2
import numpy as np

from vision.deck.store import Kind
from vision.locate.faces import HALF, SIZE, Face, card_of, face_of
from vision.match.families import Library
from vision.match.judge import Judge
from vision.match.overlaps.poses import Pose
from vision.match.overlaps.things import (
    Thing,
    cover_of,
    has_an_edge,
    is_foreign,
    is_opaque,
    is_plain,
    things_on,
)
from vision.match.shortlist import KEPT, Lead, thumbnail
from vision.pictures import Array
from vision.quads import (
    Quad,
    Scene,
    area,
    as_corners,
    as_quad,
    frame,
    grown,
    mapping,
    project,
    shared_area,
)
from vision.readings import Reading, Seen

_AT_A_TIME, _MOST_LEADS = 8, 4
_FEW = 6  # keypoints: so few count only in a strip under another card
_LEAST_LIKENESS = 0.4  # of thumbnails, where the card shows
SAME_PLACE = 0.85  # overlap
_COVERED = 0.85  # of an overlap
_MOST_SIZE_GAP = 1.8  # a ratio of areas
_WELL_ALIGNED, _CLEAN = 0.75, 0.99  # shares of a card's strokes that show
ILLUSTRATED = 0.5  # fullness
_STRANGER = 0.4  # of an enrolled card's strokes, to be taken for some card
_SMALL_THINGS, _MOST_HIDDEN = 0.12, 0.75  # of a face, and of what shows of it


@dataclass(frozen=True)
class _Look:
    reading: Reading
    shown: float
    covers: Sequence[Array]
    """The outlines of all that lies on it."""


@dataclass(eq=False)
class _Place:
    """Where a card may lie: by its keypoints, or because one lay there before."""

    pose: Pose | None
    face: Quad | None = None
    free: Array = field(default_factory=lambda: np.ones(0, bool))
    """The keypoints that no card has accounted for."""
    leads: list[Lead] | None = None
    rank: float = 0
    looked: bool = False
    look: _Look | None = None


class Peeling:
    def __init__(self, library: Library, judge: Judge, scene: Scene, cards: list[Quad]) -> None:
        self._library, self._judge, self._scene = library, judge, scene
        self._cards: list[tuple[Quad, Sequence[Array]]] = [(card, ()) for card in cards]
        self._sound = list(cards)

    def read(self, hints: Sequence[Quad], poses: Sequence[Pose]) -> list[Reading]:
        """A place that comes to nothing is looked at again whenever a card is found on it."""
        places = [_Place(None, face_of(hint)) for hint in hints]
        places += (_Place(pose, free=np.ones(len(pose.points), bool)) for pose in poses)
        found = []
        while look := self._next(places):
            card = as_quad(look.reading.corners)
            found.append(look.reading)
            places += (_Place(None, face_of(each)) for each in _in_line(card, self._sound))
            self._cards.append((card, look.covers))
            self._sound += [card] * look.reading.matched
            for place in places:
                if place.pose:
                    place.free &= ~_within(place.pose.points, card) | _on(place, look.covers)
                if place.look is look or (place.face is not None and shared_area(place.face, card)):
                    place.leads, place.looked, place.look = None, False, None
            places = [p for p in places if not p.pose or p.free.sum() >= max(3, len(p.free) / 3)]
        return found

    def _next(self, places: list[_Place]) -> _Look | None:
        """Failing all else, a card that isn't known or is mostly hidden may lie on top."""
        while waiting := list(islice((p for p in places if self._is_waiting(p)), _AT_A_TIME)):
            place = max(waiting, key=lambda each: each.rank)
            place.look, place.looked = self._look(place), True
            if place.look and place.look.reading.matched:
                return place.look
        strangers = (p.look for p in places if p.look and p.look.shown > _STRANGER)
        return max(strangers, key=lambda look: look.shown, default=None)

    def _is_waiting(self, place: _Place) -> bool:
        if place.leads is None:
            place.leads = self._leads(place)
        return bool(place.leads) and not place.looked

    def _leads(self, place: _Place) -> list[Lead]:
        """The faces that are most like what shows round its keypoints."""
        if place.pose:
            middle = place.pose.points.mean(axis=0)
            like = min(self._sound, key=lambda card: np.abs(card - middle).sum(), default=None)
            place.face = place.pose.face(None if like is None else face_of(like))
        quad = place.face
        if quad is None or not self._is_new(card_of(quad)):
            return []
        under = [grown(card, 0.01) for card, covers in self._cards if _hides(card, covers, quad)]
        if place.pose and len(place.pose.points) < _FEW and not under:
            return []
        visible, near = (
            Face(self._scene, quad, x).visible for x in (under, under + _beyond(place))
        )
        if visible.mean() < 0.8 * self._library.tuning.fit.least_visible:
            return []
        seen = thumbnail(self._scene, quad)
        whole, part = (_likeness(self._library.thumbnails, seen, x) for x in (visible, near))
        likeness = np.maximum(whole, (whole + 2 * part) / 3)
        best = np.argsort(-likeness)[:_MOST_LEADS].tolist()
        place.rank = float(whole[best[0]])
        return [
            Lead(i, float(likeness[i]), quad, under) for i in best if likeness[i] > _LEAST_LIKENESS
        ]

    def _is_new(self, card: Quad) -> bool:
        size = area(card)
        usual = median(map(area, self._sound)) if self._sound else size
        return (
            size > SIZE[0] * SIZE[1] / 8
            and usual / _MOST_SIZE_GAP < size < usual * _MOST_SIZE_GAP
            and all(shared_area(card, other) < SAME_PLACE * size for other, _ in self._cards)
        )

    def _look(self, place: _Place) -> _Look | None:
        assert place.leads
        first, scene = place.leads[0], self._scene
        family = self._library.families[first.index]
        template = self._library.template(family)
        fit = template.fit(Face(scene, first.quad, first.under))
        if place.pose and (fit is None or fit.shown < _WELL_ALIGNED):
            fit = template.fit(Face(scene, first.quad, [*first.under, *_beyond(place)])) or fit
        if fit is None or fit.shown < _STRANGER or not self._is_new(card_of(fit.face.quad)):
            return None
        numbered = self._judge.has_number(family)
        if fit.face.under and fit.fullness < ILLUSTRATED and not numbered:
            return None  # A few pips can't be known from some of them.
        face = Face(scene, fit.face.quad, first.under)
        leads = [replace(lead, quad=face.quad) for lead in place.leads]
        verdict = self._judge.judge(scene, leads)
        clean = first.under and verdict and verdict.entry and verdict.shown > _CLEAN
        things = [] if clean else things_on(fit.known, face, fit.face.visible)
        if not (verdict and verdict.entry) and (numbered or fit.fullness >= ILLUSTRATED):
            ways: Iterable[list[Thing]] = _ways_to_hide(fit.known, face, things, numbered=numbered)
            if verdict and verdict.other_print:
                # All fits but for a word. That may be a token's own, if nothing else is amiss.
                alone = len(things) == 1 and things[0].is_token and is_plain(face, things[0])
                ways = [things] if alone else []
            for hiding in ways:
                under = [*first.under, *(thing.outline for thing in hiding)]
                again = self._judge.judge(scene, [replace(lead, under=under) for lead in leads])
                if again and again.matched:
                    verdict, things = again, hiding
                    if again.entry:
                        break
        if verdict is None:
            return None
        corners, entry = as_corners(verdict.card), verdict.entry
        if entry is None:
            reading = Reading(Seen.UNSURE, corners, None, verdict.guesses, verdict.matched)
        elif entry.kind is Kind.CARD:
            own = any(member.entry is entry for member in family.members)
            token = own and any(thing.is_token for thing in things)
            reading = Reading(Seen.CARD, corners, entry.id, matched=True, token=token)
        else:
            reading = Reading(Seen.FACE_DOWN, corners, matched=True)
        return _Look(reading, verdict.shown, [*first.under, *(thing.outline for thing in things)])


def _likeness(thumbnails: Array, seen: Array, visible: Array) -> Array:
    middle = cv2.resize(visible, (KEPT + 4, KEPT + 4), interpolation=cv2.INTER_AREA)[2:-2, 2:-2]
    weights = np.tile(middle.ravel(), 3)
    powers = (thumbnails * thumbnails) @ weights * ((seen * seen) @ weights)
    return np.asarray(thumbnails @ (seen * weights) / np.sqrt(powers + 1e-6))


def _beyond(place: _Place) -> list[Quad]:
    """The parts of its face that lie well to the right of its keypoints, or below, and so on."""
    if place.pose is None or place.face is None:
        return []
    to_face = mapping(place.face, frame((1, 1)) + 0.5)
    (left, top), (right, bottom) = np.percentile(
        project(place.pose.points, to_face), (3, 97), axis=0
    )
    boxes = (
        (-1, -1, left - 0.2, 2),
        (right + 0.2, -1, 2, 2),
        (-1, -1, 2, top - 0.15),
        (-1, bottom + 0.15, 2, 2),
    )
    corners = (np.clip([(a, b), (c, b), (c, d), (a, d)], -0.1, 1.1) for a, b, c, d in boxes)
    return [project(each, np.linalg.inv(to_face)) for each in corners]


def _ways_to_hide(
    known: Face, face: Face, things: list[Thing], *, numbered: bool
) -> Iterator[list[Thing]]:
    """Other art in the same frame looks like a large thing, too. Only a number could tell.

    Without one, a whole strip must show from edge to edge.
    """
    shown = float(face.visible.mean())
    most = _MOST_HIDDEN * shown if numbered else min(_MOST_HIDDEN * shown / 3, _SMALL_THINGS)

    def is_a_cover(thing: Thing) -> bool:
        sized = _SMALL_THINGS < thing.share < _MOST_HIDDEN
        return sized and is_opaque(known, face, thing) and has_an_edge(face, thing)

    things = [
        t
        for t in things
        if (t.is_token and is_plain(face, t)) or is_foreign(known, face, t) or is_a_cover(t)
    ]
    hidden, cover = sum(thing.share for thing in things), cover_of(known, face)
    if 0 < hidden < min(most, _SMALL_THINGS / 2):
        yield things
    if is_a_cover(cover):
        small = [thing for thing in things if thing.share < _SMALL_THINGS and numbered]
        yield [cover, *small]
    if _SMALL_THINGS / 2 <= hidden < most:
        yield things


def _in_line(card: Quad, others: Sequence[Quad]) -> Iterator[Quad]:
    """Cards are laid evenly, so one with few keypoints may lie between two, or next along."""
    for other in others:
        if shared_area(card, other) and np.dot(card[1] - card[0], other[1] - other[0]) > 0:
            yield from ((card + other) / 2, 2 * card - other)


def _hides(card: Quad, covers: Sequence[Array], face: Quad) -> bool:
    """Not if they overlap only where the card is covered itself: the face may be that cover."""
    if not shared_area(card, face):
        return False
    to_card = mapping(face_of(card), frame(HALF))
    overlap, covered = np.zeros((2, *HALF[::-1]), np.uint8)
    for mask, outline in ((overlap, face), *((covered, cover) for cover in covers)):
        cv2.fillConvexPoly(mask, project(outline, to_card).round().astype(np.int32), [1])
    return bool(cv2.dilate(covered, np.ones((5, 5)))[overlap > 0].sum() <= _COVERED * overlap.sum())


def _on(place: _Place, covers: Sequence[Array]) -> Array:
    on = np.zeros(len(place.free), bool)
    for cover in covers:
        on |= place.pose is not None and _within(place.pose.points, cover)
    return on


def _within(points: Array, convex: Array) -> Array:
    edges, ways = np.roll(convex, -1, axis=0) - convex, points[:, None] - convex
    sides = edges[:, 0] * ways[..., 1] - edges[:, 1] * ways[..., 0]
    return np.asarray((sides >= 0).all(axis=1) | (sides <= 0).all(axis=1))
