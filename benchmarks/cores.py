"""`companion simulate` on two cores, beside the same games on one. Start-up counts.

python -m benchmarks.cores
"""

import subprocess
import sys
import time

from tests.support.games import GAMES

GAMES_EACH = 200


def seconds(game_id: str, jobs: int) -> float:
    how = ("--games", GAMES_EACH, "--seed", 1, "--jobs", jobs)
    began = time.perf_counter()
    command = [sys.executable, "-m", "companion", "simulate", game_id, *map(str, how)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    for game in GAMES.values():
        one, two = seconds(game.id, 1), seconds(game.id, 2)
        print(
            f"{game.title}, {GAMES_EACH} games: {one:.1f} s on one core and {two:.1f} s on two, "
            f"{one / two:.2f} times as fast (target: 1.7)"
        )


if __name__ == "__main__":
    main()
