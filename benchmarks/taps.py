"""The taps in whole four-player games, found by walking the real pages' buttons and sheets.

python -m benchmarks.taps [--games N] [--game ID] [--level L]
    [--rows-only | --no-camera] [--no-phones]
"""

import argparse
from collections import Counter
from statistics import mean

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.virtual.play import PLAYERS
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.taps import Tapped, taps_in_a_game


def print_kinds(played: list[list[Tapped]]) -> None:
    taps = Counter(
        type(move.command).__name__ for moves in played for move in moves for _ in move.taps
    )
    print("  " + ", ".join(f"{kind} {n / len(played):.1f}" for kind, n in taps.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--level", type=Level, choices=Level)
    parser.add_argument("--rows-only", action="store_true", help="no camera sees the patches")
    parser.add_argument("--no-camera", action="store_true")
    parser.add_argument("--no-phones", action="store_true", help="seats are opened on the tablet")
    parser.add_argument("--game", choices=GAMES)
    asked = parser.parse_args()
    for game in [GAMES[asked.game]] if asked.game else GAMES.values():
        for level in [asked.level] if asked.level else Level:
            camera = game.row_rules is not None and not asked.no_camera
            seating = Seating(level, PLAYERS[:4], camera=camera)
            tables = (PLUGINS[game.id].people(seating, seed) for seed in range(asked.games))
            played = [
                taps_in_a_game(
                    game, people, patches=not asked.rows_only, phones=not asked.no_phones
                )
                for people in tables
            ]
            totals = [sum(len(move.taps) for move in moves) for moves in played]
            print(f"{game.title}, {level}: {mean(totals):.0f} taps ({min(totals)}–{max(totals)})")
            print_kinds(played)


if __name__ == "__main__":
    main()
