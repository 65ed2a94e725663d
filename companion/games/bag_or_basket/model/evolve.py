"""Applying facts to the state. Nothing here judges them."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from companion.engine.editions.fixes import with_facts
from companion.engine.seats import Level, Seat
from companion.games.bag_or_basket.model import events as ev
from companion.games.bag_or_basket.model.board import Square
from companion.games.bag_or_basket.model.state import Book, Camera, Floor, Round, Sentence, State

T = TypeVar("T")


def evolve(state: State, event: ev.AnyEvent) -> State:
    match event:
        case ev.Moved(seat, square, may_take, waits):
            floor = _pawn_put(_go_ended(_floor(state), seat), seat, square)
            if may_take:
                floor = replace(floor, browsing=floor.browsing | {seat})
            if waits:
                floor = replace(floor, jumpers=floor.jumpers | {seat})
            return replace(state, floor=floor)
        case ev.GoEnded(seat):
            return replace(state, floor=_go_ended(_floor(state), seat))
        case ev.PawnPut(seat, square):
            return replace(state, floor=_pawn_put(_floor(state), seat, square))

        case ev.Took(seat, mark):
            book = _book(state, seat)
            marks = (*book.marks, mark)
            return _with_book(state, seat, Book(book.cash - mark.paid, marks, book.fines))
        case ev.PutBack(seat, stand, refund):
            book = _book(state, seat)
            kept = tuple(mark for mark in book.marks if mark.stand != stand)
            return _with_book(state, seat, Book(book.cash + refund, kept, book.fines))
        case ev.CashSet(seat, cash):
            return _with_book(state, seat, replace(_book(state, seat), cash=cash))

        case ev.Thrown(thrown):
            return _thrown(state, thrown)
        case ev.FaceCorrected(thrown):
            same_lane = thrown.camera == state.rounds[-1].camera
            camera = state.camera if same_lane else _camera_of(thrown)
            return replace(state, rounds=state.rounds.with_last(thrown), camera=camera)
        case ev.DiePassed(die, to):
            return replace(state, d6_with=to) if die == "d6" else replace(state, d12_with=to)

        case ev.Challenged(shopper):
            camera = _camera(state)
            return replace(state, camera=Camera(camera.lane, camera.detective, shopper))
        case ev.Reopened(lane, detective, shopper):
            others = tuple(each for each in state.empty_verdicts if each[1].shopper != shopper)
            return replace(state, camera=Camera(lane, detective, shopper), found_empty=others)
        case ev.ColoursShown(colours):
            return _with_camera(state, colours=colours)
        case ev.ColourPicked(colour):
            return _with_camera(state, colour=colour)
        case ev.DiscShown(stand, colour):
            return _with_camera(state, disc=stand, colour=colour)
        case ev.AdviceAsked():
            return _with_camera(state, advice_asked=True)
        case ev.Advised(seat, advised):
            return _with_camera(state, advice=(*_camera(state).advice, (seat, advised)))
        case ev.Accused(stand):
            return _with_camera(state, named=stand)
        case ev.Settled(outcome):
            return _with_camera(state, outcome=outcome)
        case ev.Pleaded(thrower):
            return _with_camera(state, plea_thrower=thrower)
        case ev.PleaThrown(face):
            return _with_camera(state, plea=face)

        case ev.Barred(seat):
            left = state.floor and _go_ended(state.floor, seat)
            return replace(state, in_store=state.others(seat), floor=left)
        case ev.Punished(sentence):
            return _punished(state, sentence)
        case ev.Pardoned():
            return _pardoned(state)
        case ev.Left(seat):
            return replace(evolve(state, ev.Barred(seat)), left=(*state.left, seat))
        case ev.Readmitted(seat):
            away = tuple(each for each in state.left if each != seat)
            return replace(state, in_store=tuple(sorted({*state.in_store, seat})), left=away)
        case ev.Joined(name):
            return _joined(state, name)
        case ev.Claimed(seat, tally):
            return replace(state, claims=tuple((dict(state.claims) | {seat: tally}).items()))
        case ev.Ended(ending, winners):
            return replace(state, ending=ending, winners=winners)
        case ev.EditionFixed(facts):
            return replace(state, edition=with_facts(state.edition, facts))
        case ev.SteppedDown(level):
            books = state.books if level is Level.SCOREKEEPER else None
            return replace(state, books=books, floor=None, stepped_from=state)
        case _:
            assert_never(event)


def _thrown(state: State, thrown: Round) -> State:
    movers = frozenset(state.in_store if thrown.moves else ())
    if state.sentences:
        movers = frozenset(seat for seat in movers if not state.misses(seat, state.throw + 1))
    if floor := state.floor:
        jumpers = floor.jumpers - {thrown.thrower}
        floor = replace(floor, to_move=movers, browsing=frozenset(), jumpers=jumpers)
    return replace(
        state,
        rounds=state.rounds.then(thrown),
        camera=_camera_of(thrown),
        found_empty=state.empty_verdicts,
        claims=(),
        floor=floor,
    )


def _punished(state: State, sentence: Sentence) -> State:
    if state.books:
        book, fine = state.books[sentence.seat], sentence.fine
        kept = tuple(mark for mark in book.marks if mark != sentence.disc)
        state = _with_book(state, sentence.seat, Book(book.cash - fine, kept, book.fines + fine))
    state = replace(state, sentences=(*state.sentences, sentence))
    return _with_camera(state, penalty=sentence.penalty)


def _pardoned(state: State) -> State:
    sentence = state.sentences[-1]
    if state.books:
        book, fine, disc = state.books[sentence.seat], sentence.fine, sentence.disc
        marks = (*book.marks, disc) if disc and not book.mark_for(disc.stand) else book.marks
        state = _with_book(state, sentence.seat, Book(book.cash + fine, marks, book.fines - fine))
    return _with_camera(replace(state, sentences=state.sentences[:-1]), penalty=None)


def _joined(state: State, name: str) -> State:
    return replace(
        state,
        players=(*state.players, name),
        in_store=(*state.in_store, len(state.players)),
        joined=(*state.joined, state.throw),
        books=state.books and (*state.books, Book(state.edition.prices.purse)),
        floor=state.floor and replace(state.floor, pawns=(*state.floor.pawns, None)),
    )


def _camera_of(thrown: Round) -> Camera | None:
    return Camera(thrown.camera, thrown.thrower) if thrown.camera else None


def _go_ended(floor: Floor, seat: Seat) -> Floor:
    return replace(floor, to_move=floor.to_move - {seat}, browsing=floor.browsing - {seat})


def _pawn_put(floor: Floor, seat: Seat, square: Square) -> Floor:
    return replace(floor, pawns=_swapped(floor.pawns, seat, square))


def _with_book(state: State, seat: Seat, book: Book) -> State:
    assert state.books
    return replace(state, books=_swapped(state.books, seat, book))


def _with_camera(state: State, **changes: object) -> State:
    return replace(state, camera=replace(_camera(state), **changes))


def _swapped(by_seat: tuple[T, ...], seat: Seat, new: T) -> tuple[T, ...]:
    return (*by_seat[:seat], new, *by_seat[seat + 1 :])


def _floor(state: State) -> Floor:
    assert state.floor
    return state.floor


def _book(state: State, seat: Seat) -> Book:
    assert state.books
    return state.books[seat]


def _camera(state: State) -> Camera:
    assert state.camera
    return state.camera
