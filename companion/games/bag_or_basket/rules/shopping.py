"""Picking up a good, into the basket or the handbag. Scorekeeper level and up."""

from collections.abc import Iterator, Sequence
from functools import cache

from companion.engine.errors import Refusal
from companion.engine.money import Cents
from companion.engine.options import Choice, Option, Pick
from companion.engine.seats import Seat
from companion.games.bag_or_basket.edition.facts import STANDS, Edition, Stand, dollars
from companion.games.bag_or_basket.model.commands import Take, TakeNothing
from companion.games.bag_or_basket.model.events import Events, GoEnded, Took
from companion.games.bag_or_basket.model.state import Book, Floor, Mark, State, Way
from companion.games.bag_or_basket.rules import checks

LATE_THROWS_OFFERED = 3


def cost(edition: Edition, way: Way) -> Cents:
    if way == "stolen":
        return 0
    return edition.prices.half if way == "half" else edition.prices.full


def bought_as(state: State, stand: Stand, throw: int) -> Way:
    return "half" if stand.lane == state.rounds[throw - 1].special else "full"


def take(state: State, command: Take) -> Events:
    seat, throw = command.seat, command.throw
    book, name = checks.book_of(state, seat), checks.shopper_in_store(state, seat)
    stand = checks.stand_of(state, command.stand)
    checks.check_thrown(state, throw)
    if book.mark_for(stand.number):
        raise Refusal(f"{name} already has {stand}.")
    way = bought_as(state, stand, throw) if command.into == "basket" else "stolen"
    price = cost(state.edition, way)
    if price > book.cash:
        raise Refusal(
            f"{stand} costs {dollars(price)} and {name} has {dollars(book.cash)}. "
            "The store gives no credit."
        )
    if not state.rounds[throw - 1].moves:
        command.breaks_rule("At this table nobody picks up on the d12.")
    if book.taken_on(throw):
        command.breaks_rule(f"One good a throw: {name} already took one on throw {throw}.")
    took = Took(seat, Mark(stand.number, way, price, throw))
    if not state.floor:
        return (took,)

    _check_browsing(state, command)
    if stand.number not in _in_reach(state, state.floor, seat):
        command.breaks_rule(f"{stand} is out of reach from that square.")
    return (took, GoEnded(seat)) if _browsing_on(state, seat, throw) else (took,)


def take_nothing(state: State, command: TakeNothing) -> Events:
    checks.shopper_in_store(state, command.seat)
    _check_browsing(state, command)
    return (GoEnded(command.seat),)


def _check_browsing(state: State, command: Take | TakeNothing) -> None:
    floor, name = checks.floor_of(state), state.players[command.seat]
    checks.check_in_play(state, command, command.throw)
    if command.seat in floor.to_move:
        command.breaks_rule(f"{name} has to move first.")
    if command.seat not in floor.browsing:
        command.breaks_rule(f"{name} can take nothing more on this throw.")


def _browsing_on(state: State, seat: Seat, throw: int) -> bool:
    return throw == state.throw and seat in checks.floor_of(state).browsing


def _in_reach(state: State, floor: Floor, seat: Seat) -> tuple[int, ...]:
    here = floor.pawns[seat]
    return state.board.spots[here].reach if here else ()


def options(state: State, seat: Seat) -> Iterator[Option]:
    if not state.books:
        return
    book, now = state.books[seat], state.throw
    if not state.floor:
        for throw in range(now, max(0, now - 1 - LATE_THROWS_OFFERED), -1):
            menu = ("Take",) if throw == now else ("Missed an entry", f"Throw {throw}")
            yield from _takes(state, seat, book, throw, STANDS, menu)
    elif seat in state.floor.browsing:
        yield from _takes(state, seat, book, now, _in_reach(state, state.floor, seat), ("Take",))
        yield Option(TakeNothing(seat, now), ("Take nothing",))


def _takes(
    state: State, seat: Seat, book: Book, throw: int, reach: Sequence[int], menu: tuple[str, ...]
) -> Iterator[Option]:
    if book.taken_on(throw) or not state.rounds[throw - 1].moves:
        return
    held = {mark.stand for mark in book.marks}
    for stand in (state.edition.stand(number) for number in reach if number not in held):
        way = bought_as(state, stand, throw)
        price = cost(state.edition, way)
        into = _carriers(
            way, price, state.edition.assumed("prices", way), affordable=price <= book.cash
        )
        command = Take(seat, throw, stand.number, "handbag")
        yield Option(command, (*menu, str(stand)), (into,), secret=True)


@cache
def _carriers(way: Way, price: Cents, assumed: bool, *, affordable: bool) -> Pick:
    handbag = Choice("handbag", "Handbag", note="Steal it")
    if not affordable:
        return Pick("into", f"It costs {dollars(price)}, which is more than is left.", (handbag,))
    note = f"Pay {dollars(price)}{'*' * assumed}{', on special' if way == 'half' else ''}"
    return Pick("into", "Bag or basket?", (Choice("basket", "Basket", note=note), handbag))
