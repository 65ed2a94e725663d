"""What a bot makes of its collection: which comics it wants, and what it could display."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.engine.money import Cents
from companion.games.bagged_boarded.bots.moves import Secrets
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.parts import SMALLEST_SET
from companion.games.bagged_boarded.rules.ending.scoring import set_value
from companion.games.bagged_boarded.rules.prices import Price
from companion.games.bagged_boarded.rules.views.view import View

_KEENNESS = (4, 16, 55, 50, 80, 110, 140, 170)
"""What a hero's next issue seems worth, in cents, to a player who has none, one, two and so on."""


class Showing(NamedTuple):
    hero: Hero
    cards: tuple[CardId, ...]
    gain: Cents


class Collection:
    def __init__(self, view: View, secrets: Secrets) -> None:
        assert view.seat is not None
        self.view, self.secrets = view, secrets
        self.me = view.players[view.seat]
        self.cash = self.me.cash or 0
        self.bagged = [*(comic.card for comic in self.me.bagged), *secrets.bagged]
        self.loose = [*(comic.card for comic in self.me.loose), *secrets.loose]
        self.values = {each.hero: each.cents for each in view.heroes}
        self._catalogue = view.edition.catalogue
        self._shown = {each.hero: len(each.comics) for each in self.me.sets}
        self._closed = {each.hero for each in self.me.sets if each.slab is not None}
        self._held = self._by_hero([*self.bagged, *self.loose])

    @property
    def in_rows(self) -> dict[CardId, Price]:
        slots = (slot for row in self.view.rows for slot in row.slots)
        return {slot.comic.card: slot.price for slot in slots if slot.comic and slot.price}

    def want(self, card: CardId, besides: Iterable[CardId] = ()) -> Cents:
        """What this comic adds to the rest of the collection."""
        heroes = [hero for hero in self._heroes(card) if hero not in self._closed]
        coming = [hero for other in besides for hero in self._heroes(other)]
        counts = [
            self._shown.get(hero, 0)
            + len(set(self._held.get(hero, ())) - {card})
            + coming.count(hero)
            for hero in heroes
        ]
        if self.view.is_last_day:
            counts = [count for count in counts if count >= SMALLEST_SET - 1]
        return max((_KEENNESS[min(count, len(_KEENNESS) - 1)] for count in counts), default=0)

    def value(self, card: CardId) -> Cents:
        return max(self.values.get(hero, 0) for hero in self._heroes(card))

    def best_first(self, cards: Iterable[CardId]) -> list[CardId]:
        return sorted(cards, key=lambda card: (self.want(card), self.value(card)), reverse=True)

    def spare(self, cards: Iterable[CardId]) -> list[CardId]:
        """Those that lead to no set, the most valuable first."""
        junk = (card for card in cards if self.want(card) <= _KEENNESS[0])
        return sorted(junk, key=self.value, reverse=True)

    def growing(self, hero: Hero) -> bool:
        return hero in self._held

    def showings(self, cards: Iterable[CardId], points: int = 99) -> list[Showing]:
        """The sets to start or add to from these cards, the best first."""
        left, plan = list(cards), []
        while possible := [
            showing
            for hero, issues in self._by_hero(left).items()
            if (showing := self._showing(hero, issues[:points]))
        ]:
            best = max(possible, key=lambda showing: showing.gain)
            plan.append(best)
            left = [card for card in left if card not in best.cards]
            points -= len(best.cards)
        return plan

    def _showing(self, hero: Hero, cards: list[CardId]) -> Showing | None:
        edition, shown = self.view.edition, self._shown.get(hero, 0)
        if hero in self._closed or not cards or shown + len(cards) < SMALLEST_SET:
            return None
        gain = set_value(edition, shown + len(cards)) - set_value(edition, shown)
        debut = hero not in self.view.unique_heroes and self.view.superpowers_left
        return Showing(hero, tuple(cards), gain + (edition.hero_track[1] if debut else 0))

    def _heroes(self, card: CardId) -> tuple[Hero, ...]:
        return self._catalogue.cards[card].heroes

    def _by_hero(self, cards: Iterable[CardId]) -> dict[Hero, list[CardId]]:
        sorted_out: dict[Hero, list[CardId]] = {}
        for card in cards:
            for hero in self._heroes(card):
                sorted_out.setdefault(hero, []).append(card)
        return sorted_out
