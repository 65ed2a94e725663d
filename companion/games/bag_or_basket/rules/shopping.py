"""Picking up a good, into the basket or the handbag. Scorekeeper level and up."""

from collections.abc import Iterator
from functools import lru_cache

from companion.engine.errors import Refusal
from companion.engine.money import Cents
from companion.engine.options import Blank, Choice, Option, Pick, Step, Steps
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bag_or_basket.edition.facts import MOST_CASH, Edition, Stand, dollars
from companion.games.bag_or_basket.model.commands import Take, TakeNothing
from companion.games.bag_or_basket.model.events import Events, GoEnded, Took
from companion.games.bag_or_basket.model.state import Book, Floor, Mark, State, Way
from companion.games.bag_or_basket.rules import challenge, checks

LATE_THROWS_OFFERED = 3

_TAKE = Step("take", say("Take"))
_MISSED = Step("missed", say("Missed an entry"))
_NOTHING = Step("nothing", say("Take nothing"))


def bought_as(stand: Stand, special: int | None) -> Way:
    return "half" if stand.lane == special else "full"


def take(state: State, command: Take) -> Events:
    seat, throw = command.seat, command.throw
    book, name = checks.book_of(state, seat), checks.shopper_in_store(state, seat)
    stand = checks.stand_of(state, command.stand)
    checks.check_thrown(state, throw)
    if book.mark_for(stand.number):
        raise Refusal.say("%(name)s already has %(stand)s.", name=name, stand=stand.label)
    special = state.rounds[throw - 1].special
    way = bought_as(stand, special) if command.into == "basket" else "stolen"
    price = state.edition.price(stand.number, way)
    if price > book.cash:
        raise Refusal.say(
            "%(stand)s costs %(price)s, more than %(name)s has left. The store gives no credit.",
            stand=stand.label,
            price=dollars(price),
            name=name,
        )
    if not state.rounds[throw - 1].moves:
        command.breaks_rule(say("At this table nobody picks up on the d12."))
    checks.check_not_missed(state, command, seat, throw)
    if throw <= state.came_after(seat):
        command.breaks_rule(say("%(name)s joined after that throw.", name=name))
    if book.taken_on(throw):
        command.breaks_rule(
            say(
                "One good a throw: %(name)s already took one on throw %(throw)s.",
                name=name,
                throw=throw,
            )
        )
    if way == "stolen" and not state.edition.shopping.room(len(book.handbag)):
        command.breaks_rule(say("%(name)s's handbag is full.", name=name))
    took = Took(seat, Mark(stand.number, way, price, throw))
    if not state.floor:
        return (took,)

    _check_browsing(state, command)
    if stand.number not in _in_reach(state, state.floor, seat):
        command.breaks_rule(say("%(stand)s is out of reach from that square.", stand=stand.label))
    return (took, GoEnded(seat)) if _browsing_on(state, seat, throw) else (took,)


def take_nothing(state: State, command: TakeNothing) -> Events:
    checks.shopper_in_store(state, command.seat)
    _check_browsing(state, command)
    return (GoEnded(command.seat),)


def _check_browsing(state: State, command: Take | TakeNothing) -> None:
    floor, name = checks.floor_of(state), state.players[command.seat]
    checks.check_in_play(state, command, command.throw)
    if command.seat in floor.to_move:
        command.breaks_rule(say("%(name)s has to move first.", name=name))
    if command.seat not in floor.browsing:
        if state.waits_after_jump(command.seat):
            command.breaks_rule(
                say("%(name)s jumped, and takes nothing until their own next throw.", name=name)
            )
        command.breaks_rule(say("%(name)s can take nothing more on this throw.", name=name))


def _browsing_on(state: State, seat: Seat, throw: int) -> bool:
    return throw == state.throw and seat in checks.floor_of(state).browsing


def _in_reach(state: State, floor: Floor, seat: Seat) -> tuple[int, ...]:
    here = floor.pawns[seat]
    return state.board.spots[here].reach if here else ()


def options(state: State, seat: Seat) -> Iterator[Option]:
    if not state.books:
        return
    book, now = state.books[seat], state.throw
    held = book.by_stand
    if not state.floor:
        lacking = [stand.number for stand in state.edition.on_sale if stand.number not in held]
        for throw in open_throws(state, seat):
            if not challenge.theft_must_wait(state, seat, throw):
                yield from _takes(state, seat, book, throw, lacking)
    elif seat in state.floor.browsing:
        lacking = [number for number in _in_reach(state, state.floor, seat) if number not in held]
        yield from _takes(state, seat, book, now, lacking)
        yield Option(TakeNothing(seat, now), (_NOTHING,))


def open_throws(state: State, seat: Seat) -> list[int]:
    """At Scorekeeper level, those for which a good may be entered, the latest first."""
    before = max(state.came_after(seat), state.throw - 1 - LATE_THROWS_OFFERED)
    throws = range(state.throw, before, -1) if state.books and not state.floor else ()
    return [
        throw for throw in throws if state.rounds[throw - 1].moves and not state.misses(seat, throw)
    ]


def any_take(state: State, seat: Seat, throw: int) -> dict[int, Blank]:
    """What an empty list and a full purse would allow, which tells nothing of the true ones."""
    numbers = [stand.number for stand in state.edition.on_sale]
    takes = _takes(state, seat, Book(MOST_CASH), throw, numbers)
    return {number: take.blanks[0] for number, take in zip(numbers, takes, strict=True)}


def _takes(state: State, seat: Seat, book: Book, throw: int, stands: list[int]) -> list[Option]:
    thrown, edition = state.rounds[throw - 1], state.edition
    if book.taken_on(throw) or not thrown.moves:
        return []
    late = throw if throw < state.throw else None
    # Any cash from the full price up buys the same, so the seats share what is on offer.
    cash = book.cash if edition.own_prices else min(book.cash, edition.prices.full)
    room = edition.shopping.room(len(book.handbag)) > 0
    offers = ((stand, _offer(edition, stand, late, thrown.special, cash, room)) for stand in stands)
    return [
        Option(Take(seat, throw, stand, "handbag"), *offer, secret=True)
        for stand, offer in offers
        if offer
    ]


@lru_cache(maxsize=4096)
def _offer(
    edition: Edition, number: int, late: int | None, special: int | None, cash: Cents, room: bool
) -> tuple[Steps, tuple[Pick]] | None:
    """The steps to a stand's option, and its question."""
    menu = (_MISSED, Step(str(late), say("Throw %(throw)s", throw=late))) if late else (_TAKE,)
    stand = edition.stand(number)
    into = _carriers(edition, stand, bought_as(stand, special), cash, room)
    return ((*menu, Step(str(number), stand.label)), (into,)) if into else None


def _carriers(edition: Edition, stand: Stand, way: Way, cash: Cents, room: bool) -> Pick | None:
    handbag = Choice("handbag", say("Handbag"), note=say("Steal it"))
    price = edition.price(stand.number, way)
    if price > cash:
        dear = say("It costs %(price)s, which is more than is left.", price=dollars(price))
        return Pick("into", dear, (handbag,)) if room else None
    starred = dollars(price) + "*" * (not stand.price and edition.assumed("prices", way))
    note = (
        say("Pay %(price)s, on special", price=starred)
        if way == "half"
        else say("Pay %(price)s", price=starred)
    )
    basket = Choice("basket", say("Basket"), note=note)
    if not room:
        return Pick("into", say("Your handbag is full."), (basket,))
    return Pick("into", say("Bag or basket?"), (basket, handbag))
