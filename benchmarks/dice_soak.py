"""Throws through the firmware, a bad cable and the real table, with both ends restarted.

python -m benchmarks.dice_soak [--throws N] [--boards N] [--seed S]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.support.dice.dice_soak import audit, soak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=100_000)
    parser.add_argument("--boards", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tap = soak(Path(folder), asked.throws, asked.boards, asked.seed, upset_every=333)
        fates, faults = audit(Path(folder), tap)
    for what, count in (("throws", len(tap.faces)), *fates.items(), *sorted(tap.harms.items())):
        print(f"{count:>9,}  {what}")
    print("Faults:", dict(faults) or "none")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
