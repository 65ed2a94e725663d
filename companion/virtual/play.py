"""Plays a true game straight through the rules, with no devices and no journal."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from companion.engine.commands import Command, EndGame, Event
from companion.engine.errors import Refusal
from companion.engine.game import AnyGame
from companion.engine.patches import Groups, Lying, Meaning
from companion.table.sightings import weigh
from companion.virtual.people import MoveCards, Patches, People

PLAYERS = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana")

MOST_COMMANDS = 10_000
"""No rule forces a game to end. One that runs this long is ended as a host would end it."""


class Played(NamedTuple):
    before: Any
    command: Command
    events: tuple[Event, ...]
    after: Any
    by_camera: bool
    asked: bool = False
    """The camera had asked whether this was so."""


class _Eye:
    """Sees each patch as it truly is."""

    def __init__(self, game: AnyGame, seats: int) -> None:
        self._game = game
        self._seen: list[Groups] = []
        self._spent = [frozenset[Meaning]()] * seats
        self.asked: list[Command | None] = []

    def see(self, patches: Patches) -> None:
        self._seen = [
            tuple(tuple(Lying(card, card in heap.tokens) for card in heap.cards) for heap in heaps)
            for heaps in patches
        ]

    def next_command(self, state: Any) -> Command | None:
        self.asked = []
        for seat, groups in enumerate(self._seen):
            weighed = weigh(self._game, state, seat, groups, self._spent[seat])
            self._spent[seat] = weighed.spent
            self.asked += (doubt.command for doubt in weighed.doubts)
            if weighed.command:
                return weighed.command
        return None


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
    *,
    patches: bool = False,
) -> Iterator[Played]:
    """Each command up to the end of the game. A camera that never errs watches the rows and,
    with `patches`, the players' cards.

    `audit` is given the people and the state whenever a step has been entered in full.
    """
    state = game.begin(people.setup)
    seats = range(len(people.setup.seating.players))
    count, eye = 0, _Eye(game, len(seats))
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
        if patches and isinstance(step, MoveCards):
            eye.see(step.patches)
        waiting, by_camera = deque(commands), isinstance(step, MoveCards)
        while command := waiting.popleft() if waiting else eye.next_command(state):
            events = game.decide(state, command)
            before, state = state, game.after(state, events)
            count += 1
            yield Played(before, command, events, state, by_camera, command in eye.asked)
            by_camera = True
        if ending:
            people.catch_up(state)
        if audit:
            audit(people, state)
