"""Bagged & Boarded by bots: how often one beats random players, and the taps that a game takes."""

import argparse
from statistics import mean

from companion.engine.commands import Command
from companion.engine.game import Seating
from companion.engine.options import Amount, PickSeveral
from companion.engine.seats import Level
from companion.games.bagged_boarded.game import GAME
from companion.games.bagged_boarded.state import State
from companion.virtual.bagged_boarded import Collectors
from companion.virtual.people import MoveCards
from companion.virtual.play import PLAYERS, play_out


def bot_wins(players: int, seed: int) -> bool:
    bot = seed % players
    seating = Seating(Level.REFEREE, PLAYERS[:players])
    *_, last = play_out(GAME, Collectors(seating, seed, set(range(players)) - {bot}))
    return GAME.status(last.after).winners == (bot,)


def taps(state: State, command: Command) -> int:
    """Through the plain menus: one a level, one a choice, and one to confirm several."""
    options = GAME.options(state, getattr(command, "seat", None))
    option = next(each for each in options if each.covers(command))
    count = len(option.path)
    for blank in option.blanks:
        several = isinstance(blank, PickSeveral)
        count += len(getattr(command, blank.field)) + 1 if several else 1
        count += isinstance(blank, Amount)
    return count


def taps_and_days(level: Level, camera: bool, seed: int) -> tuple[int, int]:
    """For four bots, up to the end of the last day."""
    people = Collectors(Seating(level, PLAYERS[:4], camera=camera), seed)
    state, count = GAME.begin(people.setup), 0
    while not state.ending and (step := people.next_step(state, state.seats)):
        if isinstance(step, MoveCards):
            assert GAME.row_rules is not None
            for command in GAME.row_rules.explain(state, step.rows):
                state = GAME.play(state, command)
        else:
            count += taps(state, step)
            state = GAME.play(state, step)
    return count, state.day


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each line of the output")
    seeds = range(parser.parse_args().games)
    for players in GAME.players:
        won = mean(bot_wins(players, seed) for seed in seeds)
        print(f"{players} players: the bot wins {won:.1%}, where chance is {1 / players:.1%}")
    for level in Level:
        for camera in (False, True):
            counts, days = zip(*(taps_and_days(level, camera, s) for s in seeds[::5]), strict=True)
            print(
                f"{level.title()}, {'camera' if camera else 'no camera'}: {mean(counts):.0f} taps "
                f"in {mean(days):.1f} days, {sum(counts) / sum(days):.0f} a day"
            )


if __name__ == "__main__":
    main()
