"""How far the throw in play has got, and who has everything on their list."""

from enum import StrEnum

from companion.engine.seats import Seat
from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.model.state import Book, State, Tally


class Stage(StrEnum):
    """What a camera is waiting for."""

    NONE = "none"
    MOVES = "moves"
    CHALLENGE = "challenge"
    SETTLE = "settle"
    COLOUR = "colour"
    SHOW = "show"
    ACCUSE = "accuse"
    PLEAD = "plead"
    PLEA = "plea"


SEARCHING = (Stage.COLOUR, Stage.SHOW, Stage.ACCUSE)


def stage(state: State) -> Stage:
    camera = state.camera
    if not camera or state.ending:
        return Stage.NONE
    if camera.outcome:
        if camera.outcome != "caught" or camera.plea:
            return Stage.NONE
        return Stage.PLEA if camera.plea_thrower in state.in_store else Stage.PLEAD
    if camera.shopper is None:
        floor = state.floor
        # Pick-ups come first, or a shopper could steal in safety once the search is over.
        busy = floor and (floor.to_move or (floor.browsing and suspects(state)))
        return Stage.MOVES if busy else Stage.CHALLENGE
    if not state.books:
        return Stage.SETTLE
    if camera.disc:
        return Stage.ACCUSE
    return Stage.COLOUR if camera.colours and not camera.colour else Stage.SHOW


def suspects(state: State) -> tuple[Seat, ...]:
    """Who may be challenged: those in the camera's lane or, with no pawns to go by, anyone."""
    camera, floor = state.camera, state.floor
    if not camera:
        return ()
    others = shopping_beside(state, camera.detective)
    if not floor:
        return others
    spots = state.board.spots
    return tuple(s for s in others if (at := floor.pawns[s]) and spots[at].lane == camera.lane)


def shopping_beside(state: State, detective: Seat) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.others(detective) if not state.misses(seat, state.throw))


def unplaced(state: State) -> tuple[Seat, ...]:
    floor = state.floor
    if not floor or all(floor.pawns):
        return ()
    return tuple(seat for seat in state.in_store if not floor.pawns[seat])


def played_out(state: State) -> bool:
    """Whether nothing more can happen on this throw, as far as the companion can tell."""
    floor = state.floor
    return not (floor and (floor.to_move or floor.browsing)) and stage(state) is Stage.NONE


def finishers(state: State) -> tuple[Seat, ...]:
    """Those still in the store who have every good."""
    if books := state.books:
        return tuple(s for s in state.in_store if len(books[s].marks) >= state.edition.goal)
    claims = dict(state.claims)
    return tuple(
        seat for seat in state.in_store if seat in claims and adds_up(state.edition, claims[seat])
    )


def out_of_money(state: State) -> bool:
    """Whether nobody can finish any more, which takes a handbag that can be full."""
    edition, books = state.edition, state.books
    if not (edition.shopping.handbag and books):
        return False

    def can_finish(book: Book) -> bool:
        room = edition.shopping.room(len(book.handbag))
        return edition.least_cost(edition.goal - len(book.marks) - room, book.by_stand) <= book.cash

    return not any(can_finish(books[seat]) for seat in state.in_store)


def tally_of(edition: Edition, full: int, half: int, stolen: int) -> Tally:
    """Where stands have their own prices, its cash is only the most that can be left."""
    cash = edition.prices.purse
    for way, count in (("full", full), ("half", half)):
        cash -= sum(sorted(edition.price(stand.number, way) for stand in edition.on_sale)[:count])
    return Tally(full, half, stolen, cash)


def adds_up(edition: Edition, tally: Tally) -> bool:
    return (
        edition.goal <= tally.goods <= len(edition.on_sale)
        and tally.cash >= 0
        and tally.stolen <= edition.shopping.room()
    )
