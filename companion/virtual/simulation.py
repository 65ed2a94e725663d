"""Many games at Referee level, on all cores."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

from msgspec import Struct

from companion.engine.commands import EndGame
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games import GAMES
from companion.virtual.bagged_boarded import Collectors
from companion.virtual.play import PEOPLE, PLAYERS, play_out


class Simulation(Struct, frozen=True):
    game: str
    players: int
    random_seats: tuple[int, ...] = ()
    sheets: bool = False


class Result(Struct, frozen=True):
    seed: int
    commands: int
    seconds: float
    winners: list[str]
    players: list[dict[str, Any]]
    stalled: bool


def play_one(simulation: Simulation, seed: int) -> tuple[Result, str | None]:
    """A game's result, and its score sheet if that is wanted."""
    began = time.perf_counter()
    game, names = GAMES[simulation.game], PLAYERS[: simulation.players]
    people = PEOPLE[game.id](Seating(Level.REFEREE, names), seed, simulation.random_seats)
    commands, stalled, state = 0, False, game.begin(people.setup)
    for played in play_out(game, people):
        commands += 1
        stalled |= isinstance(played.command, EndGame)
        state = played.after
    winners = [names[seat] for seat in game.status(state).winners]
    seconds = round(time.perf_counter() - began, 4)
    sheet = people.sheet(state) if simulation.sheets and isinstance(people, Collectors) else None
    return Result(seed, commands, seconds, winners, people.results(state), stalled), sheet


def play_many(
    simulation: Simulation, seeds: Sequence[int], jobs: int
) -> Iterator[tuple[Result, str | None]]:
    """In the order of the seeds, however many cores share the work."""
    one = partial(play_one, simulation)
    if jobs == 1 or len(seeds) == 1:
        yield from map(one, seeds)
        return
    pool = ProcessPoolExecutor(min(jobs, len(seeds)))
    try:
        # In batches, since `map` would queue a million games before it gave back the first.
        batch = 512 * jobs
        for first in range(0, len(seeds), batch):
            yield from pool.map(one, seeds[first : first + batch])
    finally:
        pool.shutdown(cancel_futures=True)
