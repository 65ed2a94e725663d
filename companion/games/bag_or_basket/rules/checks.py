"""What many rules ask first. What is impossible is refused before any rule is weighed."""

from collections.abc import Iterable

from companion.engine.commands import Command
from companion.engine.errors import Refusal
from companion.engine.options import Choice
from companion.engine.seats import Seat
from companion.engine.words import Words, listed, say
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import Stand
from companion.games.bag_or_basket.model.board import Spot, Square
from companion.games.bag_or_basket.model.state import Book, Floor, State


def name_of(state: State, seat: Seat) -> str:
    if seat not in range(len(state.players)):
        raise Refusal.say("Nobody sits in that seat.")
    return state.players[seat]


def names_of(state: State, seats: Iterable[Seat]) -> Words:
    return listed(state.players[seat] for seat in sorted(seats))


def shopper_in_store(state: State, seat: Seat) -> str:
    name = name_of(state, seat)
    if seat in state.left:
        raise Refusal.say("%(name)s has left the game.", name=name)
    if seat not in state.in_store:
        raise Refusal.say("%(name)s is barred from the store.", name=name)
    return name


def stand_of(state: State, number: int) -> Stand:
    stands = len(state.edition.on_sale)
    if not 1 <= number <= stands:
        raise Refusal.say("The stands are numbered 1 to %(stands)s.", stands=stands)
    return state.edition.stand(number)


def spot_of(state: State, square: Square) -> Spot:
    if square not in state.board.spots:
        raise Refusal.say("The board has no such square.")
    return state.board.spots[square]


def book_of(state: State, seat: Seat) -> Book:
    name_of(state, seat)
    if not state.books:
        raise Refusal.say("At Assistant level, check lists and cash are kept on paper.")
    return state.books[seat]


def floor_of(state: State) -> Floor:
    if not state.floor:
        raise Refusal.say("The companion follows the pawns only at Referee level.")
    return state.floor


def check_thrown(state: State, throw: int) -> None:
    if not 1 <= throw <= state.throw:
        raise Refusal.say("That throw hasn't been made.")


def check_in_play(state: State, command: Command, throw: int) -> None:
    check_thrown(state, throw)
    if throw != state.throw:
        command.breaks_rule(
            say(
                "Too late: throw %(throw)s is over, and this is throw %(now)s.",
                throw=throw,
                now=state.throw,
            )
        )


def check_not_missed(state: State, command: Command, seat: Seat, throw: int) -> None:
    if state.misses(seat, throw):
        command.breaks_rule(
            say("%(name)s misses throw %(throw)s.", name=state.players[seat], throw=throw)
        )


def seat_choices(state: State, seats: Iterable[Seat]) -> tuple[Choice, ...]:
    return tuple(Choice(seat, state.players[seat]) for seat in seats)


def stand_choices(stands: Iterable[Stand]) -> tuple[Choice, ...]:
    return tuple(Choice(stand.number, stand.label, note=COLOURS[stand.colour]) for stand in stands)
