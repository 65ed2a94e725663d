"""What a collector could work out from their own view and list, and what a bot makes of them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.money import Cents
from companion.engine.options import Option
from companion.games.bagged_boarded.bots.collection import Collection
from companion.games.bagged_boarded.bots.moves import Secrets
from companion.games.bagged_boarded.bots.reasons import Idea, idea
from companion.games.bagged_boarded.edition.catalogue import Hero
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import SMALLEST_SET
from companion.games.bagged_boarded.model.holdings import (
    Comic,
    DealtCard,
    DisplayedSet,
    Holdings,
    Zone,
)
from companion.games.bagged_boarded.rules.ending.scoring import final_score, prize_items, set_value
from companion.games.bagged_boarded.rules.hero_values import card_value, displayed_counts
from companion.games.bagged_boarded.rules.prices import Price, sale_price
from companion.games.bagged_boarded.rules.views.view import ComicView, PlayerView, View


class Short(NamedTuple):
    """With one more issue, what is held of this hero would be worth `gain` more on display."""

    hero: Hero
    held: tuple[int, ...]
    gain: Cents
    assumed: bool
    in_rows: tuple[tuple[int, Price], ...]
    unseen: tuple[int, ...]
    """In a pile, or face down with another player."""


class Sale(NamedTuple):
    title: str
    zone: Zone
    price: Price
    loss: Cents
    """Of the final score as things stand, the price apart."""
    assumed: bool


class Advice(NamedTuple):
    short: tuple[Short, ...]
    sales: tuple[Sale, ...]
    idea: Idea | None
    unlisted: bool
    """The list is empty or, by a referee's count, wrong."""


def advise(view: View, options: Sequence[Option]) -> Advice:
    assert view.hand is not None
    loose, bagged = (tuple(c.card for c in side) for side in (view.hand.loose, view.hand.bagged))
    mine = Collection(view, Secrets(loose, bagged))
    if view.ending:
        return Advice((), (), None, unlisted=False)
    counts = mine.me.hidden
    unlisted = (
        (counts.loose, counts.bagged) != (len(loose), len(bagged))
        if counts
        else not (loose or bagged)
    )
    short = tuple(sorted(_short(mine), key=lambda each: -each.gain))
    return Advice(short, _sales(mine), idea(mine, options, whole_list=not unlisted), unlisted)


def _short(mine: Collection) -> Iterator[Short]:
    view, edition, held = mine.view, mine.view.edition, {*mine.bagged, *mine.loose}
    sets = {each.hero: each for each in mine.me.sets}
    gone = held | {
        comic.card
        for player in view.players
        for comics in (player.bagged, player.loose, *(each.comics for each in player.sets))
        for comic in comics
    }
    prices = mine.in_rows
    for hero in mine.values:
        issues, shown = edition.catalogue.issues_of[hero], sets.get(hero)
        has = [card.issue for card in issues if card.id in held]
        has += (comic.issue for comic in shown.comics) if shown else ()
        if (shown and shown.slab is not None) or not SMALLEST_SET - 1 <= len(has) < len(issues):
            continue
        sizes = [size for size in (len(has), len(has) + 1) if size >= SMALLEST_SET]
        open_ = [card for card in issues if card.id not in gone]
        yield Short(
            hero,
            tuple(sorted(has)),
            set_value(edition, len(has) + 1) - set_value(edition, len(has)),
            any(edition.assumed("set_values", size - SMALLEST_SET) for size in sizes),
            tuple((card.issue, prices[card.id]) for card in open_ if card.id in prices),
            tuple(card.issue for card in open_ if card.id not in prices),
        )


def _sales(mine: Collection) -> tuple[Sale, ...]:
    view, seat, running = mine.view, mine.me.seat, mine.me.running
    players = list(map(_face_up, view.players))
    players[seat] = replace(
        players[seat],
        bagged=(*players[seat].bagged, *map(Comic, mine.secrets.bagged)),
        loose=(*players[seat].loose, *map(Comic, mine.secrets.loose)),
    )
    dealt = tuple(DealtCard(str(card.name), card.publisher) for card in view.endgame)
    power = running.name if running and running.effect == "sell_at_full_value" else ""
    return _priced(view.edition, tuple(players), dealt, seat, power)


def _face_up(player: PlayerView) -> Holdings:
    def plain(comics: Sequence[ComicView]) -> tuple[Comic, ...]:
        return tuple([Comic(comic.card, comic.signed) for comic in comics])

    sets = tuple([DisplayedSet(each.hero, plain(each.comics), each.slab) for each in player.sets])
    return Holdings(player.name, 0, sets, plain(player.bagged), plain(player.loose))


@lru_cache(maxsize=16)
def _priced(
    edition: Edition,
    players: tuple[Holdings, ...],
    dealt: tuple[DealtCard, ...],
    seat: int,
    power: str,
) -> tuple[Sale, ...]:
    """Kept, since most entries change nobody's comics."""
    counts = displayed_counts(edition, [each for player in players for each in player.sets])
    now, sales = final_score(edition, players, dealt).players[seat], []
    for zone, comic, left in _without_each(players[seat]):
        after = (*players[:seat], left, *players[seat + 1 :])
        title = edition.catalogue.cards[comic.card].title
        if zone == "displayed":
            then = final_score(edition, after, dealt).players[seat].items
        else:
            # No hero's value moves, so only its own amount and the prizes can.
            gone = ("bagged", title)
            kept = (i for i in now.items if i.part != "endgame" and (i.part, i.what) != gone)
            prizes = (prize_items(edition, card, after) for card in dealt)
            then = (*kept, *(paid[seat] for paid in prizes if paid))
        value = card_value(edition, counts, comic.card)
        price = sale_price(edition, value, zone, signed=comic.signed, power=power)
        assumed = any(item.assumed for item in {*then} ^ {*now.items})
        loss = now.total - sum(item.cents for item in then)
        sales.append(Sale(title, zone, price, loss, assumed))
    return tuple(sorted(sales, key=lambda sale: sale.loss - sale.price.cents))


def _without_each(own: Holdings) -> Iterator[tuple[Zone, Comic, Holdings]]:
    for comic in own.loose:
        yield "loose", comic, replace(own, loose=tuple(c for c in own.loose if c != comic))
    for comic in own.bagged:
        yield "bagged", comic, replace(own, bagged=tuple(c for c in own.bagged if c != comic))
    for shown in own.sets:
        for comic in shown.comics if shown.slab is None and shown.comics[SMALLEST_SET:] else ():
            less = replace(shown, comics=tuple(c for c in shown.comics if c != comic))
            sets = tuple(less if each is shown else each for each in own.sets)
            yield "displayed", comic, replace(own, sets=sets)
