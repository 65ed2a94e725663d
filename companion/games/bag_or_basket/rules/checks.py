"""What many rules ask first. What is impossible is refused before any rule is weighed."""

from collections.abc import Iterable

from companion.engine.commands import Command
from companion.engine.errors import Refusal
from companion.engine.options import Choice
from companion.engine.seats import Seat
from companion.games.bag_or_basket.edition.facts import STANDS, Stand
from companion.games.bag_or_basket.model.board import Spot, Square
from companion.games.bag_or_basket.model.state import Book, Floor, State


def name_of(state: State, seat: Seat) -> str:
    if seat not in range(len(state.players)):
        raise Refusal("Nobody sits in that seat.")
    return state.players[seat]


def names_of(state: State, seats: Iterable[Seat]) -> str:
    return listed(state.players[seat] for seat in sorted(seats))


def listed(things: Iterable[object], word: str = "and") -> str:
    *most, last = map(str, things)
    return f"{', '.join(most)} {word} {last}" if most else last


def shopper_in_store(state: State, seat: Seat) -> str:
    name = name_of(state, seat)
    if seat not in state.in_store:
        raise Refusal(f"{name} is barred from the store.")
    return name


def stand_of(state: State, number: int) -> Stand:
    if number not in STANDS:
        raise Refusal(f"The stands are numbered 1 to {len(STANDS)}.")
    return state.edition.stand(number)


def spot_of(state: State, square: Square) -> Spot:
    if square not in state.board.spots:
        raise Refusal("The board has no such square.")
    return state.board.spots[square]


def book_of(state: State, seat: Seat) -> Book:
    name_of(state, seat)
    if not state.books:
        raise Refusal("At Assistant level, check lists and cash are kept on paper.")
    return state.books[seat]


def floor_of(state: State) -> Floor:
    if not state.floor:
        raise Refusal("The companion follows the pawns only at Referee level.")
    return state.floor


def check_thrown(state: State, throw: int) -> None:
    if not 1 <= throw <= state.throw:
        raise Refusal("That throw hasn't been made.")


def check_in_play(state: State, command: Command, throw: int) -> None:
    check_thrown(state, throw)
    if throw != state.throw:
        command.breaks_rule(f"Too late: throw {throw} is over, and this is throw {state.throw}.")


def seat_choices(state: State, seats: Iterable[Seat]) -> tuple[Choice, ...]:
    return tuple(Choice(seat, state.players[seat]) for seat in seats)


def stand_choices(stands: Iterable[Stand]) -> tuple[Choice, ...]:
    return tuple(Choice(stand.number, str(stand), note=stand.colour) for stand in stands)
