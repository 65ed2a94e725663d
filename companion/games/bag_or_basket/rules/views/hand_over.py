"""What the shoppers take over when the table steps down: pawns, discs, check lists and cash."""

from collections.abc import Iterator

from companion.engine.hand_over import HandOver
from companion.engine.seats import Level, Seat, Viewer
from companion.engine.words import Words, say
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import dollars
from companion.games.bag_or_basket.model.state import Book, State, Way
from companion.games.bag_or_basket.rules import challenge, moving
from companion.games.bag_or_basket.rules.checks import names_of
from companion.games.bag_or_basket.rules.progress import SEARCHING, finishers, stage


def hand_overs(state: State, viewer: Viewer) -> Iterator[HandOver]:
    after = state
    while before := after.stepped_from:
        paper = after.level is Level.ASSISTANT
        fresh = before.throw == state.throw and not state.ending
        # Like all that the table sees of a throw, a pawn's square is public only while it lasts.
        in_sight = fresh and not viewer.looking_back
        there = viewer.seat is not None and viewer.seat < len(before.players)
        yield HandOver(
            level=after.level,
            when=say("throw %(throw)s", throw=before.throw) if before.throw else say("the start"),
            fresh=fresh,
            table=tuple(_for_table(before, paper)),
            players=tuple(
                tuple(_pawn(before, seat)) if in_sight or seat == viewer.seat else ()
                for seat in range(len(before.players))
            ),
            secret=tuple(_own(before, viewer.seat or 0, paper, in_sight)) if there else (),
            has_secrets=True,
        )
        after = before


def _for_table(state: State, paper: bool) -> Iterator[Words]:
    if floor := state.floor:
        yield say("Lay out the board, and put each pawn on its square.")
        if not floor.real_discs:
            yield say("Everybody takes the discs that their own seat shows, unseen by the others.")
    if paper:
        yield say(
            "Everybody copies their cash and goods from their own seat onto a paper check list."
        )
        if seats := finishers(state):
            yield say(
                "This is the last throw: every good is on the list of %(names)s.",
                names=names_of(state, seats),
            )
    if not (camera := state.camera):
        return
    detective = state.players[camera.detective]
    if paper and camera.shopper is not None and stage(state) in SEARCHING:
        shopper = state.players[camera.shopper]
        yield say(
            "%(detective)s finishes searching %(shopper)s's handbag with the real discs.",
            detective=detective,
            shopper=shopper,
        )
    if awaited := challenge.awaited(state):
        yield say(
            "%(detective)s has asked %(names)s for advice: give it aloud.",
            detective=detective,
            names=names_of(state, awaited),
        )


def _pawn(state: State, seat: Seat) -> Iterator[Words]:
    floor = state.floor
    if not floor or seat not in state.in_store:
        return
    square = floor.pawns[seat]
    if square is None:
        yield say("Start on any shaded square.")
        return
    yield say("Pawn: %(square)s.", square=state.board.spots[square].name)
    if seat in floor.to_move:
        face = state.rounds[-1].face
        if moving.may_jump(state, seat):
            yield say("Still to move %(face)s on this throw, or jump.", face=face)
        else:
            yield say("Still to move %(face)s on this throw.", face=face)
    elif seat in floor.browsing:
        yield say("Has moved, and may still take a good on this throw.")


def _taken(state: State, book: Book, way: Way) -> Words:
    return state.edition.labels(sorted(mark.stand for mark in book.marks if mark.way == way))


def _own(state: State, seat: Seat, paper: bool, in_sight: bool) -> Iterator[Words]:
    assert state.books
    book, stand = state.books[seat], state.edition.stand
    if paper:
        yield say("Cash left: %(cash)s.", cash=dollars(book.cash))
    yield say("Goods: %(goods)s of %(stands)s.", goods=len(book.marks), stands=state.edition.goal)
    if full := _taken(state, book, "full"):
        yield say("In your basket, at full price: %(goods)s.", goods=full)
    if half := _taken(state, book, "half"):
        yield say("In your basket, on special: %(goods)s.", goods=half)
    if stolen := _taken(state, book, "stolen"):
        yield say("In your handbag, stolen: %(goods)s.", goods=stolen)
    camera = state.camera
    if not (paper and in_sight and camera and stage(state) in SEARCHING):
        return
    if seat == camera.shopper and camera.disc:
        yield say("The disc that you show is %(stand)s.", stand=stand(camera.disc).label)
    elif seat == camera.shopper and camera.colour:
        yield say(
            "The detective has picked %(colour)s: show one of that colour.",
            colour=COLOURS[camera.colour],
        )
    elif seat == camera.detective and camera.named:
        yield say("You have named %(stand)s.", stand=stand(camera.named).label)
