"""The conformance checks on far more games than the tests have time for.

python -m tests.conformance.long_run GAME [--games 10000] [--first 0] [--jobs N]
"""

import gc
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from tests.conformance.checks import check_game, numbered_case
from tests.support.games import GAMES


def check(game_id, probe_every, number):
    gc.set_threshold(100_000)
    case = numbered_case(game_id, number)
    most = 600 if case.at_random else 10_000
    try:
        return len(check_game(case, probe_every=probe_every, most_commands=most)), None
    except Exception:
        return 0, f"{case}\n{traceback.format_exc()}"


@click.command()
@click.argument("game_id", metavar="GAME", type=click.Choice(list(GAMES)))
@click.option("--games", default=10_000)
@click.option("--first", default=0)
@click.option("--jobs", type=int)
@click.option("--probe-every", default=300)
def main(game_id, games, first, jobs, probe_every):
    commands = violations = 0
    with ProcessPoolExecutor(jobs) as pool:
        one = partial(check, game_id, probe_every)
        for count, violation in pool.map(one, range(first, first + games), chunksize=10):
            commands += count
            if violation:
                violations += 1
                click.echo(violation)
    click.echo(f"{game_id}: {games:,} games, {commands:,} commands, {violations} violations")
    sys.exit(bool(violations))


if __name__ == "__main__":
    main()
