"""The taps in whole four-player games, found by walking the real pages' buttons and sheets.

python -m benchmarks.taps [--games N] [--game ID] [--level L] [--rows-only] [--no-phones]
"""

import argparse
from statistics import mean

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.virtual.play import PLAYERS
from tests.support.games import GAMES, PLUGINS
from tests.support.taps import Tapped, by_day, taps_in_a_game


def print_days(moves: list[Tapped]) -> None:
    if day := by_day(moves):
        parts = ", ".join(f"{kind} {taps:.1f}" for kind, taps in day.items())
        print(f"  {sum(day.values()):.1f} a day: {parts}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--level", type=Level, choices=Level)
    parser.add_argument("--rows-only", action="store_true", help="no camera sees the patches")
    parser.add_argument("--no-phones", action="store_true", help="seats are opened on the tablet")
    parser.add_argument("--game", choices=GAMES)
    asked = parser.parse_args()
    for game in [GAMES[asked.game]] if asked.game else GAMES.values():
        for level in [asked.level] if asked.level else Level:
            seating = Seating(level, PLAYERS[:4], camera=game.row_rules is not None)
            tables = (PLUGINS[game.id].people(seating, seed) for seed in range(asked.games))
            played = [
                taps_in_a_game(
                    game, people, patches=not asked.rows_only, phones=not asked.no_phones
                )
                for people in tables
            ]
            totals = [sum(len(move.taps) for move in moves) for moves in played]
            print(f"{game.title}, {level}: {mean(totals):.0f} taps ({min(totals)}–{max(totals)})")
            if level is Level.ASSISTANT:
                print_days([move for moves in played for move in moves])


if __name__ == "__main__":
    main()
