"""The pawns: the starting square, the walk and the jump. Referee level only."""

from collections.abc import Iterator
from functools import lru_cache

from companion.engine.errors import Refusal
from companion.engine.options import Choice, Option, Pick, Step
from companion.engine.seats import Seat
from companion.engine.words import Words, say, say_count
from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.model.board import Square, board_of
from companion.games.bag_or_basket.model.commands import Jump, Move, Start
from companion.games.bag_or_basket.model.events import Events, Moved, PawnPut
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules import checks

_START, _START_WHERE = Step("start", say("Start")), say("Start on which shaded square?")
_MOVE, _MOVE_WHERE = Step("move", say("Move")), say("Move to which square?")
_JUMP, _JUMP_WHERE = Step("jump", say("Jump")), say("Jump to which square?")
_JUMP_NOTE = say("Take nothing on this throw")
_LONG_JUMP_NOTE = say("Take nothing until your own next throw")


def start(state: State, command: Start) -> Events:
    floor, name = checks.floor_of(state), checks.shopper_in_store(state, command.seat)
    spot = checks.spot_of(state, command.square)
    if floor.pawns[command.seat]:
        command.breaks_rule(say("%(name)s is already on the board.", name=name))
    if spot.lane:
        command.breaks_rule(say("A shopper starts on a shaded square."))
    return (PawnPut(command.seat, command.square),)


def move(state: State, command: Move) -> Events:
    here = _about_to_move(state, command)
    face = state.rounds[-1].face
    if command.square not in state.board.walks[here, face]:
        command.breaks_rule(
            say_count(
                "This move is exactly %(count)s square, without turning back.",
                "This move is exactly %(count)s squares, without turning back.",
                face,
            )
        )
    may_take = bool(state.board.spots[command.square].reach) and not state.waits_after_jump(
        command.seat
    )
    return (Moved(command.seat, command.square, may_take),)


def jump(state: State, command: Jump) -> Events:
    _about_to_move(state, command)
    lane = state.edition.layout.lane_of(state.rounds[-1].face)
    if not may_jump(state, command.seat):
        command.breaks_rule(say("Only the shopper who threw the d6 may jump."))
    if command.square not in state.board.jumps[lane]:
        command.breaks_rule(
            say("This jump is to a shaded square next to an end of lane %(lane)s.", lane=lane)
        )
    waits = state.edition.switches.jumper_waits
    return (Moved(command.seat, command.square, may_take=False, waits=waits),)


def may_jump(state: State, seat: Seat) -> bool:
    return state.rounds[-1].die == "d6" and state.rounds[-1].thrower == seat


def _about_to_move(state: State, command: Move | Jump) -> Square:
    floor, name = checks.floor_of(state), checks.shopper_in_store(state, command.seat)
    checks.spot_of(state, command.square)
    here = floor.pawns[command.seat]
    if not here:
        raise Refusal.say("%(name)s has yet to pick a starting square.", name=name)
    checks.check_in_play(state, command, command.throw)
    if not state.rounds[-1].moves:
        command.breaks_rule(say("At this table nobody moves on the d12."))
    checks.check_not_missed(state, command, command.seat, state.throw)
    if command.seat not in floor.to_move:
        command.breaks_rule(say("%(name)s has already moved on this throw.", name=name))
    return here


def options(state: State, seat: Seat) -> Iterator[Option]:
    # A walk is secret because it tells where a pawn stood, which an undo must not show again.
    floor, edition = state.floor, state.edition
    if not floor:
        return
    here = floor.pawns[seat]
    if not here:
        squares = square_pick(edition, _START_WHERE, state.board.shaded)
        yield Option(Start(seat, ""), (_START,), (squares,))
    elif seat in floor.to_move:
        face = state.rounds[-1].face
        squares = square_pick(edition, _MOVE_WHERE, state.board.walks[here, face])
        yield Option(Move(seat, state.throw, ""), (_MOVE,), (squares,), secret=True)
        if may_jump(state, seat):
            squares = square_pick(
                edition, _JUMP_WHERE, state.board.jumps[edition.layout.lane_of(face)]
            )
            note = _LONG_JUMP_NOTE if edition.switches.jumper_waits else _JUMP_NOTE
            yield Option(Jump(seat, state.throw, ""), (_JUMP,), (squares,), note)


@lru_cache(maxsize=1024)
def square_pick(edition: Edition, prompt: Words, squares: tuple[Square, ...]) -> Pick:
    spots = (board_of(edition).spots[square] for square in squares)
    choices = (Choice(spot.square, spot.name, note=edition.labels(spot.reach)) for spot in spots)
    return Pick("square", prompt, tuple(choices))
