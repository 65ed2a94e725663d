"""What must hold in any game, at any level, at every step."""

from collections import deque
from functools import cache
from importlib import import_module
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine.commands import FACES, EndGame, SeatCommand, Throw
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.options import Amount, Pick
from companion.engine.seats import Level, Viewer
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS


class Case(NamedTuple):
    game_id: str
    level: Level
    players: int
    seed: int
    at_random: bool = False
    camera: bool = False

    def __str__(self):
        how = ("random" if self.at_random else "bots") + ("-camera" if self.camera else "")
        return f"{self.game_id}-{self.level}-{self.players}-{how}-{self.seed}"

    @property
    def game(self):
        return GAMES[self.game_id]

    def people(self):
        seating = Seating(self.level, PLAYERS[: self.players], camera=self.camera)
        people = PLUGINS[self.game_id].people
        return people(seating, self.seed, tuple(range(self.players)) if self.at_random else ())


def numbered_case(game_id, number):
    """Consecutive numbers go through every player count, level and way of playing."""
    game = GAMES[game_id]
    rest, count = divmod(number, len(game.players))
    rest, level = divmod(rest, len(Level))
    camera = game.row_rules is not None and (count + level + rest + rest // 2) % 2 == 0
    return Case(game_id, list(Level)[level], game.players[count], number, rest % 2 == 1, camera)


def all_options(game, state, players):
    return [option for seat in (None, *range(players)) for option in game.options(state, seat)]


def fillings(option, rng):
    """The option filled at random, and with each blank at its least and at its most."""
    yield option.at_random(rng)
    if option.blanks:
        for end in (0, -1):
            yield option.filled({blank.field: _extreme(blank, end) for blank in option.blanks})


def _extreme(blank, end):
    if isinstance(blank, Pick):
        return blank.choices[end].value
    bound = (blank.least, blank.most)[end]
    return bound if isinstance(blank, Amount) else tuple(c.value for c in blank.choices[:bound])


decoder = cache(msgspec.json.Decoder)


def through_json(value, kind):
    return decoder(kind).decode(msgspec.json.encode(value))


def check_options_are_accepted(game, state, players, rng):
    for seat in (None, *range(players)):
        options = game.options(state, seat)
        paths = [option.path for option in options]
        assert all(paths)
        assert len(set(paths)) == len(paths), paths
        for option in options:
            if seat is not None and isinstance(option.command, SeatCommand):
                assert option.command.seat == seat, option
            for command in fillings(option, rng):
                assert not command.corrects, command
                assert through_json(command, game.command_type) == command
                try:
                    game.play(state, command)
                except Refusal as refusal:
                    raise AssertionError(f"offered, then refused: {command}: {refusal}") from None
    if due := game.status(state).due:
        game.play(state, rng.choice(FACES[due]))


def mutated(command, players, rng):
    """The command with one field a little, or a lot, off."""
    fields = [name for name in command.__struct_fields__ if name != "anyway"]
    if not fields or isinstance(command, Throw):
        return command
    field = rng.choice(fields)
    value = getattr(command, field)
    if isinstance(value, bool):
        others = [not value]
    elif type(value) is int:
        others = [value + 1, value - 1, -1, rng.randrange(players + 1), 10**6]
    elif type(value) is str:
        others = [value[:-1] + str(rng.randrange(10)), "Nobody 9", ""]
    elif isinstance(value, tuple):
        others = [value[1:], value + value[:1], ()]
    else:
        return command
    return replace(command, **{field: rng.choice(others)})


def check_nothing_else_is_accepted(game, state, players, earlier, rng):
    """Below Referee level a stray command may be taken, but nothing may break."""
    options, status = all_options(game, state, players), game.status(state)
    offered = [option.at_random(rng) for option in rng.sample(options, min(len(options), 6))]
    stale = rng.sample(earlier, min(len(earlier), 8))
    throws = [rng.choice(faces) for faces in FACES.values()]
    for command in [*stale, *throws, *(mutated(c, players, rng) for c in offered * 2 + stale)]:
        try:
            command = through_json(command, game.command_type)
            after = game.play(state, command)
        except (Refusal, msgspec.ValidationError):
            continue
        game.view(after, Viewer())
        if status.level is not Level.REFEREE or command.corrects:
            continue
        if isinstance(command, Throw):
            assert command.die == status.due, f"taken out of turn: {command}"
        else:
            assert any(o.covers(command) for o in options), f"taken, never offered: {command}"


def check_game(case, *, probe_every, most_commands, people=None):
    """Play one game to its end; returns its steps.

    The books are held to the true cards at every step. At about one step in `probe_every`, all
    options are tried as well, and commands that were not offered.
    """
    game, people, rng = case.game, people or case.people(), Random(case.seed)
    oracle = import_module(f"tests.games.{PLUGINS[game.id].web.parent.name}.oracle")
    assert through_json(people.setup, game.setup_type) == people.setup
    earlier = deque(maxlen=200)
    steps = []
    for played in play_out(game, people, most_commands, oracle.check_step):
        steps.append(played)
        earlier.append(played.command)
        if rng.randrange(probe_every) == 0:
            check_options_are_accepted(game, played.after, case.players, rng)
            check_nothing_else_is_accepted(game, played.after, case.players, list(earlier), rng)
    end = steps[-1].after
    oracle.check_end(people, end)
    # A game that was ended early, with its books on paper, has no winner that the companion knows.
    on_paper = case.level is Level.ASSISTANT and steps[-1].command.corrects
    assert game.status(end).winners or on_paper
    if not case.at_random:
        assert not isinstance(steps[-1].command, EndGame), "bots needed the host to end"
        assert not any(step.command.corrects for step in steps[: -1 if on_paper else None])
    return steps
