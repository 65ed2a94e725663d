"""What the shoppers take over when the table steps down: pawns, discs, check lists and cash."""

from collections.abc import Iterator

from companion.engine.hand_over import HandOver
from companion.engine.seats import Level, Seat, Viewer
from companion.games.bag_or_basket.edition.facts import STANDS, dollars
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules import challenge, moving
from companion.games.bag_or_basket.rules.checks import names_of
from companion.games.bag_or_basket.rules.progress import SEARCHING, finishers, stage

_WAYS = {
    "full": "In your basket, at full price",
    "half": "In your basket, on special",
    "stolen": "In your handbag, stolen",
}


def hand_overs(state: State, viewer: Viewer) -> Iterator[HandOver]:
    after = state
    while before := after.stepped_from:
        paper = after.level is Level.ASSISTANT
        fresh = before.throw == state.throw and not state.ending
        # Like all that the table sees of a throw, a pawn's square is public only while it lasts.
        in_sight = fresh and not viewer.looking_back
        yield HandOver(
            level=after.level,
            when=f"throw {before.throw}" if before.throw else "the start",
            fresh=fresh,
            table=tuple(_for_table(before, paper)),
            players=tuple(
                tuple(_pawn(before, seat)) if in_sight or seat == viewer.seat else ()
                for seat in range(len(before.players))
            ),
            secret=() if viewer.seat is None else tuple(_own(before, viewer.seat, paper, in_sight)),
            has_secrets=True,
        )
        after = before


def _for_table(state: State, paper: bool) -> Iterator[str]:
    if floor := state.floor:
        yield "Lay out the board, and put each pawn on its square."
        if not floor.real_discs:
            yield "Everybody takes the discs that their own seat shows, unseen by the others."
    if paper:
        yield "Everybody copies their cash and goods from their own seat onto a paper check list."
        if seats := finishers(state):
            yield f"This is the last throw: every good is on the list of {names_of(state, seats)}."
    if not (camera := state.camera):
        return
    detective = state.players[camera.detective]
    if paper and camera.shopper is not None and stage(state) in SEARCHING:
        shopper = state.players[camera.shopper]
        yield f"{detective} finishes searching {shopper}'s handbag with the real discs."
    if awaited := challenge.awaited(state):
        yield f"{detective} has asked {names_of(state, awaited)} for advice: give it aloud."


def _pawn(state: State, seat: Seat) -> Iterator[str]:
    floor = state.floor
    if not floor or seat not in state.in_store:
        return
    square = floor.pawns[seat]
    if square is None:
        yield "Start on any shaded square."
        return
    yield f"Pawn: {state.board.spots[square].name}."
    if seat in floor.to_move:
        jump = ", or jump" if moving.may_jump(state, seat) else ""
        yield f"Still to move {state.rounds[-1].face} on this throw{jump}."
    elif seat in floor.browsing:
        yield "Has moved, and may still take a good on this throw."


def _own(state: State, seat: Seat, paper: bool, in_sight: bool) -> Iterator[str]:
    assert state.books
    book, stand = state.books[seat], state.edition.stand
    if paper:
        yield f"Cash left: {dollars(book.cash)}."
    yield f"Goods: {len(book.marks)} of {len(STANDS)}."
    for way, label in _WAYS.items():
        if numbers := sorted(mark.stand for mark in book.marks if mark.way == way):
            yield f"{label}: {', '.join(str(stand(number)) for number in numbers)}."
    camera = state.camera
    if not (paper and in_sight and camera and stage(state) in SEARCHING):
        return
    if seat == camera.shopper and camera.disc:
        yield f"The disc that you show is {stand(camera.disc)}."
    elif seat == camera.shopper and camera.colour:
        yield f"The detective has picked {camera.colour}: show one of that colour."
    elif seat == camera.detective and camera.named:
        yield f"You have named {stand(camera.named)}."
