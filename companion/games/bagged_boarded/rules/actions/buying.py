"""Every way of getting comics."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from companion.engine.errors import Refusal
from companion.engine.money import Cents, format_money
from companion.engine.options import Choice, Option, Pick, Step, Steps
from companion.engine.seats import Seat
from companion.engine.words import say, say_count
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.commands import (
    Buy,
    BuyByHero,
    BuyHidden,
    DoChores,
    Shop,
    TakeSwag,
)
from companion.games.bagged_boarded.model.events import TaskClosed
from companion.games.bagged_boarded.model.state import SIDES, CommonPile, Side, State, Task
from companion.games.bagged_boarded.rules import cards, late_entries
from companion.games.bagged_boarded.rules.hero_values import HeroValue
from companion.games.bagged_boarded.rules.play import Play, can_afford, check_between, may_pay
from companion.games.bagged_boarded.rules.prices import Price, fixed_price, reserve_price
from companion.games.bagged_boarded.rules.referee import claiming, piles, tasks
from companion.games.bagged_boarded.rules.reserve import rows
from companion.games.bagged_boarded.rules.wording import ROW_NAMES

SHOPS: dict[Shop, tuple[CommonPile, Side]] = {
    "mail_order": ("supply", "bagged"),
    "bargain_bin": ("bin", "loose"),
    "sneak_preview": ("preview", "bagged"),
}
"""Where each hidden purchase comes from, and where it goes."""

DRAWS_FROM: dict[Action | None, CommonPile] = {
    Action.MAIL_ORDER: "supply",
    Action.BARGAIN_BIN: "bin",
}

_MOST_BUYS = 12
_BUY = Step("buy", say("Buy"))


def buy_hidden(play: Play, command: BuyHidden) -> None:
    play.need_bank()
    seat, shop, count = command.seat, command.shop, command.count
    check_between(count, 1, tasks.NO_LIMIT, say("The number of comics bought"))
    task = tasks.required(play, seat, Action(shop))
    if count > (most := _most_buys(play.state, shop, task)):
        play.breaks_rule(
            say(
                "%(name)s may buy up to %(most)s there, not %(count)s.",
                name=play.state.names[seat],
                most=most,
                count=count,
            )
        )
    if command.chores and play.state.referee:
        raise Refusal.say("At Referee level nothing is entered late.")
    if command.chores:
        claiming.do_chores(play, DoChores(seat, command.chores))
    play.charge(seat, play.agreed(fixed_price(play.state.edition, shop, count), command.price))
    pile, side = SHOPS[shop]
    if task and task.action in DRAWS_FROM:
        piles.move(play, "drawn", side, count, seat)
    else:
        piles.draw(play, pile, count, side, seat)
    if task:
        leave_shop(play, task)


def leave_shop(play: Play, task: Task) -> None:
    if task.action in DRAWS_FROM:
        drawn = play.referee.hands[task.seat].drawn
        piles.move(play, "drawn", piles.DISCARDS[DRAWS_FROM[task.action]], drawn, task.seat)
        piles.check_supply(play)
    play.add(TaskClosed(task))


def _most_buys(state: State, shop: Shop, task: Task | None) -> int:
    if task and state.referee:
        pile = "drawn" if task.action in DRAWS_FROM else SHOPS[shop][0]
        return min(task.left, piles.size(state.referee, pile, task.seat))
    return state.edition.sneak_preview_cards if shop == "sneak_preview" else _MOST_BUYS


def buy(play: Play, command: Buy) -> None:
    side, slot = rows.locate(play.state, command.card)
    at = late_entries.place(play.state, tasks.RESERVES[side], command.at_value_now)
    value = cards.card_value(play.state, command.card, at)
    _buy_reserved(play, command.seat, side, slot, value, command.price)


def buy_by_hero(play: Play, command: BuyByHero) -> None:
    state, side, slot = play.state, command.row, command.slot
    if state.watched:
        raise Refusal.say("The rows are being watched, so name the card that was bought.")
    cards.check_hero(state, command.hero)
    if state.referee is None:
        slot = None
    elif slot not in [n for n, card in enumerate(state.row(side)) if card]:
        raise Refusal.say("%(row)s has no card in that slot.", row=ROW_NAMES[side])
    at = late_entries.place(state, tasks.RESERVES[side], command.at_value_now)
    value = cards.hero_value(state, command.hero, at)
    _buy_reserved(play, command.seat, side, slot, value, command.price)


def _buy_reserved(
    play: Play, seat: Seat, side: Side, slot: int | None, value: HeroValue, price: Cents | None
) -> None:
    tasks.spend(play, seat, tasks.RESERVES[side], row=slot)
    play.charge(seat, play.agreed(reserve_price(value, side), price))
    if slot is not None:
        rows.lay(play, side, slot, None, "purchase")
    piles.move(play, None, side, 1, seat)


def take_swag(play: Play, command: TakeSwag) -> None:
    swag = play.referee.piles.swag
    tasks.spend(play, command.seat, Action.SWAG)
    piles.move(play, "swag", "bagged", swag, command.seat)


def options(state: State, seat: Seat) -> Iterator[Option]:
    """Below Referee level: all that the player can afford, if need be with chores."""
    if state.cash is None:
        return
    for shop in SHOPS:
        path = (_BUY, Step(shop, state.edition.space(Action(shop)).name))
        if counts := _affordable(state, seat, shop, None):
            each = say("%(price)s each", price=fixed_price(state.edition, shop).starred)
            yield Option(
                BuyHidden(seat, shop), path, (Pick("count", say("How many?"), counts),), each
            )
        else:
            yield from _with_chores(state, seat, shop, path, state.cash[seat])
    yield from late_entries.both_prices(state, partial(_reserve_options, state, seat))


def _with_chores(
    state: State, seat: Seat, shop: Shop, path: Steps, cash: Cents
) -> Iterator[Option]:
    """A purchase that the books can't cover was paid with money that isn't entered yet."""
    edition = state.edition
    prompt = say(
        "%(name)s has %(cash)s. How many cubes on Chores paid for it? "
        "If a sale did, enter that first.",
        name=state.names[seat],
        cash=format_money(cash),
    )
    cubes = claiming.chore_choices(edition, claiming.cubes_for_chores(state, seat))
    for count, cents in _count_offers(edition, shop, _most_buys(state, shop, None)):
        if enough := tuple(c for c in cubes if cash + c.value * edition.prices.chore >= cents):
            command, steps = BuyHidden(seat, shop, count.value), (*path, str(count.value))
            yield Option(command, steps, (Pick("chores", prompt, enough),), count.note)


def _reserve_options(state: State, seat: Seat, now: bool) -> Iterator[Option]:
    for side in SIDES:
        at = late_entries.place(state, tasks.RESERVES[side], now)
        path = (_BUY, Step(side, ROW_NAMES[side]))
        if not state.watched:
            yield from _by_hero(state, BuyByHero(seat, side), path, at)
        elif offers := tuple(_offers(state, seat, side, range(len(state.row(side))), at)):
            yield Option(Buy(seat), path, (cards.comic_pick(offers),))


def task_options(state: State, task: Task) -> Iterator[Option]:
    assert state.referee is not None
    seat, action = task.seat, task.action
    if action is Action.SWAG:
        take = say_count("Take %(count)s comic", "Take %(count)s comics", state.referee.piles.swag)
        yield Option(TakeSwag(seat), (Step("take", take),))
    elif (side := tasks.ROW_OF.get(action)) and state.watched:
        for offer in _offers(state, seat, side, [task.row]):
            step = Step(f"buy-slot-{task.row + 1}", say("Buy %(comic)s", comic=offer.label))
            yield Option(Buy(seat, offer.value), (step,), note=offer.note)
    elif side and state.row(side)[task.row]:
        command = BuyByHero(seat, side, slot=task.row)
        step = Step(f"buy-slot-{task.row + 1}", say("Buy from slot %(slot)s", slot=task.row + 1))
        yield from _by_hero(state, command, (step,))
    for shop in SHOPS:
        for count in _affordable(state, seat, shop, task) if action == shop else ():
            step = Step(f"buy-{count.value}", say("Buy %(count)s", count=count.value))
            yield Option(BuyHidden(seat, shop, count.value), (step,), note=count.note)


def _affordable(state: State, seat: Seat, shop: Shop, task: Task | None) -> tuple[Choice, ...]:
    offers = _count_offers(state.edition, shop, _most_buys(state, shop, task))
    return tuple([count for count, cents in offers if can_afford(state, seat, cents)])


@lru_cache(maxsize=64)
def _count_offers(edition: Edition, shop: Shop, most: int) -> list[tuple[Choice, Cents]]:
    prices = ((count, fixed_price(edition, shop, count)) for count in range(1, most + 1))
    return [(Choice(n, str(n), note=price.explained), price.cents) for n, price in prices]


def _offers(
    state: State, seat: Seat, side: Side, slots: Iterable[int], at: Action | None = None
) -> Iterator[Choice]:
    for slot in slots:
        if card := state.row(side)[slot]:
            price = reserve_price(cards.card_value(state, card, at), side)
            if may_pay(state, seat, price):
                yield Choice(card, cards.title(state, card), note=price.explained)


def _by_hero(
    state: State, command: BuyByHero, path: Steps, at: Action | None = None
) -> Iterator[Option]:
    offers = _hero_offers(state.edition, cards.all_values(state, at), command.row)
    if heroes := tuple(hero for hero, price in offers if may_pay(state, command.seat, price)):
        yield Option(command, path, (cards.hero_pick(heroes),))


@lru_cache(maxsize=16)
def _hero_offers(
    edition: Edition, values: tuple[HeroValue, ...], side: Side
) -> list[tuple[Choice, Price]]:
    prices = ((value.hero, reserve_price(value, side)) for value in values)
    return [(cards.hero_choice(edition, hero, price), price) for hero, price in prices]
