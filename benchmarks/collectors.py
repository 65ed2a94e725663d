"""Bagged & Boarded by bots: how often one beats random players."""

import argparse
from statistics import mean

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.virtual.play import PLAYERS, play_out


def bot_wins(players: int, seed: int) -> bool:
    bot = seed % players
    seating = Seating(Level.REFEREE, PLAYERS[:players])
    *_, last = play_out(GAME, Collectors(seating, seed, set(range(players)) - {bot}))
    return GAME.status(last.after).winners == (bot,)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each line of the output")
    seeds = range(parser.parse_args().games)
    for players in GAME.players:
        won = mean(bot_wins(players, seed) for seed in seeds)
        print(f"{players} players: the bot wins {won:.1%}, where chance is {1 / players:.1%}")


if __name__ == "__main__":
    main()
