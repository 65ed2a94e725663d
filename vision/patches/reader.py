"""Reading a patch of table, from one still picture to the next.

Only the groups in which something has changed are read again. A card that is no longer found is
still there until the table shows in its place.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.deck.store import Entry
from vision.locate.cutting import is_printed
from vision.locate.outlines import find_outlines
from vision.match.recogniser import Recogniser
from vision.patches.groups import grouped
from vision.patches.likenesses import Likenesses
from vision.patches.surface import Surface
from vision.pictures import Array, Picture
from vision.quads import (
    Quad,
    Scene,
    area,
    as_corners,
    as_quad,
    extent,
    project,
    shared_area,
    upright,
)
from vision.readings import MIN_CARD_WIDTH, PatchReading, Reading, Seen
from vision.tuning import DEFAULT_TUNING, Range, between

_USUAL_WIDTH = 1.25 * MIN_CARD_WIDTH
_ANY_WIDTH = (0.5 * MIN_CARD_WIDTH, 8 * MIN_CARD_WIDTH)
_UNMOVED = 0.12  # of a card's width, at any corner


class PatchReader:
    """One for each patch. Readings' corners count from the top left of the patch's box."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._revision: int | None = None
        self._entries: set[Entry] = set()
        self._cards: list[Reading] = []
        self._likenesses = Likenesses()
        self._surface: Surface | None = None
        self._width: float | None = None

    def read(self, picture: Picture, corners: ArrayLike) -> PatchReading:
        quad = as_quad(corners)
        left, top, width, height = cv2.boundingRect(as_quad(quad.clip(0, picture.shape[1::-1])))
        part, quad = (
            picture[top : top + height, left : left + width],
            quad - np.array((left, top), np.float32),
        )
        if min(part.shape[:2]) < MIN_CARD_WIDTH / 2:
            return PatchReading(())
        learnt = self._follow_deck()
        surface = Surface(part, quad, self._surface, everywhere=learnt)
        scene = Scene(part)
        is_another = partial(self._likenesses.is_another, scene)
        kept: list[Reading] = []
        stirred: list[tuple[Reading, ...]] = []
        for group in grouped(self._cards):
            unread = any(card.seen is Seen.UNSURE for card in group) and (learnt or len(group) > 1)
            changed = (c.hidden or surface.has_changed(_quad(c)) or is_another(c) for c in group)
            if unread or any(changed):
                stirred.append(group)
            else:
                kept += group
        found = self._search(part, surface, kept, [card for group in stirred for card in group])
        found = [card for card in found if shared_area(_quad(card), quad) > area(_quad(card)) / 2]
        self._likenesses.note(scene, found)
        for group in stirred:
            found = _with_the_covered(group, found, kept, surface, is_another)
        self._cards, self._surface = kept + found, surface
        if not any(card.hidden for card in found):
            surface.learn_table([_quad(card) for card in self._cards])
        face_up = [card for card in _once_each(self._cards) if card.seen is not Seen.FACE_DOWN]
        return PatchReading(grouped(face_up), self._width)

    def _follow_deck(self) -> bool:
        """Whether it has changed. If it has only grown, what was read still holds."""
        deck = self._recogniser.deck
        if (revision := deck.revision()) == self._revision:
            return False
        entries = set(deck.entries())
        if not self._entries <= entries:
            self._cards = []
        self._revision, self._entries = revision, entries
        return True

    def _search(
        self, part: Picture, surface: Surface, kept: list[Reading], stirred: list[Reading]
    ) -> list[Reading]:
        hints = [_quad(card) for card in stirred]
        where = surface.to_search(hints, [_quad(card) for card in kept])
        find = self._recogniser.read_overlapped
        found = find(part, kept, where, self._width or _USUAL_WIDTH, hints) if where.any() else []
        sized = self._width or any(card.matched for card in found)
        if not sized and (outlines := _outlines(part, surface, [], _ANY_WIDTH)):
            # They may be much larger or smaller than usual.
            found = find(part, kept, where, median(extent(card)[0] for card in outlines), ())
        if widths := [extent(_quad(card))[0] for card in (*kept, *found) if card.matched]:
            self._width = median(widths)
        taken = [_quad(card) for card in (*kept, *found)]
        within = (0.9 * self._width, 1.1 * self._width) if self._width else _ANY_WIDTH
        unknown = _outlines(part, surface, taken, within)
        return found + [Reading(Seen.UNSURE, as_corners(card)) for card in unknown]


def _outlines(
    picture: Picture, surface: Surface, taken: Sequence[Quad], widths: Range
) -> list[Quad]:
    """Whatever else is shaped and printed like a card."""
    left, top, width, height = surface.unexplained(taken)
    if not width:
        return []
    part, corner = (
        picture[top : top + height, left : left + width],
        np.array((left, top), np.float32),
    )
    cards, scene = list(taken), Scene(picture)

    def is_wanted(rough: Quad) -> bool:
        card = rough + corner
        return (
            between(min(extent(card)), widths)
            and between(min(extent(card)) / max(extent(card)), DEFAULT_TUNING.photos.unknown_shape)
            and all(shared_area(card, each) < 0.8 * min(area(card), area(each)) for each in cards)
        )

    least = min(widths[0] ** 2 / (width * height), 0.5)
    for outline in find_outlines(
        part,
        replace(DEFAULT_TUNING.outlines, least_area=least),
        is_wanted,
        pixels=width * height // 6,
    ):
        if is_printed(scene, upright(outline + corner), DEFAULT_TUNING):
            cards.append(upright(outline + corner))
    return cards[len(taken) :]


def _with_the_covered(
    group: Sequence[Reading],
    found: list[Reading],
    kept: list[Reading],
    surface: Surface,
    is_another: Callable[[Reading], bool],
) -> list[Reading]:
    """`found`, and the cards of an earlier group that can't be read now but haven't gone."""
    named = {card.card: card for card in (*kept, *found) if card.card}
    shift = _moved_by([(card, named[card.card]) for card in group if card.card in named])
    for card in group:
        if not card.card or card.card in named:
            continue
        quad = project(_quad(card), shift)
        there = (each for each in found if not each.hidden and _lies_at(each, quad))
        if (same := next(there, None)) and same.seen is Seen.UNSURE:
            name = replace(card, corners=same.corners, hidden=card.hidden and not same.matched)
            if not is_another(name):
                found = [name if each is same else each for each in found]
        elif not same and not surface.shows_table(quad, [_quad(each) for each in found]):
            found = [*found, replace(card, corners=as_corners(quad), hidden=True, token=False)]
    return found


def _moved_by(pairs: Sequence[tuple[Reading, Reading]]) -> Array:
    """How a knock, or a hand, has moved most of a group."""
    if pairs:
        then, now = (np.vstack([_quad(pair[side]) for pair in pairs]) for side in (0, 1))
        leeway = _UNMOVED * extent(now[:4])[0]
        shift, agree = cv2.estimateAffinePartial2D(then, now, ransacReprojThreshold=leeway)
        if shift is not None and agree.mean() > 0.5:
            return np.vstack([shift, (0, 0, 1)])
    return np.eye(3)


def _once_each(cards: Sequence[Reading]) -> list[Reading]:
    """Two cards that are read by one name can't both be right."""
    names = [card.card for card in cards]
    return [
        Reading(Seen.UNSURE, card.corners) if card.card and names.count(card.card) > 1 else card
        for card in cards
    ]


def _lies_at(card: Reading, quad: Quad) -> bool:
    return bool(np.hypot(*(_quad(card) - quad).T).max() < _UNMOVED * extent(quad)[0])


def _quad(card: Reading) -> Quad:
    return as_quad(card.corners)
