"""Pig, the old dice game.

On a turn a player throws until they hold, and bank the sum, or throw a 1, and lose it.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.commands import EndGame, Event, SeatCommand, Throw
from companion.engine.editions import BaseEdition
from companion.engine.errors import Refusal
from companion.engine.game import Game, Line, Setup, Status
from companion.engine.options import Option
from companion.engine.seats import Level, Seat
from companion.storage.editions import load_edition


class Edition(BaseEdition, frozen=True, kw_only=True):
    goal: int


class PigSetup(Setup, frozen=True):
    edition: Edition


class State(Struct, frozen=True):
    setup: PigSetup
    banked: tuple[int, ...]
    turn: int = 0
    at_stake: int = 0
    over: bool = False


class Hold(SeatCommand, frozen=True):
    pass


class Staked(Event, frozen=True):
    points: int


class TurnEnded(Event, frozen=True):
    banked: int


class Ended(Event, frozen=True):
    pass


AnyCommand = Throw | Hold | EndGame
AnyEvent = Staked | TurnEnded | Ended


def decide(state: State, command: AnyCommand) -> tuple[AnyEvent, ...]:
    if state.over:
        raise Refusal("The game is over.")
    match command:
        case Throw("d6", face):
            return (TurnEnded(0),) if face == 1 else (Staked(face),)
        case Hold(seat):
            if not may_hold(state, seat):
                raise Refusal("Only the thrower holds, and only with points at stake.")
            home = state.banked[seat] + state.at_stake >= state.setup.edition.goal
            return (TurnEnded(state.at_stake), *([Ended()] if home else []))
        case EndGame():
            return (Ended(),)
    raise Refusal("That isn't part of Pig.")


def may_hold(state: State, seat: Seat) -> bool:
    return not state.over and seat == state.turn and state.at_stake > 0


def options(state: State, seat: Seat | None) -> list[Option]:
    return [Option(Hold(seat), ("Hold",))] if seat is not None and may_hold(state, seat) else []


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case Staked(points):
            return replace(state, at_stake=state.at_stake + points)
        case TurnEnded(points):
            banked = list(state.banked)
            banked[state.turn] += points
            turn = (state.turn + 1) % len(banked)
            return replace(state, banked=tuple(banked), turn=turn, at_stake=0)
    return replace(state, over=True)


def status(state: State) -> Status:
    level = state.setup.seating.level
    if not state.over:
        return Status(level, due="d6", thrower=state.turn)
    leaders = (seat for seat, points in enumerate(state.banked) if points == max(state.banked))
    return Status(level, over=True, winners=tuple(leaders))


def narrate(state: State, command: AnyCommand, events: Sequence[AnyEvent]) -> Line:
    name = state.setup.seating.players[state.turn]
    match command:
        case Throw():
            return Line(f"{name} throws a {command.face}.")
        case Hold():
            return Line(f"{name} banks {state.at_stake}.")
    return Line("The host ends the game.")


GAME = Game(
    id="pig",
    title="Pig",
    players=range(2, 5),
    levels=dict.fromkeys(Level, "The throws and the points."),
    setup_type=PigSetup,
    edition_type=Edition,
    command_type=AnyCommand,
    event_type=AnyEvent,
    default_edition=cache(
        lambda: load_edition(Path(__file__).with_name("default.toml"), Edition, "pig")
    ),
    questions=lambda edition: (),
    prepare=lambda seating, edition, answers, rng: PigSetup(seating, edition),
    begin=lambda setup: State(setup, (0,) * len(setup.seating.players)),
    decide=decide,
    evolve=evolve,
    options=options,
    view=lambda state, viewer: state,
    corrections=lambda state, seat: [] if state.over else [Option(EndGame(), ("End the game",))],
    narrate=narrate,
    status=status,
)
