"""Resuming and undoing as a game grows, and memory as games go by.

python -m benchmarks.long_evenings
"""

import gc
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.model.commands import SetCash
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS

USUAL_ENTRIES = 1000


def seconds(work: Callable[[], object], times: int) -> float:
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        taken.append(time.perf_counter() - began)
    return median(taken)


def play(table: Table, game_id: str, seed: int, most: int | None = None) -> None:
    game = GAMES[game_id]
    people = PLUGINS[game_id].people(Seating(Level.REFEREE, PLAYERS[:4]), seed)
    table.start(game, people.setup)
    for played in list(play_out(game, people))[:most]:
        table.submit(played.command)


def growth(table: Table) -> None:
    resumes = []
    for entries in (USUAL_ENTRIES, 10 * USUAL_ENTRIES):
        play(table, "bag-or-basket", 0, most=200)
        for cash in range(entries - 200):
            table.submit(SetCash(0, cash))
        command = seconds(partial(table.submit, SetCash(0, 1)), 99)
        undo = seconds(table.undo, 99)
        resumes.append(seconds(partial(table.resume, table.journal.games()[-1].id), 5))
        print(
            f"{entries:>6,} entries: resuming {resumes[-1] * 1000:.0f} ms; undo "
            f"{undo * 1000:.2f} ms, {undo / command:.2f} times a command's {command * 1000:.2f} ms"
        )
    print(f"Ten times the entries take {resumes[1] / resumes[0]:.1f} times as long to resume.")


def memory(table: Table) -> None:
    tracemalloc.start()
    held = {}
    for number in range(1, 51):
        play(table, list(GAMES)[number % len(GAMES)], number)
        if number in (10, 50):
            # The same game on the table both times, so that only what is left over differs.
            play(table, "bag-or-basket", 0)
            gc.collect()
            held[number] = tracemalloc.get_traced_memory()[0] / 1e6
    print(
        f"Python holds {held[10]:.1f} MB after 10 games and {held[50]:.1f} MB after 50: "
        f"{held[50] / held[10]:.2f} times as much."
    )


def main() -> None:
    for measure in (growth, memory):
        with tempfile.TemporaryDirectory() as data, Journal(Path(data), GAMES) as journal:
            measure(Table(journal))


if __name__ == "__main__":
    main()
