"""Unknown cards on each kind of synthetic table: are the rows proposed, and is a batch cut up?

python -m benchmarks.camera_spreads [--pictures 10]
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import get_args

import cv2
import numpy as np

from benchmarks import decks
from companion.virtual.frames import Conditions, spread_photo
from companion.virtual.frames.conditions import Surface
from vision.cutting import cut_out, find_cards
from vision.pictures import Picture
from vision.quads import as_quad
from vision.rows import off_centre, propose_rows, slots_of

BATCH = 26
COLUMNS = ("rows proposed", "whole batches", "cards cut", "strays")


def rows_are_proposed(art: Mapping[str, Picture], conditions: Conditions) -> bool:
    deal = decks.deal(art, conditions, gaps=0)
    rows = propose_rows([as_quad(card) for card in find_cards(deal.picture)], (5, 5))
    slots = [slot for row in rows or () for slot in slots_of(row, 5)]
    return bool(slots) and max(map(off_centre, deal.slots, slots)) < 0.15


def cut_batch(art: Mapping[str, Picture], conditions: Conditions) -> dict[str, int]:
    """A cut counts if it is plainly its cover. No two share their art, so the order can be told."""
    cards = [card for issue in "16" for card in art if card[-1] == issue][:BATCH]
    Random(conditions.seed).shuffle(cards)
    picture = spread_photo([art[card] for card in cards], 7, conditions)
    covers = np.array([_glance(art[card]) for card in cards])
    likenesses = [covers @ _glance(cut_out(picture, card)) for card in find_cards(picture)]
    order = [int(each.argmax()) for each in likenesses if each.max() > 0.6]
    return {
        "whole batches": len(likenesses) == BATCH and order == list(range(BATCH)),
        "cards cut": len(set(order)),
        "strays": len(likenesses) - len(set(order)),
    }


def _glance(card: Picture) -> Picture:
    small = cv2.resize(card, (15, 21), interpolation=cv2.INTER_AREA).astype(np.float32)
    detail = (small - cv2.blur(small, (7, 7))).ravel()
    return np.asarray(detail / (np.linalg.norm(detail) + 1))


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
            counts.update(cut_batch(art, replace(evening, glare=0)))
        print(f"{surface:10}" + "".join(f"{counts[column]:15}" for column in COLUMNS), flush=True)


if __name__ == "__main__":
    main()
