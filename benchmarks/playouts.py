"""Random play at Referee level, beside Catanatron's random playouts.

python -m benchmarks.playouts
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from benchmarks.games import GAMES
from companion.engine.commands import FACES, Command
from companion.engine.game import AnyGame, Seating
from companion.engine.options import Option
from companion.engine.seats import Level
from companion.games.bag_or_basket.rules import dice
from companion.games.bagged_boarded.rules.views import guide
from companion.virtual.play import MOST_COMMANDS, PLAYERS

SEATS = range(4)
GAMES_EACH = 60


def shoppers_move(game: AnyGame, state: Any, rng: Random) -> Command:
    for seat in sorted(state.floor.to_move | state.floor.browsing) or SEATS:
        if options := game.options(state, seat):
            return any_of(options, rng)
    due = dice.due(state)
    assert due
    return rng.choice(FACES[due[0]])


def collectors_move(game: AnyGame, state: Any, rng: Random) -> Command:
    seat = next((seat for seat in SEATS if guide.to_do(state, seat)), None)
    return any_of(game.options(state, seat), rng)


def any_of(options: Sequence[Option], rng: Random) -> Command:
    return rng.choice(options).at_random(rng)


MOVES = {"bag-or-basket": shoppers_move, "bagged-and-boarded": collectors_move}


def ours(game_id: str, seed: int) -> int:
    game, move, rng = GAMES[game_id], MOVES[game_id], Random(seed)
    seating = Seating(Level.REFEREE, PLAYERS[: len(SEATS)])
    state = game.begin(game.prepare(seating, game.default_edition(), {}, rng))
    actions = 0
    while not state.ending and actions < MOST_COMMANDS:
        state = game.play(state, move(game, state, rng))
        actions += 1
    return actions


def catanatrons(seed: int) -> int:
    import catanatron

    game = catanatron.Game(list(map(catanatron.RandomPlayer, catanatron.Color)), seed=seed)
    game.play()
    return len(game.state.actions)


def main() -> None:
    players: dict[str, Callable[[int], int]] = {"Catanatron": catanatrons}
    players |= {GAMES[game_id].title: partial(ours, game_id) for game_id in MOVES}
    try:
        for play in players.values():
            play(GAMES_EACH + 1)
    except ModuleNotFoundError:
        print("Skipped: the baseline is missing. Run .venv/bin/pip install '.[benchmarks]'.")
        return
    actions: Counter[str] = Counter()
    seconds = dict.fromkeys(players, 0.0)
    # Game by game in turn, so that a change in the machine's load falls on all alike.
    for seed in range(1, GAMES_EACH + 1):
        for name, play in players.items():
            began = time.process_time()
            actions[name] += play(seed)
            seconds[name] += time.process_time() - began
    rates = {name: actions[name] / seconds[name] for name in players}
    baseline = rates.pop("Catanatron")
    print(f"Catanatron: {baseline:,.0f} actions a second")
    for name, rate in rates.items():
        print(f"{name}: {rate:,.0f} a second, {rate / baseline:.2f} times that (target: 0.5)")


if __name__ == "__main__":
    main()
