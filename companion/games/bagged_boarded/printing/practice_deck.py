"""The practice deck: a cover for each of the 156 cards of Bagged & Boarded's catalogue."""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL.Image import Image

from companion.devices.camera.cards import FACE_DOWN, Cards, NewSeries
from companion.engine.words import say
from companion.games.bagged_boarded.edition.catalogue import Catalogue, FormerName, Publisher
from companion.games.bagged_boarded.edition.facts import Edition, LearningEdition, default_edition
from companion.games.bagged_boarded.edition.mending import with_hero
from companion.games.bagged_boarded.model.commands import NameHero
from companion.games.bagged_boarded.printing.covers import FONT, Cover, Star, draw_back, draw_cover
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
    whole = _whole(edition.publishers, edition.former_names, slots)
    return _being_learnt(edition, whole) if isinstance(edition, LearningEdition) else whole


@lru_cache(maxsize=4)
def _whole(
    publishers: tuple[Publisher, ...], former: tuple[FormerName, ...], slots: tuple[int, ...]
) -> Cards:
    return _cards(Catalogue(publishers, former), slots)


@lru_cache(maxsize=4)
def _being_learnt(edition: Edition, whole: Cards) -> Cards:
    cards = _cards(edition.catalogue, whole.slots)
    series = {hero: each for hero, each in cards.series.items() if hero not in edition.made_up}
    return replace(cards, series=series, once_each=whole)


def _cards(catalogue: Catalogue, slots: tuple[int, ...]) -> Cards:
    return Cards(
        slots=slots,
        titles={card.id: card.title for card in catalogue.cards.values()},
        sets={
            publisher: [card.id for card in catalogue.cards_of([publisher])]
            for publisher in catalogue.publishers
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
