"""Real illustrated cards on a synthetic table, in the rows, with 1 to 156 cards learnt.

python -m benchmarks.recogniser_rows [--photos FOLDER] [--tables 30]
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import decks
from companion.virtual.frames import Conditions
from vision.match.recogniser import Recogniser
from vision.pictures import Picture, load_picture

LEARNT = (1, 3, 12, 156)


def in_rows(art: Mapping[str, Picture], learnt: int, seeds: range, folder: Path) -> Counter[str]:
    """Past the real cards, the deck is filled up with practice covers."""
    more = decks.covers() if learnt > len(art) else {}
    known = dict([*art.items(), *more.items()][:learnt])
    recogniser, counts = Recogniser(decks.enrolled(folder, known)), Counter[str]()
    for seed in seeds:
        deal = decks.deal(art, Conditions.at_random(seed), gaps=0)
        readings = recogniser.read_slots(deal.picture, deal.slots)
        for reading, truth in zip(readings, deal.truth, strict=True):
            if reading.card:
                counts["right" if reading.card == truth else "wrong"] += 1
            elif truth in known:
                counts["missed"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, default=decks.PHOTOS)
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--seed", type=int, default=decks.FIRST_SEED)
    args = parser.parse_args()
    decks.one_thread()
    decks.baselines(args.photos)
    files = sorted((args.photos / "mtg-tmikonen" / "refs").iterdir())
    art = {file.stem: load_picture(file) for file in files}
    print(decks.SCORE_HEADS)
    with TemporaryDirectory() as scratch:
        for number, learnt in enumerate(LEARNT):
            seeds = range(args.seed + number * args.tables, args.seed + (number + 1) * args.tables)
            counts = in_rows(art, learnt, seeds, Path(scratch, str(learnt)))
            print(decks.score(f"rows, {learnt} learnt", counts), flush=True)


if __name__ == "__main__":
    main()
