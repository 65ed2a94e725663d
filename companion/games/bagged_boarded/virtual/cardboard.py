"""The true cards and coins.

They are moved by code of their own, not by the engine's events, so that the engine's books can be
checked against them.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from random import Random

from companion.engine.game import Rows
from companion.engine.money import Cents
from companion.engine.seats import Seat
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.model.holdings import Comic, DisplayedSet, Holdings, Zone
from companion.games.bagged_boarded.model.state import COMMON_PILES, Setup, Side
from companion.virtual.people import Heap


@dataclass
class PlayerBoard:
    coins: Cents
    loose: list[CardId] = field(default_factory=list)
    bagged: list[CardId] = field(default_factory=list)
    drawn: list[CardId] = field(default_factory=list)
    sets: dict[Hero, list[CardId]] = field(default_factory=dict)
    slabs: dict[Hero, Cents] = field(default_factory=dict)

    def side(self, side: Side) -> list[CardId]:
        return self.loose if side == "loose" else self.bagged


class Cardboard:
    """The top of a pile is its first card."""

    def __init__(self, setup: Setup, rng: Random) -> None:
        self.edition = edition = setup.edition
        self.names = setup.seating.players
        self._rng = rng
        self._count = count = edition.for_players(len(self.names))
        self.cards = [card.id for card in edition.catalogue.cards_of(setup.publishers)]
        self.piles: dict[str, list[CardId]] = {name: [] for name in COMMON_PILES}
        self.piles["supply"] = rng.sample(self.cards, len(self.cards))
        self.piles["swag"] = self.draw("supply", edition.swag_cards)
        self.piles["preview"] = self.draw("supply", edition.sneak_preview_cards)
        self.piles["bin"] = self.draw("supply", count.bargain_bin)
        self.rows: dict[Side, list[CardId | None]] = {
            "loose": [None] * edition.reserve.loose_slots,
            "bagged": [None] * edition.reserve.bagged_slots,
        }
        self.boards = [
            PlayerBoard(edition.allowance + count.extra_money[setup.order.index(seat)])
            for seat in range(len(self.names))
        ]
        self.signed: set[CardId] = set()
        self.slabs = list(count.slabs)

    def picture(self) -> Rows:
        return tuple(self.rows["loose"]), tuple(self.rows["bagged"])

    def face_up(self, seat: Seat, shown: Collection[CardId]) -> tuple[Heap, ...]:
        """The sets, and each on its own: the signed comics and any of `shown`."""
        board = self.boards[seat]
        alone = (c for c in (*board.bagged, *board.loose) if c in self.signed or c in shown)
        return tuple(
            Heap(name, tuple(cs), tuple(c for c in cs if c in self.signed), name in board.slabs)
            for name, cs in (*board.sets.items(), *((card, [card]) for card in alone))
        )

    def hidden(self, seat: Seat, side: Side) -> tuple[CardId, ...]:
        return tuple(filterfalse(self.signed.__contains__, self.boards[seat].side(side)))

    def draw(self, pile: str, count: int) -> list[CardId]:
        drawn = []
        for _ in range(count):
            for name in (pile, "supply"):
                cards, discards = self.piles[name], self.piles.get(f"{name}_discard", [])
                if not cards:
                    cards += self._rng.sample(discards, len(discards))
                    discards.clear()
                if cards:
                    drawn.append(cards.pop(0))
                    break
        return drawn

    def open_slots(self, side: Side) -> range:
        closed = self._count.closed_loose_slots if side == "loose" else 0
        return range(closed, len(self.rows[side]))

    def refill(self, side: Side, pile: str) -> tuple[CardId, ...]:
        row = self.rows[side]
        empty = [slot for slot in reversed(self.open_slots(side)) if row[slot] is None]
        dealt = self.draw(pile, len(empty))
        for slot, card in zip(empty, dealt, strict=False):
            row[slot] = card
        return tuple(dealt)

    def top_up(self) -> None:
        self.piles["swag"] += self.draw("supply", self.edition.swag_cards)
        short = self.edition.sneak_preview_cards - len(self.piles["preview"])
        self.piles["preview"] += self.draw("supply", short)

    def sink(self, side: Side) -> None:
        row = self.rows[side]
        edge = len(row) - self.edition.reserve.sinking_slots
        self.piles["bin_discard"] += filter(None, row[edge:])
        staying = list(filter(None, row[:edge]))
        row[:] = [*[None] * (len(row) - len(staying)), *staying]

    def hero_value(self, hero: Hero) -> Cents:
        both, cards = self.edition.switches.crossovers_count_for_both, self.edition.catalogue.cards
        shown = sum(
            hero in cards[card].heroes if both else hero == of
            for board in self.boards
            for of, issues in board.sets.items()
            for card in issues
        )
        return self.edition.hero_track[max(0, shown - 2)]

    def pricing_hero(self, card: CardId) -> Hero:
        return max(self.edition.catalogue.cards[card].heroes, key=self.hero_value)

    def row_of(self, card: CardId) -> Side:
        return "loose" if card in self.rows["loose"] else "bagged"

    def buy_reserved(self, seat: Seat, card: CardId) -> None:
        side, value = self.row_of(card), self.hero_value(self.pricing_hero(card))
        self.rows[side][self.rows[side].index(card)] = None
        self.boards[seat].side(side).append(card)
        self.boards[seat].coins -= value // 2 if side == "loose" else value

    def sell(self, seat: Seat, zone: Zone, card: CardId, *, full_value: bool) -> None:
        board, value = self.boards[seat], self.hero_value(self.pricing_hero(card))
        if card in self.signed:
            board.coins += max(2 * value, self.edition.prices.least_signed_sale)
        else:
            board.coins += value // 2 if zone == "loose" and not full_value else value
        self.signed.discard(card)
        for cards in (board.loose, board.bagged, *board.sets.values()):
            if card in cards:
                cards.remove(card)
        row, slots = self.rows["loose"], self.open_slots("loose")
        if empty := [slot for slot in slots if row[slot] is None]:
            row[empty[-1]] = card
        else:
            self.piles["bin_discard"] += filter(None, [row.pop()])
            row.insert(slots[0], card)

    def holdings(self, seat: Seat) -> Holdings:
        board = self.boards[seat]
        sets = (
            DisplayedSet(h, self._comics(cs), board.slabs.get(h)) for h, cs in board.sets.items()
        )
        bagged, loose = self._comics(board.bagged), self._comics(board.loose)
        return Holdings(self.names[seat], board.coins, tuple(sets), bagged, loose)

    def _comics(self, cards: Sequence[CardId]) -> tuple[Comic, ...]:
        return tuple(Comic(card, card in self.signed) for card in cards)


def shift(cards: Sequence[CardId], source: list[CardId], target: list[CardId]) -> None:
    for card in tuple(cards):
        source.remove(card)
        target.append(card)
