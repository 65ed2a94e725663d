"""Plays a true game straight through the rules, with no devices and no journal."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from companion.engine.commands import Command, EndGame, Event
from companion.engine.errors import Refusal
from companion.engine.game import AnyGame
from companion.virtual.people import MoveCards, People

PLAYERS = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana")

MOST_COMMANDS = 10_000
"""No rule forces a game to end. One that runs this long is ended as a host would end it."""


class Played(NamedTuple):
    before: Any
    command: Command
    events: tuple[Event, ...]
    after: Any
    by_camera: bool


def can_be_ended(game: AnyGame, state: Any) -> bool:
    """Not one that has ended already, and waits only for the players' last entries."""
    try:
        game.decide(state, EndGame())
    except Refusal:
        return False
    return True


def play_out(
    game: AnyGame,
    people: People,
    most: int = MOST_COMMANDS,
    audit: Callable[[Any, Any], None] | None = None,
) -> Iterator[Played]:
    """Each command up to the end of the game. A camera that never errs watches the rows.

    `audit` is given the people and the state whenever a step has been entered in full.
    """
    state = game.begin(people.setup)
    seats = range(len(people.setup.seating.players))
    count = 0
    while not game.status(state).over:
        ending = count >= most and can_be_ended(game, state)
        step = EndGame() if ending else people.next_step(state, seats)
        if step is None or count > 2 * most + 100:
            raise RuntimeError(f"{game.title} is stuck after {count} commands")
        commands: tuple[Command, ...]
        if isinstance(step, MoveCards):
            assert game.row_rules is not None
            commands = game.row_rules.explain(state, step.rows)
        else:
            commands = (step,)
        for command in commands:
            events = game.decide(state, command)
            before, state = state, game.after(state, events)
            count += 1
            yield Played(before, command, events, state, isinstance(step, MoveCards))
        if ending:
            people.catch_up(state)
        if audit:
            audit(people, state)
