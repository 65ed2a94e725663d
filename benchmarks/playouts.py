"""Commands a second as `simulate --bots random --json` reports them, beside Catanatron's playouts.

python -m benchmarks.playouts
"""

import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial

from companion.cli.plugins import plugin_called
from companion.virtual.simulation import Simulation, play_one
from tests.support.games import GAMES

PLAYERS = 4
GAMES_EACH = 60


def ours(simulation: Simulation, seed: int) -> tuple[int, float]:
    result, _ = play_one(simulation, seed)
    return result.commands, result.seconds


def catanatrons(seed: int) -> tuple[int, float]:
    import catanatron

    began = time.perf_counter()
    game = catanatron.Game(list(map(catanatron.RandomPlayer, catanatron.Color)), seed=seed)
    game.play()
    return len(game.state.actions), time.perf_counter() - began


def main() -> None:
    players: dict[str, Callable[[int], tuple[int, float]]] = {"Catanatron": catanatrons}
    for game in GAMES.values():
        plugin, at_random = partial(plugin_called, game.id), tuple(range(PLAYERS))
        players[game.title] = partial(ours, Simulation(plugin, PLAYERS, at_random))
    try:
        for play in players.values():
            play(GAMES_EACH + 1)
    except ModuleNotFoundError:
        print("Skipped: the baseline is missing. Run .venv/bin/pip install '.[benchmarks]'.")
        return
    commands: Counter[str] = Counter()
    seconds: defaultdict[str, float] = defaultdict(float)
    # Game by game in turn, so that a change in the machine's load falls on all alike.
    for seed in range(1, GAMES_EACH + 1):
        for name, play in players.items():
            count, took = play(seed)
            commands[name] += count
            seconds[name] += took
    rates = {name: commands[name] / seconds[name] for name in players}
    baseline = rates.pop("Catanatron")
    print(f"Catanatron: {baseline:,.0f} actions a second")
    for name, rate in rates.items():
        print(f"{name}: {rate:,.0f} commands a second, {rate / baseline:.2f} × that (target: 0.5)")


if __name__ == "__main__":
    main()
