"""Unknown cards on each kind of synthetic table: are the rows proposed, and is a batch learnt?

python -m benchmarks.camera_spreads [--pictures 10]
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from benchmarks import decks
from companion.virtual.frames import Conditions
from companion.virtual.frames.conditions import Surface
from tests.support.cameras.photos import spread_photo
from vision.locate.cutting import cut_out, find_cards
from vision.locate.rows import off_centre, propose_rows, slots_of
from vision.match.recogniser import Recogniser
from vision.pictures import Picture
from vision.quads import as_quad

BATCH, EVENINGS = 26, 3
COLUMNS = ("rows proposed", "whole batches", "right", "unsure", "wrong")


def rows_are_proposed(art: Mapping[str, Picture], conditions: Conditions) -> bool:
    deal = decks.deal(art, conditions, gaps=0)
    rows = propose_rows([as_quad(card) for card in find_cards(deal.picture)], (5, 5))
    slots = [slot for row in rows or () for slot in slots_of(row, 5)]
    return bool(slots) and max(map(off_centre, deal.slots, slots)) < 0.15


def teach_a_batch(art: Mapping[str, Picture], conditions: Conditions) -> Counter[str]:
    """One publisher is learnt from one picture, and then read under other conditions."""
    first = BATCH * (conditions.seed % (len(art) // BATCH))
    batch = dict(list(art.items())[first : first + BATCH])
    picture = spread_photo(list(batch.values()), 7, conditions)
    cuts = [cut_out(picture, card) for card in find_cards(picture)]
    if len(cuts) != BATCH:
        return Counter()
    counts = Counter(["whole batches"])
    with TemporaryDirectory() as folder:
        recogniser = Recogniser(decks.enrolled(Path(folder), dict(zip(batch, cuts, strict=True))))
        for evening in range(EVENINGS):
            later = Conditions.at_random(EVENINGS * conditions.seed + evening)
            deal = decks.deal(batch, later, gaps=0)
            answers = map(decks.answer, recogniser.read_slots(deal.picture, deal.slots))
            for said, truth, legible in zip(answers, deal.truth, deal.legible, strict=True):
                if said not in (truth, decks.UNSURE):
                    counts["wrong"] += 1
                elif legible:
                    counts["right" if said == truth else "unsure"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=10)
    parser.add_argument("--seed", type=int, default=decks.FIRST_SEED)
    parser.add_argument("--table", choices=get_args(Surface), action="append")
    args = parser.parse_args()
    decks.one_thread()
    art = decks.covers()
    print(f"Of {args.pictures} pictures of the rows, and as many of {BATCH} cards:")
    print(f"{'':10}" + "".join(f"{column:>15}" for column in COLUMNS))
    for surface in args.table or get_args(Surface):
        counts = Counter[str]()
        for seed in range(args.seed, args.seed + args.pictures):
            evening = replace(Conditions.at_random(seed), surface=surface)
            counts["rows proposed"] += rows_are_proposed(art, evening)
            # The batch's page asks for cards head up and no glare.
            counts.update(teach_a_batch(art, replace(evening, glare=0)))
        print(f"{surface:10}" + "".join(f"{counts[column]:15}" for column in COLUMNS), flush=True)


if __name__ == "__main__":
    main()
