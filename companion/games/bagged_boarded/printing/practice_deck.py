"""The practice deck: a cover for each of the 156 cards of Bagged & Boarded's catalogue."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL.Image import Image

from companion.games.bagged_boarded.edition.catalogue import Catalogue
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.printing.covers import FONT, Cover, Star, draw_back, draw_cover
from vision.deck.store import Deck, deck_folder
from vision.pictures import Picture

PRACTICE = "practice"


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
        return as_picture(draw_cover(self.covers[card], self._font))


def enrol_practice_deck(decks: Path) -> Deck:
    """The deck called "practice", drawn and learnt now unless it is there already."""
    deck = Deck(deck_folder(decks, PRACTICE))
    if not deck.ids():
        drawn = PracticeDeck()
        deck.enrol_back(back_picture())
        deck.enrol_all((card, drawn.picture(card)) for card in drawn.covers)
    return deck


@cache
def back_picture() -> Picture:
    return as_picture(draw_back())


def as_picture(drawing: Image) -> Picture:
    return cv2.cvtColor(np.asarray(drawing), cv2.COLOR_RGB2BGR)
