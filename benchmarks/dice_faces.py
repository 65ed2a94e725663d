"""Faces drawn by the firmware on real MicroPython, and by two loaded dice, under two tests.

python -m benchmarks.dice_faces [--faces N]
"""

import argparse
import sys

from companion.engine.commands import FACES
from tests.support.dice.dice_faces import DICE, FAILS_BELOW, FIRMWARE, chances, drawn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faces", type=int, default=600_000)
    count = parser.parse_args().faces
    surprises = 0
    print(f"{'':38}{'chi-square p':>14}{'serial p':>12}")
    for name, rule in DICE.items():
        for die in FACES:
            even, serial = chances(die, drawn(die, rule, count))
            passes = min(even, serial) >= FAILS_BELOW
            surprises += passes != (rule == FIRMWARE)
            print(f"{die:4}{name:34}{even:14.2g}{serial:12.2g}  {'passes' if passes else 'fails'}")
    sys.exit(bool(surprises))


if __name__ == "__main__":
    main()
