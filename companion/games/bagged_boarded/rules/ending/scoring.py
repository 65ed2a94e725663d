"""Final scoring, item by item, each with its reason."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.money import Cents, format_money
from companion.engine.recap import ranks
from companion.engine.seats import Seat
from companion.engine.typed_files import Place, dotted
from companion.engine.words import Words, joined, listed, say
from companion.games.bagged_boarded.edition.catalogue import Hero
from companion.games.bagged_boarded.edition.facts import Edition, LearningEdition
from companion.games.bagged_boarded.edition.parts import (
    SMALLEST_SET,
    EndgameCard,
    set_up_for,
)
from companion.games.bagged_boarded.model.holdings import Comic, DealtCard, DisplayedSet, Holdings
from companion.games.bagged_boarded.model.state import Moment, Shown
from companion.games.bagged_boarded.rules.box.unknowns import hero_to_place, to_pair
from companion.games.bagged_boarded.rules.ending.endgame_cards import matching, payouts
from companion.games.bagged_boarded.rules.ending.guesses import guess, unchecked
from companion.games.bagged_boarded.rules.hero_values import (
    counted,
    displayed_counts,
    hero_value,
    on_display,
    value_at,
)
from companion.games.bagged_boarded.rules.prices import assumed_at

PARTS = {
    "cash": say("Cash"),
    "sets": say("Sets"),
    "autographs": say("Autographs"),
    "slabs": say("Slabs"),
    "bagged": say("Bagged"),
    "endgame": say("Endgame"),
}
"""The parts of a score, in the order in which they are told, and their headings."""


class Item(Struct, frozen=True):
    """One amount. `assumed` are the edition's places, unchecked, that it rests on."""

    part: str
    what: Words
    why: Words
    cents: Cents
    assumed: tuple[str, ...] = ()


class Subtotal(Struct, frozen=True):
    key: str
    title: Words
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
    def parts(self) -> Iterator[Subtotal]:
        for key, title in PARTS.items():
            items = tuple(item for item in self.items if item.part == key)
            yield Subtotal(
                key, title, getattr(self, key), any(item.assumed for item in items), items
            )

    def summary(self) -> dict[str, str | Cents]:
        """The player as `score --json` and `simulate --json` print them."""
        return {key: getattr(self, key) for key in ("name", *PARTS, "total")}


class FinalScore(Struct, frozen=True):
    players: tuple[PlayerScore, ...]
    winners: tuple[str, ...]
    hero_values: dict[Hero, Cents]
    assumed: tuple[str, ...]
    """The edition's places, unchecked, that any amount rests on."""
    caveat: Words
    """Those in a sentence; empty if there are none."""
    left: tuple[Seat, ...] = ()
    """Who went home early, and so ranks behind all who stayed."""

    @property
    def ranks(self) -> list[int]:
        return ranks([(s not in self.left, each.total) for s, each in enumerate(self.players)])

    @property
    def winning_seats(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, each in enumerate(self.players) if each.name in self.winners)

    @property
    def verdict(self) -> Words:
        names, best = listed(self.winners), format_money(self.players[self.ranks.index(1)].total)
        verdict = say("%(name)s wins with %(score)s", name=names, score=best)
        if len(self.winners) > 1:
            verdict = say("%(names)s share the win with %(score)s each", names=names, score=best)
        if self.assumed:
            return say("%(verdict)s, if what we assumed is right.", verdict=verdict)
        return say("%(verdict)s.", verdict=verdict)


def final_score(
    edition: Edition,
    players: Sequence[Holdings],
    dealt: Sequence[DealtCard] = (),
    *,
    slabs_assumed: bool = False,
    cash_assumed: Sequence[tuple[Seat, str]] = (),
    left: tuple[Seat, ...] = (),
) -> FinalScore:
    """Score the game as it stands. `slabs_assumed` is for slabs taken from unchecked stacks."""
    sets = [each for player in players for each in player.sets]
    counts = displayed_counts(edition, sets)
    shown = on_display(edition, sets)
    stack: tuple[str, ...] = ()
    if slabs_assumed:
        stack = (dotted(set_up_for(len(players), "slabs")),)
    prizes = [prize_items(edition, card, players) for card in dealt]
    scores = []
    for seat, player in enumerate(players):
        paid_at = tuple(dict.fromkeys(place for who, place in cash_assumed if who == seat))
        items = [Item("cash", say("Cash"), "", player.cash, paid_at)]
        for displayed in player.sets:
            items += _kept_set_items(edition, displayed, stack)
        items += (_bagged_item(edition, shown, comic) for comic in player.bagged)
        items += (paid[seat] for paid in prizes if paid)
        if player.by_hand:
            items.append(
                Item("endgame", say("Other endgame cards"), say("settled by hand"), player.by_hand)
            )
        scores.append(_added_up(player.name, items))
    stayed = [score for seat, score in enumerate(scores) if seat not in left]
    best = max((score.total for score in stayed), default=0)
    assumed = sorted({place for score in scores for item in score.items for place in item.assumed})
    guessed = joined((guess(edition, place).words for place in assumed), "; ")
    return FinalScore(
        players=tuple(scores),
        winners=tuple(score.name for score in stayed if score.total == best),
        hero_values={
            hero: hero_value(edition, counts, hero).cents for hero in edition.catalogue.heroes
        },
        assumed=tuple(assumed),
        caveat=guessed
        and say("Assumed, and not checked against the box. %(facts)s.", facts=guessed),
        left=left,
    )


def set_value(edition: Edition, size: int) -> Cents:
    """Only a correction can leave a set too small, and then it is worth nothing."""
    return edition.set_values[size - SMALLEST_SET] if size >= SMALLEST_SET else 0


@lru_cache(maxsize=128)
def _kept_set_items(
    edition: Edition, shown: DisplayedSet, stack: tuple[str, ...]
) -> tuple[Item, ...]:
    return tuple(_set_items(edition, shown, stack))


def _set_items(edition: Edition, displayed: DisplayedSet, stack: tuple[str, ...]) -> Iterator[Item]:
    hero, size = displayed.hero, len(displayed.comics)
    assumed = (
        unchecked(edition, ("set_values", size - SMALLEST_SET)) if size >= SMALLEST_SET else ()
    )
    yield Item("sets", hero, say("a set of %(size)s", size=size), set_value(edition, size), assumed)
    if signed := sum(comic.signed for comic in displayed.comics):
        each = edition.prices.displayed_autograph
        why = say("%(count)s signed, %(price)s each", count=signed, price=format_money(each))
        assumed = unchecked(edition, ("prices", "displayed_autograph"))
        yield Item("autographs", hero, why, signed * each, assumed)
    if displayed.slab is not None:
        yield Item("slabs", hero, say("its slab"), displayed.slab, stack)


@lru_cache(maxsize=256)
def _bagged_item(edition: Edition, shown: Shown, comic: Comic) -> Item:
    """Kept, as a phone's outlook and its coach score nearly the same game many times over."""
    counts = counted(edition, shown, edition.switches.crossovers_count_for_both)
    card = edition.catalogue.cards[comic.card]
    moment = Moment(card.heroes[0], card.issue, shown)
    value, places = value_at(edition, moment), assumed_at(edition, moment)
    # Which two heroes share a card matters only while they differ in value.
    heroes = edition.catalogue.publishers[card.publisher]
    shared = card.crossover or edition.switches.crossovers_count_for_both
    matters = shared and len({hero_value(edition, counts, hero).space for hero in heroes}) > 1
    if isinstance(edition, LearningEdition):
        matters = bool(to_pair(edition, moment))
    if matters:
        places.append(_heroes_of(edition, card.publisher))
    halves, why = 1, say("half of %(value)s", value=value.phrase)
    if comic.signed:
        halves, why = 3, say("signed, 1½ times %(value)s", value=value.phrase)
    return Item("bagged", card.title, why, value.cents * halves // 2, unchecked(edition, *places))


def _heroes_of(edition: Edition, publisher: str) -> Place:
    return ("publishers", list(edition.catalogue.publishers).index(publisher), "heroes")


def prize_items(edition: Edition, dealt: DealtCard, players: Sequence[Holdings]) -> list[Item]:
    for position, card in enumerate(edition.endgame_cards):
        if card.name == dealt.card and card.kind != "by_hand":
            paid, items = payouts(edition, card, dealt.publisher, players), []
            publisher = dealt.publisher
            if publisher and isinstance(edition, LearningEdition):
                publisher = hero_to_place(edition, card, publisher, players) and publisher
            for player, (cents, why, shared) in zip(players, paid, strict=True):
                places = _prize_places(edition, position, card, publisher, dealt, player)
                if shared:
                    places.append(("prices", "shared_prize_step"))
                items.append(Item("endgame", card.name, why, cents, unchecked(edition, *places)))
            return items
    return []


def _prize_places(
    edition: Edition,
    position: int,
    card: EndgameCard,
    in_doubt: str | None,
    dealt: DealtCard,
    player: Holdings,
) -> list[Place]:
    places: list[Place] = []
    if matching(edition, card, dealt.publisher, player):
        places.append(("endgame_cards", position, "prizes"))
    # Who the publisher's heroes are decides which comics count, and which don't.
    if in_doubt and matching(edition, replace(card, of_publisher=False), None, player):
        places.append(_heroes_of(edition, in_doubt))
    return places


def _added_up(name: str, items: Sequence[Item]) -> PlayerScore:
    by_part = {part: [item for item in items if item.part == part] for part in PARTS}
    sums = {part: sum(item.cents for item in by_part[part]) for part in PARTS}
    in_order = tuple(item for part in PARTS for item in by_part[part])
    return PlayerScore(name=name, total=sum(sums.values()), items=in_order, **sums)
