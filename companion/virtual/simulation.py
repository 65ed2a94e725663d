"""Many games at Referee level, on all cores."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Any

from msgspec import Struct

from companion.engine.commands import EndGame
from companion.engine.editions import BaseEdition
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.plugin import Plugin
from companion.virtual.play import MOST_COMMANDS, PLAYERS, play_out
from companion.virtual.results import Result
from companion.virtual.study import Temperament


class Simulation(Struct, frozen=True):
    plugin: Callable[[], Plugin]
    """A function, since that can be sent to another process and a plug-in can't."""
    players: int
    random_seats: tuple[int, ...] = ()
    sheets: bool = False
    edition: BaseEdition | None = None
    mix: tuple[Temperament, ...] = ()
    """The kinds of bot, to be seated by `line_up`."""
    most_commands: int = MOST_COMMANDS


Outcome = tuple[Result, str | None]
"""A game's result, and its score sheet if that is wanted."""


def line_up(mix: Sequence[Temperament], players: int, seed: int) -> list[Temperament]:
    """As even a table as there can be, with no kind favoured by its seats or its neighbours.

    A run of as many seeds as there are kinds shares one shuffled table, on which the kinds move
    up by one each game. So each has every seat once, and any spare seats equally often.
    """
    run, turn = divmod(seed, len(mix))
    places = list(range(players))
    Random(f"{run} line-up").shuffle(places)
    return [mix[(place + turn) % len(mix)] for place in places]


def play_one(simulation: Simulation, seed: int) -> Outcome:
    began = time.perf_counter()
    plugin, names = simulation.plugin(), PLAYERS[: simulation.players]
    game, study = plugin.game, plugin.study
    choices: dict[str, Any] = {"edition": simulation.edition}
    if simulation.mix:
        choices["temperaments"] = dict(enumerate(line_up(simulation.mix, len(names), seed)))
    seating = Seating(Level.REFEREE, names)
    people = plugin.people(seating, seed, simulation.random_seats, **choices)
    commands, stalled, state = 0, False, game.begin(people.setup)
    noted = []
    for played in play_out(game, people, simulation.most_commands):
        commands += 1
        stalled |= isinstance(played.command, EndGame)
        state = played.after
        if study.noted and any(isinstance(event, study.noted) for event in played.events):
            noted.append(played)
    bots = ["random" if s in simulation.random_seats else "purposeful" for s in range(len(names))]
    result = Result(
        seed,
        commands,
        round(time.perf_counter() - began, 4),
        [names[seat] for seat in game.status(state).winners],
        people.results(state),
        stalled,
        game.recap.round(state),
        bots,
        game.status(state).assumed,
    )
    sheet = study.sheet(people, state) if simulation.sheets and study.sheet else None
    return study.extend(result, people, noted), sheet


def cores() -> int:
    """Those that this process may use, which in a container can be far fewer than there are."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_many(simulation: Simulation, seeds: Sequence[int], jobs: int) -> Iterator[Outcome]:
    """In the order of the seeds, however many cores share the work."""
    jobs = min(jobs, len(seeds))
    if jobs <= 1:
        yield from (play_one(simulation, seed) for seed in seeds)
        return
    # A few games to a message, but not so many that one core is left to finish alone.
    at_once = max(1, min(4, len(seeds) // (32 * jobs)))
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(simulation,))
    try:
        # In batches, since `map` would queue a million games before it gave back the first.
        batch = 1024 * jobs
        for first in range(0, len(seeds), batch):
            yield from pool.map(_play_in_worker, seeds[first : first + batch], chunksize=at_once)
    finally:
        pool.shutdown(cancel_futures=True)


_workers_simulation: Simulation


def _start_worker(simulation: Simulation) -> None:
    """The edition crosses once, so that whatever is cached for it lasts from game to game."""
    global _workers_simulation
    _workers_simulation = simulation
    # Ctrl-C reaches every process, and it is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play_in_worker(seed: int) -> Outcome:
    return play_one(_workers_simulation, seed)
