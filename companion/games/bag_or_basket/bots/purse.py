"""What one shopper may pay or steal, and still be able to finish."""

from typing import Literal

from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.model.state import Book

Stealing = Literal["never", "when short", "always"]

PATIENCE = 30
"""Throws with no good, after which a bot whose handbag can be full stops saving up."""


class Purse:
    def __init__(self, edition: Edition, book: Book, steals: Stealing, throw: int) -> None:
        self._edition, self._cash = edition, book.cash
        self._held = set(book.by_stand)
        self.wanted = frozenset(edition.lowest_prices.keys() - self._held)
        self.needs = edition.goal - len(book.marks)
        limit = edition.shopping.handbag
        self._room = 0 if steals == "never" else edition.shopping.room(len(book.handbag))
        self.short = self._cash < self._at_full_price(self.needs)
        self.needs_specials = self.short and (
            steals == "never" or self._cash < self._at_full_price(self.needs - self._room)
        )
        idle = throw - max((mark.throw for mark in book.marks), default=0) if limit else 0
        purchases = self.needs - self._room
        self._saving = (
            purchases > 0
            and idle < PATIENCE
            and edition.least_cost(purchases, self._held) <= self._cash
        )
        if limit:
            lowest = edition.lowest_prices
            to_be_had = (n for n in self.wanted if self.may_steal(n) or self.may_pay(n, lowest[n]))
            self.wanted = frozenset(to_be_had) or self.wanted

    def may_pay(self, stand: int, price: int) -> bool:
        return price + self._kept_back(stand, self._room) <= self._cash

    def may_steal(self, stand: int) -> bool:
        return self._room > 0 and self._kept_back(stand, self._room - 1) <= self._cash

    def _kept_back(self, stand: int, room: int) -> int:
        """Enough for the rest on special, if there is that much."""
        if not self._saving:
            return 0
        return self._edition.least_cost(self.needs - 1 - room, self._held | {stand})

    def _at_full_price(self, goods: int) -> int:
        edition = self._edition
        if not edition.own_prices:
            return goods * edition.prices.full
        return sum(sorted(edition.price(stand, "full") for stand in self.wanted)[: max(0, goods)])
