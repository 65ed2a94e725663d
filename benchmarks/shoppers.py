"""How often one Bag or Basket? bot beats random players, beside a random player's share."""

import argparse
from statistics import mean

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.people import Shoppers


def play(players: int, seed: int) -> tuple[bool, int]:
    """Whether the bot won, and after how many throws."""
    seats, bot = range(players), seed % players
    seating = Seating(Level.REFEREE, tuple(f"Seat {seat + 1}" for seat in seats))
    people = Shoppers(seating, seed, set(seats) - {bot})
    state = GAME.begin(people.setup)
    while command := people.next_step(state, seats):
        state = GAME.play(state, command)
    return state.winners == (bot,), state.throw


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each number of players")
    games = parser.parse_args().games
    for players in GAME.players:
        won, throws = zip(*(play(players, seed) for seed in range(games)), strict=True)
        print(
            f"{players} players: the bot wins {mean(won):.1%}, where chance is {1 / players:.1%}; "
            f"{mean(throws):.0f} throws a game"
        )


if __name__ == "__main__":
    main()
