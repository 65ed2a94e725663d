"""Final scoring, item by item, each with its reason."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from companion.engine.money import Cents, format_money
from companion.engine.seats import Seat
from companion.games.bagged_boarded.catalogue import Hero
from companion.games.bagged_boarded.edition import Edition
from companion.games.bagged_boarded.edition_parts import SMALLEST_SET
from companion.games.bagged_boarded.endgame_cards import payouts, prizes_assumed
from companion.games.bagged_boarded.hero_values import card_value, displayed_counts, hero_value
from companion.games.bagged_boarded.holdings import Comic, DealtCard, DisplayedSet, Holdings

PARTS = {
    "cash": "Cash",
    "sets": "Sets",
    "autographs": "Autographs",
    "slabs": "Slabs",
    "bagged": "Bagged",
    "endgame": "Endgame",
}
"""The parts of a score, in the order in which they are told, and their headings."""


class Item(Struct, frozen=True):
    """One amount. `assumed` says that it rests on a number that the owner hasn't checked."""

    part: str
    what: str
    why: str
    cents: Cents
    assumed: bool = False


class Part(Struct, frozen=True):
    key: str
    title: str
    cents: Cents
    assumed: bool
    items: tuple[Item, ...]


class PlayerScore(Struct, frozen=True):
    name: str
    cash: Cents
    sets: Cents
    autographs: Cents
    slabs: Cents
    bagged: Cents
    endgame: Cents
    total: Cents
    items: tuple[Item, ...]

    @property
    def assumed(self) -> bool:
        return any(item.assumed for item in self.items)

    @property
    def parts(self) -> Iterator[Part]:
        for key, title in PARTS.items():
            items = tuple(item for item in self.items if item.part == key)
            yield Part(key, title, getattr(self, key), any(item.assumed for item in items), items)

    def summary(self) -> dict[str, str | Cents]:
        """The player as `score --json` and `simulate --json` print them."""
        return {key: getattr(self, key) for key in ("name", *PARTS, "total")}


class FinalScore(Struct, frozen=True):
    players: tuple[PlayerScore, ...]
    winners: tuple[str, ...]
    hero_values: dict[Hero, Cents]

    @property
    def winning_seats(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, each in enumerate(self.players) if each.name in self.winners)

    @property
    def verdict(self) -> str:
        *others, last = self.winners
        best = format_money(max(each.total for each in self.players))
        if others:
            return f"{', '.join(others)} and {last} share the win with {best} each."
        return f"{last} wins with {best}."


def final_score(
    edition: Edition,
    players: Sequence[Holdings],
    dealt: Sequence[DealtCard] = (),
    *,
    slabs_assumed: bool = False,
) -> FinalScore:
    """Score the game as it stands. `slabs_assumed` is for slabs taken from unchecked stacks."""
    counts = displayed_counts(edition, (each for player in players for each in player.sets))
    prizes = [_prizes(edition, card, players) for card in dealt]
    scores = []
    for seat, player in enumerate(players):
        items = [Item("cash", "Cash", "", player.cash)]
        for displayed in player.sets:
            items += _set_items(edition, displayed, slabs_assumed)
        items += (_bagged_item(edition, counts, comic) for comic in player.bagged)
        items += (paid[seat] for paid in prizes if paid)
        if player.by_hand:
            items.append(Item("endgame", "Other endgame cards", "settled by hand", player.by_hand))
        scores.append(_added_up(player.name, items))
    best = max((score.total for score in scores), default=0)
    return FinalScore(
        players=tuple(scores),
        winners=tuple(score.name for score in scores if score.total == best),
        hero_values={
            hero: hero_value(edition, counts, hero).cents for hero in edition.catalogue.heroes
        },
    )


def set_value(edition: Edition, size: int) -> Cents:
    """Only a correction can leave a set too small, and then it is worth nothing."""
    return edition.set_values[size - SMALLEST_SET] if size >= SMALLEST_SET else 0


def _set_items(edition: Edition, displayed: DisplayedSet, slabs_assumed: bool) -> Iterator[Item]:
    hero, size = displayed.hero, len(displayed.comics)
    assumed = size >= SMALLEST_SET and edition.assumed("set_values", size - SMALLEST_SET)
    yield Item("sets", hero, f"a set of {size}", set_value(edition, size), assumed)
    if signed := sum(comic.signed for comic in displayed.comics):
        each = edition.prices.displayed_autograph
        why = f"{signed} signed, {format_money(each)} each"
        assumed = edition.assumed("prices", "displayed_autograph")
        yield Item("autographs", hero, why, signed * each, assumed)
    if displayed.slab is not None:
        yield Item("slabs", hero, "its slab", displayed.slab, slabs_assumed)


def _bagged_item(edition: Edition, counts: Mapping[Hero, int], comic: Comic) -> Item:
    value = card_value(edition, counts, comic.card)
    halves, why = (3, f"signed, 1½ times {value}") if comic.signed else (1, f"half of {value}")
    title = edition.catalogue.cards[comic.card].title
    return Item("bagged", title, why, value.cents * halves // 2, value.assumed)


def _prizes(edition: Edition, dealt: DealtCard, players: Sequence[Holdings]) -> list[Item]:
    for card in edition.endgame_cards:
        if card.name == dealt.card and card.kind != "by_hand":
            assumed = prizes_assumed(edition, card)
            rounding = edition.assumed("prices", "shared_prize_step")
            paid = payouts(edition, card, dealt.publisher, players)
            return [
                Item("endgame", card.name, why, cents, assumed or (shared and rounding))
                for cents, why, shared in paid
            ]
    return []


def _added_up(name: str, items: Sequence[Item]) -> PlayerScore:
    by_part = {part: [item for item in items if item.part == part] for part in PARTS}
    sums = {part: sum(item.cents for item in by_part[part]) for part in PARTS}
    in_order = tuple(item for part in PARTS for item in by_part[part])
    return PlayerScore(name=name, total=sum(sums.values()), items=in_order, **sums)
