"""What a game tells the camera about an edition's cards."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.engine.commands import Command
from companion.engine.errors import BadInput
from companion.engine.words import Words
from vision.deck.store import Deck, deck_folder
from vision.pictures import Picture

PRACTICE = "practice"
"""The deck that is drawn by the game, not photographed."""

FACE_DOWN = "face down"
"""In place of a card's id: it shows its back."""


@dataclass(frozen=True)
class NewSeries:
    """How a name that is printed on a card gets into a catalogue that lacks it."""

    question: Words
    command: Callable[[str], Command]
    """In a game."""
    added: Callable[[Any, str, Collection[str]], Any]
    """Between games: the edition with this name, and still with the series that are in use."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Cards:
    """Pages cache by its identity, so give the same object for the same edition."""

    slots: tuple[int, ...]
    """How many each row has. The rows' titles are in the game's `row_rules`."""
    titles: Mapping[str, str]
    """By id, in catalogue order."""
    sets: Mapping[Words, Sequence[str]]
    """The ids that are taught together, by their set's name. A card is in one set."""
    series: Mapping[str, Mapping[str, str]]
    """A picker's headings, each with its ids and their short labels. A card may be in several."""
    named: Callable[[str], str]
    """The id that a typed name or a deck's own id stands for, or `BadInput`."""
    picture: Callable[[str], Picture]
    """Draws the practice card for an id, or the back for `FACE_DOWN`."""
    once_each: "Cards | None" = None
    """Where a game still knows some cards under two ids: the deck to teach, by its best guess."""
    new_series: NewSeries | None = None
    made_up: Collection[str] = ()
    """The series that only hold a place until the real ones have been named."""

    def find(self, typed: str) -> str | None:
        try:
            return self.named(typed)
        except BadInput:
            return None

    def set_of(self, card: str) -> Words:
        return next(name for name, cards in self.sets.items() if card in cards)

    def made_up_among(self, cards: Collection[str]) -> list[str]:
        return [n for n, own in self.series.items() if n in self.made_up and own.keys() & cards]

    def series_among(self, only: Sequence[str] | None, first: str | None) -> list[str]:
        """Those with any of these cards, or else the real ones. Those that hold `first` lead."""
        found = (
            name
            for name, cards in self.series.items()
            if (cards.keys() & only if only else name not in self.made_up or first in cards)
        )
        return sorted(found, key=lambda name: first not in self.series[name])


def enrol_practice_deck(decks: Path, cards: Cards) -> Deck:
    """Drawn and learnt now, unless it is there already."""
    deck = Deck(deck_folder(decks, PRACTICE))
    if not deck.ids():
        deck.enrol_back(cards.picture(FACE_DOWN))
        deck.enrol_all((card, cards.picture(card)) for card in cards.titles)
    return deck
