"""Guessing the names of cards, with no deck."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.lettering import lines
from vision.lettering.faint import read_faint_title
from vision.lettering.lines import Lettering, Line
from vision.lettering.model import Model
from vision.lettering.names import Guess, Names, numbers_on, title_on
from vision.locate.cutting import find_cards
from vision.locate.outlines import find_outlines
from vision.pictures import Array, Picture
from vision.quads import (
    Quad,
    Scene,
    area,
    as_corners,
    as_quad,
    extent,
    frame,
    reading_order,
    shared_area,
    turned,
)
from vision.readings import Corners
from vision.tuning import DEFAULT_TUNING

_SEARCHED_PIXELS, _SEARCHED_CARD = 1_500_000, 256
_MOST_LOOSE_LINES = 200
_TALL = 1.4
_WORD = 1.4
"""A box that is squatter than this holds no title."""
_ENOUGH_PRINT = 8
"""So many letters, well read, show which way is up."""


@dataclass(frozen=True)
class Cover:
    """What a card's print says. `title` and `number` are as read, whatever the list of names."""

    corners: Corners
    guesses: tuple[Guess, ...] = ()
    title: str = ""
    number: str = ""

    @property
    def clear(self) -> bool:
        return bool(self.guesses and self.guesses[0].clear)


def guess_card(model: Model, scene: Scene, card: Quad, names: Names) -> Cover:
    """Looks closer for as long as the name is unclear."""
    lettering = lines.read_card(model, scene, card)
    first = best = _cover(lettering, names)
    ways = [lettering]
    if sum(line.weight for line in lettering.lines) < _ENOUGH_PRINT:
        ways.append(Lettering(turned(lettering.card, 2), ()))
    for look in (read_faint_title, lines.read_head):
        if best.clear:
            break
        ways = [replace(way, lines=(*way.lines, *look(model, scene, way.card))) for way in ways]
        best = max((_cover(way, names) for way in ways), key=_score)
    return replace(best, title=first.title)


def guess_photo(model: Model, picture: Picture, names: Names) -> list[Cover]:
    """Cards are found by their outlines, and those that have none by their titles."""
    scene = Scene(picture)
    covers = [guess_card(model, scene, as_quad(card), names) for card in find_cards(picture)]
    named = [as_quad(cover.corners) for cover in covers if cover.clear]
    # One or two outlines may be a mat or a panel. Several of a size are cards, and have been read.
    done = [as_quad(cover.corners) for cover in covers] if len(covers) > 2 else named
    loose = _loose_lines(model, scene, done)
    titles = [phrase for phrase in lines.phrases(loose) if names.is_title(phrase)]
    outlines = list(find_outlines(picture, DEFAULT_TUNING.outlines)) if titles else []
    for title in sorted(titles, key=lambda phrase: -sum(area(line.quad) for line in phrase)):
        middle = title[0].quad.mean(axis=0)
        alone = _cover(Lettering(title[0].quad, title), names).guesses
        under = [cover for cover in covers if _holds(as_quad(cover.corners), middle)]
        if any(g.name == h.name for each in under for g in each.guesses[:1] for h in alone):
            continue  # That card has its name already; its rules may repeat it.
        card = _card_under(title[0], outlines, done)
        on_it = tuple(line for line in loose if _holds(card, line.quad.mean(axis=0)))
        found = max(
            guess_card(model, scene, card, names),
            _cover(Lettering(card, on_it), names),
            key=_score,
        )
        same = [cover for cover in covers if _is_one_card(as_quad(cover.corners), card)]
        if all(_score(found) > _score(cover) for cover in same) and found.guesses:
            covers = [*(cover for cover in covers if cover not in same), found]
    return [covers[index] for index in reading_order([as_quad(c.corners) for c in covers])]


def _cover(lettering: Lettering, names: Names) -> Cover:
    numbers = numbers_on(lettering)
    number = max(numbers, key=numbers.__getitem__, default="")
    guesses = tuple(names.guesses(lettering))
    return Cover(as_corners(lettering.card), guesses, title_on(lettering), number)


def _score(cover: Cover) -> float:
    return cover.guesses[0].score if cover.guesses else -np.inf


def _loose_lines(model: Model, scene: Scene, cards: list[Quad]) -> list[Line]:
    """The print that is on none of these cards."""
    scale = min(2, (_SEARCHED_PIXELS / np.prod(scene.size)) ** 0.5)
    if cards:  # Any others are about as large, and need no closer look than these had.
        scale = min(scale, _SEARCHED_CARD / min(min(extent(card)) for card in cards))
    width, height = (max(3, round(side * scale / 32)) * 32 for side in scene.size)
    boxes = lines.find_boxes(model, scene, frame(scene.size), (width, height))
    free = [box for box in boxes if not any(_holds(card, box.mean(axis=0)) for card in cards)]
    free = [box for box in free if max(extent(box)) > _WORD * min(extent(box))]
    free.sort(key=lambda box: -min(extent(box)))
    return [lines.read_either_way(model, scene, box) for box in free[:_MOST_LOOSE_LINES]]


def _card_under(title: Line, outlines: list[Quad], others: list[Quad]) -> Quad:
    """An outline with this title at its head, or else about where such a card would lie."""
    length, height = extent(title.quad)
    usual = np.median([min(extent(card)) for card in others]) if others else 11 * height
    width = max(float(usual), length / 0.8)
    # Halfway between a title in the middle and one on the left.
    left = 0.5 - (0.29 * width + 0.25 * length) / length
    top = 0.5 - 0.08 * _TALL * width / height
    card = lines.part_of(title.quad, left, top, left + width / length, top + _TALL * width / height)

    def overlap(outline: Quad) -> float:
        shared = shared_area(outline, card)
        return shared / (area(outline) + area(card) - shared)

    around = (outline for outline in outlines if _holds(outline, title.quad.mean(axis=0)))
    best = max(around, key=overlap, default=card)
    if overlap(best) < 0.35:
        return card
    return turned(best, int(np.hypot(*(best - card[0]).T).argmin()))


def _is_one_card(one: Quad, other: Quad) -> bool:
    return shared_area(one, other) > 0.7 * min(area(one), area(other))


def _holds(quad: Quad, point: Array) -> bool:
    return cv2.pointPolygonTest(quad, point.tolist(), False) > 0
