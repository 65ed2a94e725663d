"""Pixels rolls among handling, crooked landings and dropped links, through bleak into real games.

python -m benchmarks.dice_pixels [--rolls N] [--seed S]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from companion.storage.journal import Journal
from companion.table.table import Table
from tests.support.dice.bluez import own_bluez
from tests.support.dice.pixels_evening import Evening
from tests.support.games import GAMES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        own_bluez() as bluez,
        Journal(Path(folder), GAMES) as journal,
    ):
        evening = Evening(bluez, Table(journal), Path(folder), asked.seed)
        evening.play(asked.rolls, drop_one_in=10)
    for what, count in sorted(evening.fates.items()):
        print(f"{count:>9,}  {what}")
    sys.exit(any(what.startswith("FAULT") for what in +evening.fates))


if __name__ == "__main__":
    main()
