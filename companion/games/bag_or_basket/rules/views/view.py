"""All that a seat, or the shared screen, may know.

Noticing and remembering is the game. So what the table sees of a pick-up or a challenge is here
only while its throw lasts, and not when an undo has brought that throw back.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.commands import Die, Dot
from companion.engine.game import Status
from companion.engine.hand_over import HandOver
from companion.engine.seats import Level, Seat, Viewer
from companion.engine.words import Words
from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.model.board import Board, Square, board_of
from companion.games.bag_or_basket.model.state import (
    Book,
    Camera,
    Ending,
    Mark,
    Round,
    State,
    Tally,
)
from companion.games.bag_or_basket.rules import challenge, dice, progress
from companion.games.bag_or_basket.rules.progress import Stage
from companion.games.bag_or_basket.rules.views.hand_over import hand_overs

Doing = Literal["starting", "moving", "browsing"]


class Shopper(Struct, frozen=True):
    seat: Seat
    name: str
    bot: bool
    barred: bool
    goods: int | None
    square: Square | None
    doing: Doing | None
    pickup: Mark | None
    book: Book | None
    """The viewer's own, and everyone's once the game is over."""
    left: bool = False
    """Out of the store as a barred shopper is, but by choice."""
    back_on: int = 0
    """The first throw after those that they are missing, if any."""


class Claim(Struct, frozen=True):
    seat: Seat
    tally: Tally
    adds_up: bool


class View(Struct, frozen=True, kw_only=True):
    seat: Seat | None
    level: Level
    edition: Edition
    looking_back: bool
    shoppers: tuple[Shopper, ...]

    throw: int
    rounds: tuple[Round, ...]
    due: tuple[Die, Seat] | None
    next_up: tuple[Die, Seat]
    """The next throw of the cycle, due or not."""
    hold_up: Words
    special_left: int
    """How many throws the special has left, this one included."""
    waits_after_jump: bool
    """Of the viewer."""

    camera: Camera | None
    stage: Stage
    advice_allowed: bool
    advice_awaited: tuple[Seat, ...]

    claims: tuple[Claim, ...]
    finishers: tuple[Seat, ...]
    out_of_money: bool
    ending: Ending | None
    winners: tuple[Seat, ...]
    hand_overs: tuple[HandOver, ...]

    @property
    def board(self) -> Board:
        return board_of(self.edition)

    @property
    def squares(self) -> tuple[Square | None, ...]:
        return tuple([shopper.square for shopper in self.shoppers])

    @property
    def crowd(self) -> tuple[Shopper, ...]:
        """The shoppers with nothing from their books, so that most viewers have the same."""
        watched = self.level is Level.REFEREE
        return tuple(
            replace(each, book=None, pickup=each.pickup if watched else None) if each.book else each
            for each in self.shoppers
        )

    @property
    def last(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None


def view(state: State, viewer: Viewer) -> View:
    hidden = viewer.looking_back and not state.ending
    then: State = viewer.reopened or state
    next_die = dice.next_die(state)
    return View(
        seat=viewer.seat,
        level=state.level,
        edition=state.edition,
        looking_back=hidden,
        shoppers=tuple(_shopper(state, s, viewer.seat, hidden) for s in range(len(state.players))),
        throw=state.throw,
        rounds=tuple(state.rounds),
        due=dice.due(state),
        next_up=(next_die, dice.holder(state, next_die)),
        hold_up=dice.hold_up(state),
        special_left=dice.special_left(state.edition, state.rounds),
        waits_after_jump=state.waits_after_jump(viewer.seat),
        camera=state.camera and _camera(state.camera, viewer.seat, then.camera if hidden else None),
        stage=progress.stage(state),
        advice_allowed=challenge.advice_allowed(state),
        advice_awaited=challenge.awaited(state),
        claims=tuple(
            Claim(seat, tally, progress.adds_up(state.edition, tally))
            for seat, tally in state.claims
            if not hidden or seat == viewer.seat or tally is not dict(then.claims).get(seat)
        ),
        finishers=progress.finishers(state),
        out_of_money=progress.out_of_money(state),
        ending=state.ending,
        winners=state.winners,
        hand_overs=tuple(hand_overs(state, viewer)),
    )


def _shopper(state: State, seat: Seat, viewer: Seat | None, hidden: bool) -> Shopper:
    floor, own, barred = state.floor, seat == viewer, seat not in state.in_store
    book = state.books[seat] if state.books else None
    in_sight = own or not hidden
    pickup_shown = own or (in_sight and floor and not floor.real_discs)
    return Shopper(
        seat,
        state.players[seat],
        seat in state.bots,
        barred,
        goods=len(book.marks) if book else None,
        square=floor.pawns[seat] if floor and in_sight and not barred else None,
        doing=None if barred or state.ending else _doing(state, seat),
        pickup=book.taken_on(state.throw) if book and pickup_shown else None,
        book=book if own or state.ending else None,
        left=seat in state.left,
        back_on=state.back_on(seat) if state.sentences else 0,
    )


def _doing(state: State, seat: Seat) -> Doing | None:
    floor = state.floor
    if not floor:
        return None
    if not floor.pawns[seat]:
        return "starting"
    if seat in floor.to_move:
        return "moving"
    return "browsing" if seat in floor.browsing else None


def _camera(camera: Camera, viewer: Seat | None, past: Camera | None) -> Camera:
    """`past` is the camera as an undo brought it back. Only a search that was over is secret."""
    if not camera.outcome and viewer != camera.detective:
        camera = replace(camera, named=None)
    if viewer is not None and viewer == camera.shopper:
        return camera
    if past and past.outcome and camera.outcome and past.shopper == camera.shopper:
        return replace(camera, colours=(), colour=None, disc=None, advice=(), named=None)
    # The detective turns the disc over after naming a stand, and shows nobody.
    return camera if viewer == camera.detective and camera.named else replace(camera, disc=None)


def status(state: State) -> Status:
    if state.ending:
        return Status(state.level, over=True, winners=state.winners, left=state.left)
    die, thrower = dice.due(state) or (None, None)
    lamps: tuple[tuple[Dot, int], ...] = ()
    # Of the throw in play, since a reopened challenge may be an earlier throw's.
    if state.rounds and (lane := state.rounds[-1].special):
        lamps += (("red", lane),)
    if state.rounds and (lane := state.rounds[-1].camera):
        lamps += (("blue", lane),)
    alarm = ""
    if state.camera:
        alarm = "caught" if state.camera.outcome == "caught" else "camera"
    listening = state.camera.detective if state.camera and challenge.awaited(state) else None
    return Status(
        state.level,
        due=die,
        thrower=thrower,
        lamps=lamps,
        alarm=alarm,
        grave=alarm == "caught",
        listening=listening,
        hold_up="" if die else dice.hold_up(state),
        left=state.left,
    )
