"""What a game teaches with: worked examples, and an opening to practise on the virtual table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from companion.engine.commands import Command, Throw
from companion.engine.errors import BadInput
from companion.engine.game import AnyGame, Seating
from companion.engine.options import Option, Pick
from companion.engine.words import Words, joined, say
from companion.storage.records import HOST
from companion.table.history import Entry, History
from companion.virtual.people import MoveCards, People

LEARNER = 0
MOST_STEPS = 300
MOST_CHOICES = 24
"""A longer pick is one from the whole catalogue, and not of moves that the learner really has."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    examples: Callable[[Any], object]
    """Worked out by the rules from an edition, for the game's `how_to_play.html`."""
    seating: Seating
    seed: int
    topic: Callable[[Any], object]
    """The practice stops whenever this changes with the state, and ends when it is None."""
    hidden: Callable[[Any], Mapping[Words, Sequence[str]]] = lambda people: {}
    """The learner's face-down cards, by pile."""


class Move(NamedTuple):
    label: Words
    note: Words
    command: Command


@dataclass(frozen=True)
class Stop:
    history: History
    news: Sequence[Entry]
    hidden: Mapping[Words, Sequence[str]]
    over: bool = False
    advice: Move | None = None
    """What a bot would do, if it is the learner's go."""
    moves: Sequence[Move] = ()


def practise(
    game: AnyGame, lesson: Lesson, people: People, since: int, own: Mapping[int, int]
) -> Stop:
    """The first stop after `since` entries. Bots made those, but for the learner's `own` moves:
    each is a place among the moves that were open after so many entries."""
    history = History("practice", game, people.setup)
    topic: object = None
    for number in count():
        state, news = history.head.state, history.entries[max(1, since) :]
        before, topic = topic, lesson.topic(state)
        hidden = lesson.hidden(people)
        if topic is None or number == MOST_STEPS:
            break
        if number in own and number < since:
            moves = _moves(game.options(state, LEARNER))
            if own[number] not in range(len(moves)):
                raise BadInput.say("That move isn't in this practice. Start it again.")
            history.add(history.decided(HOST, moves[own[number]].command))
            people.catch_up(history.head.state)
            continue
        command = _next_command(people, state)
        if command is None:
            break
        if number >= since:
            if advice := _advice(game, state, command):
                moves = _moves(game.options(state, LEARNER))
                return Stop(history, news, hidden, advice=advice, moves=moves)
            if topic != before:
                return Stop(history, news, hidden)
        history.add(history.decided(HOST, command))
    return Stop(history, news, hidden, over=True)


def _next_command(people: People, state: Any) -> Command | None:
    """No camera watches, so the people go on to enter by hand what they have moved."""
    seats = range(len(people.setup.seating.players))
    while isinstance(step := people.next_step(state, seats), MoveCards):
        pass
    return step


def _moves(options: Sequence[Option]) -> list[Move]:
    moves = []
    for option in options:
        match option.blanks:
            case ():
                moves.append(_move(option, option.command))
            case (Pick(field, _, choices),) if len(choices) <= MOST_CHOICES:
                moves += (_move(option, option.filled({field: each.value})) for each in choices)
    return moves


def _move(option: Option, command: Command) -> Move:
    picked = list(option.picked(command))
    label = joined([*option.labels, *(choice.label for choice in picked)], ", ")
    return Move(label, joined([option.note, *(choice.note for choice in picked)], "; "), command)


def _advice(game: AnyGame, state: Any, command: Command) -> Move | None:
    if isinstance(command, Throw) and game.status(state).thrower == LEARNER:
        return Move(say("Throw the %(die)s", die=command.die), "", command)
    options = (option for option in game.options(state, LEARNER) if option.covers(command))
    return next((_move(option, command) for option in options), None)
