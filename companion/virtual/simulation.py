"""Many games at Referee level, on all cores."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from random import Random
from typing import Any

from msgspec import Struct

from companion.engine.commands import EndGame
from companion.engine.editions import BaseEdition
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.plugin import Plugin
from companion.virtual.play import MOST_COMMANDS, PLAYERS, play_out
from companion.virtual.results import Result, result_of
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
    pace: float | None = None
    """The minutes that a round takes people."""
    settings: dict[str, Any] = {}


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
    stalled, states = False, [game.begin(people.setup)]
    for played in play_out(game, people, simulation.most_commands):
        stalled |= isinstance(played.command, EndGame)
        states.append(played.after)
    state, pace = states[-1], simulation.pace
    kinds = dict.fromkeys(simulation.random_seats, "random")
    kinds |= {seat: kind.name for seat, kind in getattr(people, "temperaments", {}).items()}
    result = result_of(
        game,
        state,
        names,
        seed=seed,
        commands=len(states) - 1,
        seconds=round(time.perf_counter() - began, 4),
        players=people.results(state),
        stalled=stalled,
        bots=[kinds.get(seat, "purposeful") for seat in range(len(names))],
        minutes=pace and round(pace * game.recap.round(state), 1),
        settings=simulation.settings,
    )
    sheet = study.sheet(people, state) if simulation.sheets and study.sheet else None
    return study.extend(result, states), sheet


def cores() -> int:
    """Those that this process may use, which in a container can be far fewer than there are."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_many(simulation: Simulation, seeds: Sequence[int], jobs: int) -> Iterator[Outcome]:
    """In the order of the seeds, however many cores share the work."""
    games = ((0, seed) for seed in seeds)
    return (outcome for _, outcome in play_all([simulation], games, min(jobs, len(seeds))))


def play_all(
    simulations: Sequence[Simulation],
    games: Iterable[tuple[int, int]],
    jobs: int,
    *,
    beside_a_table: bool = False,
) -> Generator[tuple[int, Outcome], None, None]:
    """Each game is a simulation's position and a seed. They come back in that order."""
    if jobs <= 1 and not beside_a_table:
        yield from ((which, play_one(simulations[which], seed)) for which, seed in games)
        return
    # A server has threads, whose locks a fork would copy.
    context = multiprocessing.get_context("spawn" if beside_a_table else None)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (simulations, beside_a_table))
    # Only a few games are queued, so that a million cost no memory and a stop is quick.
    queued: deque[Future[tuple[int, Outcome]]] = deque()
    try:
        for game in games:
            queued.append(pool.submit(_play_in_worker, *game))
            if len(queued) > 8 * jobs:
                yield queued.popleft().result()
        yield from (each.result() for each in queued)
    finally:
        pool.shutdown(cancel_futures=True)


_workers_simulations: Sequence[Simulation]


def _start_worker(simulations: Sequence[Simulation], gives_way: bool) -> None:
    """Editions cross once, so that whatever is cached for them lasts from game to game."""
    global _workers_simulations
    _workers_simulations = simulations
    # Ctrl-C reaches every process, and it is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if gives_way and sys.platform != "win32":
        os.nice(19)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(which: int, seed: int) -> tuple[int, Outcome]:
    return which, play_one(_workers_simulations[which], seed)
