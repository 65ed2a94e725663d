"""The practice deck: a cover for each of the 156 cards of Bagged & Boarded's catalogue."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL.Image import Image

from companion.devices.camera.cards import FACE_DOWN, Cards, NewSeries
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.catalogue import Catalogue, FormerName, Publisher
from companion.games.bagged_boarded.edition.facts import Edition, LearningEdition, default_edition
from companion.games.bagged_boarded.edition.mending import with_hero
from companion.games.bagged_boarded.model.commands import NameHero
from companion.games.bagged_boarded.printing.covers import FONT, Cover, Star, draw_back, draw_cover
from companion.games.bagged_boarded.rules.wording import publisher_name
from vision.pictures import Picture


class PracticeDeck:
    def __init__(self, catalogue: Catalogue | None = None, font: Path = FONT) -> None:
        catalogue = catalogue or default_edition().catalogue
        stars = {hero: Star(hero, number) for number, hero in enumerate(catalogue.heroes)}
        self.covers = {
            card.id: Cover(card.publisher, tuple(stars[hero] for hero in card.heroes), card.issue)
            for card in catalogue.cards.values()
        }
        self._font = font

    def picture(self, card: str) -> Picture:
        if card == FACE_DOWN:
            return back_picture()
        return as_picture(draw_cover(self.covers[card], self._font))


def cards_of(edition: Edition) -> Cards:
    slots = edition.reserve.loose_slots, edition.reserve.bagged_slots
    titles = tuple(publisher_name(edition, each.name) for each in edition.publishers)
    whole = _whole(edition.publishers, edition.former_names, slots, titles, edition.made_up)
    return _being_learnt(edition, whole) if isinstance(edition, LearningEdition) else whole


@lru_cache(maxsize=4)
def _whole(
    publishers: tuple[Publisher, ...],
    former: tuple[FormerName, ...],
    slots: tuple[int, ...],
    titles: tuple[Words, ...],
    made_up: frozenset[str],
) -> Cards:
    return replace(_cards(Catalogue(publishers, former), slots, titles), made_up=made_up)


@lru_cache(maxsize=4)
def _being_learnt(edition: Edition, whole: Cards) -> Cards:
    cards = _cards(edition.catalogue, whole.slots, whole.sets)
    series = {hero: each for hero, each in cards.series.items() if hero not in edition.made_up}
    return replace(cards, series=series, once_each=whole)


def _cards(catalogue: Catalogue, slots: tuple[int, ...], titles: Iterable[Words]) -> Cards:
    return Cards(
        slots=slots,
        titles={card.id: card.title for card in catalogue.cards.values()},
        sets={
            title: [card.id for card in catalogue.cards_of([publisher])]
            for title, publisher in zip(titles, catalogue.publishers, strict=True)
        },
        series={
            hero: {card.id: str(card.issue) for card in issues}
            for hero, issues in catalogue.issues_of.items()
        },
        named=lambda typed: catalogue.card_named(typed, any_partner=True).id,
        picture=PracticeDeck(catalogue).picture,
        new_series=NewSeries(say("A new hero? The name on the cover"), NameHero, with_hero),
    )


@cache
def back_picture() -> Picture:
    return as_picture(draw_back())


def as_picture(drawing: Image) -> Picture:
    return cv2.cvtColor(np.asarray(drawing), cv2.COLOR_RGB2BGR)
