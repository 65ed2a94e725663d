"""Random editions of Bag or Basket?: no violation, stall or crash in their games, and each prints.

python -m benchmarks.random_editions [--editions 500] [--games 20] [--first 0] [--jobs N]
"""

import gc
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from tests.games.bag_or_basket.random_editions import check_a_game, check_on_paper, random_edition

ENDINGS = {
    "full list": "games won with a full list",
    "last in store": "games won by the last in the store",
    "no money": "games that nobody could afford to finish",
    "host": "games ended by the host: random play past 600 commands, or paper lists with no money",
}


def check(games: int, seed: int) -> tuple[Counter[str], list[str]]:
    gc.set_threshold(100_000)
    edition, began = random_edition(seed), time.process_time()
    counts: Counter[str] = Counter()
    faults = []
    # A step of 7 mixes the table sizes, levels and ways of playing, however few the games.
    for number in range(seed * games * 7, (seed + 1) * games * 7, 7):
        try:
            steps = check_a_game(edition, number)
        except Exception:
            faults.append(f"Edition {seed}, game {number}\n{traceback.format_exc(-2)}")
        else:
            counts.update({"commands": len(steps), ENDINGS[steps[-1].after.ending]: 1})
    try:
        with tempfile.TemporaryDirectory() as data:
            check_on_paper(edition, Path(data), seed)
        counts["kits printed"] += 1
    except Exception:
        faults.append(f"Edition {seed}, on paper\n{traceback.format_exc(-2)}")
    counts["CPU seconds"] = round(time.process_time() - began)
    return counts, faults


@click.command()
@click.option("--editions", default=500)
@click.option("--games", default=20)
@click.option("--first", default=0)
@click.option("--jobs", type=int)
def main(editions: int, games: int, first: int, jobs: int | None) -> None:
    totals: Counter[str] = Counter(faults=0)
    with ProcessPoolExecutor(jobs) as pool:
        for counts, faults in pool.map(partial(check, games), range(first, first + editions)):
            totals.update(counts, faults=len(faults))
            for fault in faults:
                print(fault, flush=True)
    print(f"{editions} editions, {games} games each")
    for name, count in sorted(totals.items()):
        print(f"{count:12,}  {name}")
    sys.exit(bool(totals["faults"]))


if __name__ == "__main__":
    main()
