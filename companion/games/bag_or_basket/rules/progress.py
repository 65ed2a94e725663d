"""How far the throw in play has got, and who has everything on their list."""

from enum import StrEnum

from companion.engine.seats import Seat
from companion.games.bag_or_basket.edition.facts import STANDS, Edition
from companion.games.bag_or_basket.model.state import State, Tally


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
        return tuple(seat for seat in state.in_store if len(books[seat].marks) == len(STANDS))
    claims = dict(state.claims)
    return tuple(seat for seat in state.in_store if seat in claims and adds_up(claims[seat]))


def tally_of(edition: Edition, full: int, half: int, stolen: int) -> Tally:
    prices = edition.prices
    return Tally(full, half, stolen, prices.purse - full * prices.full - half * prices.half)


def adds_up(tally: Tally) -> bool:
    return tally.goods == len(STANDS) and tally.cash >= 0
