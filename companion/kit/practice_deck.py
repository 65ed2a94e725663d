"""The practice deck: a cover for each of the 156 cards of Bagged & Boarded's catalogue."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.games.bagged_boarded.catalogue import Catalogue
from companion.games.bagged_boarded.edition import default_edition
from companion.kit.covers import FONT, Cover, Star, draw_cover


class PracticeDeck:
    def __init__(self, catalogue: Catalogue | None = None, font: Path = FONT) -> None:
        catalogue = catalogue or default_edition().catalogue
        stars = {hero: Star(hero, number) for number, hero in enumerate(catalogue.heroes)}
        self.covers = {
            card.id: Cover(card.publisher, tuple(stars[hero] for hero in card.heroes), card.issue)
            for card in catalogue.cards.values()
        }
        self._font = font

    def picture(self, card: str) -> NDArray[np.uint8]:
        """A cover as OpenCV holds pictures: blue, green, red."""
        return np.asarray(draw_cover(self.covers[card], self._font))[..., ::-1].copy()
