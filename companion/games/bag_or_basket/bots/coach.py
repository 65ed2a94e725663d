"""What a shopper could work out from their own view: what the list still takes, and the cameras."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from companion.engine.commands import FACES
from companion.engine.money import Cents
from companion.engine.options import Option, Pick
from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.model.board import Spot
from companion.games.bag_or_basket.model.commands import Jump, Move, Start
from companion.games.bag_or_basket.model.state import Book
from companion.games.bag_or_basket.rules.views.view import View


class Mix(NamedTuple):
    thefts: int
    specials: int


class Risk(NamedTuple):
    spot: Spot
    mark: str
    """What the board shows on it."""
    now: bool
    """A camera is on it, and another's."""
    watched: Fraction
    """That the next d12 turns a camera on it."""
    cornered: Fraction | None
    """If the d12 is next: that another's camera finds this shopper, however they walk on."""


class Advice(NamedTuple):
    missing: int | None
    """None where the lists are on paper."""
    mixes: tuple[Mix, ...]
    """The least that still fills the list, the fewest thefts first."""
    lanes: dict[int, Fraction]
    risks: tuple[Risk, ...]


def advise(view: View, options: Sequence[Option]) -> Advice:
    assert view.seat is not None
    book, cameras = view.shoppers[view.seat].book, _cameras(view)
    lanes = {
        lane: sum((chance for _, at, chance in cameras if at == lane), Fraction())
        for lane in view.edition.lanes
    }
    risks = tuple(
        _risk(view, view.board.spots[square], mark, lanes, cameras)
        for square, mark in _in_reach(view, options).items()
    )
    if book is None:
        return Advice(None, (), lanes, risks)
    missing = max(0, view.edition.goal - len(book.marks))
    return Advice(missing, mixes(view.edition, book), lanes, risks)


@lru_cache(maxsize=16)
def mixes(edition: Edition, book: Book) -> tuple[Mix, ...]:
    held, missing = book.by_stand, max(0, edition.goal - len(book.marks))
    prices = sorted(
        (edition.price(stand, "full"), lowest)
        for stand, lowest in edition.lowest_prices.items()
        if stand not in held
    )
    reducible = [(full, full - lowest) for full, lowest in prices if lowest < full]
    fixed = [full for full, lowest in prices if lowest >= full]
    found: list[Mix] = []
    for thefts in range(min(missing, edition.shopping.room(len(book.handbag))) + 1):
        specials = min(_specials(reducible, fixed, missing - thefts, book.cash), default=None)
        if specials is not None and not (found and found[-1].specials <= specials):
            found.append(Mix(thefts, specials))
        if specials == 0:
            break
    return tuple(found)


def _specials(
    reducible: Sequence[tuple[Cents, Cents]], fixed: Sequence[Cents], goods: int, cash: Cents
) -> Iterator[int]:
    """For each split of so many goods between the two kinds: the cheapest of each are bought, and
    the dearest of those on special."""
    for count in range(max(0, goods - len(fixed)), min(goods, len(reducible)) + 1):
        bought = list(reducible[:count])
        bill = sum(full for full, _ in bought) + sum(fixed[: goods - count])
        while bought and bill > cash:
            bill -= bought.pop()[1]
        if bill <= cash:
            yield count - len(bought)


def _cameras(view: View) -> list[tuple[int, int, Fraction]]:
    """The next d12's ways to call a camera: its number, the lane, and the chance."""
    edition, last = view.edition, view.last
    blues, lane_of = edition.dice.calling("blue"), edition.layout.lane_of
    each = Fraction(1, len(FACES["d12"]))
    if not edition.switches.lane_from_d6:
        return [(blue.face, lane_of(blue.face), each) for blue in blues]
    known = last and view.next_up[0] == "d12"
    d6s = [last.face] if last and known else [throw.face for throw in FACES["d6"]]
    return [(blue.face, lane_of(d6), each / len(d6s)) for blue in blues for d6 in d6s]


def _in_reach(view: View, options: Sequence[Option]) -> dict[str, str]:
    """Where the pawn can go on this throw, or else where it stands."""
    squares: dict[str, str] = {}
    for option in options:
        if isinstance(option.command, Move | Jump | Start):
            (pick,) = option.blanks
            assert isinstance(pick, Pick)
            for place, choice in enumerate(pick.choices):
                marks = {Move: chr(ord("A") + place), Jump: "J", Start: ""}
                squares.setdefault(str(choice.value), marks[type(option.command)])
    here = view.shoppers[view.seat or 0].square
    return squares or ({here: ""} if here else {})


def _risk(
    view: View,
    spot: Spot,
    mark: str,
    lanes: dict[int, Fraction],
    cameras: Sequence[tuple[int, int, Fraction]],
) -> Risk:
    board, camera, (die, thrower) = view.board, view.camera, view.next_up
    on = camera and not camera.outcome and camera.shopper is None and camera.detective != view.seat
    back_on = view.shoppers[view.seat or 0].back_on
    cornered = Fraction() if die == "d12" else None
    if cornered is not None and thrower != view.seat and back_on <= view.throw + 1:
        still = view.edition.switches.still_on_d12
        for face, lane, chance in cameras:
            stops = (spot.square,) if still else board.walks[spot.square, face]
            if all(board.spots[stop].lane == lane for stop in stops):
                cornered += chance
    now = bool(camera and on and camera.lane == spot.lane and not back_on)
    return Risk(spot, mark, now, lanes.get(spot.lane or 0, Fraction()), cornered)
