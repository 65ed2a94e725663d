"""A phone's advice beside an ordinary command, in CPU time, all through four-player games.

python -m benchmarks.coach
"""

import statistics
import sys
import tempfile
from pathlib import Path
from time import thread_time
from typing import Any

from companion.engine.game import Seating
from companion.engine.private_lists import Listing
from companion.engine.seats import Level, Viewer
from companion.games.bagged_boarded.model.state import SIDES
from companion.plugin import Plugin
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.play import PLAYERS, play_out
from tests.support.games import GAMES, PLUGINS

TARGET = 20
SEEDS = (1, 2, 3)


def timed(plugin: Plugin, table: Table, seed: int, commands: list[float]) -> list[float]:
    """Every seat is advised after every entry, with all its hidden comics on its list."""
    game, advice = plugin.game, []
    people: Any = plugin.people(
        Seating(Level.REFEREE, PLAYERS[:4], camera=bool(plugin.cards)), seed
    )
    table.start(game, people.setup)
    assert plugin.coach
    for played in play_out(game, people):
        began = thread_time()
        table.submit(played.command)
        commands.append(thread_time() - began)
        for seat in range(4):
            state = played.after
            if game.list_rules:
                zones = {card: side for side in SIDES for card in people.table.hidden(seat, side)}
                state = game.list_rules.with_list(state, seat, Listing(zones, ()))
            began = thread_time()
            plugin.coach(game.view(state, Viewer(seat)), game.options(state, seat))
            advice.append(thread_time() - began)
    return advice


def main() -> None:
    worst = 0.0
    for plugin in (each for each in PLUGINS.values() if each.coach):
        commands: list[float] = []
        with tempfile.TemporaryDirectory() as data, Journal(Path(data), GAMES) as journal:
            table = Table(journal)
            advice = [each for seed in SEEDS for each in timed(plugin, table, seed, commands)]
        command = statistics.median(commands)
        cuts = statistics.quantiles(advice, n=100)
        worst = max(worst, cuts[98] / command)
        print(
            f"{plugin.game.title}: a stored command takes {command * 1000:.2f} ms. Advice takes "
            f"{cuts[49] / command:.1f} × that, {cuts[98] / command:.1f} × at the 99th percentile "
            f"(target: {TARGET}), and {max(advice) / command:.1f} × at most"
        )
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
