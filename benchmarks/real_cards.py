"""Real illustrated cards on a synthetic table: learnt in the rows, and laid overlapped.

python -m benchmarks.real_cards [--photos FOLDER] [--tables 24]
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import decks
from companion.virtual.frames import Conditions
from tests.support.photos import overlapped_photo
from vision.match.recogniser import Recogniser
from vision.pictures import Picture, load_picture

LEARNT = (1, 3, 12, 156)
SHOWING = {"left": (0.4, 0.0), "top": (0.0, 0.4), "right": (-0.4, 0.0), "corner": (0.22, 0.22)}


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


def overlapped(
    art: Mapping[str, Picture], recogniser: Recogniser, step: tuple[float, float], seeds: range
) -> Counter[str]:
    """Two heaps of four. Only the cards that lie under another count as right or missed."""
    counts, known = Counter[str](), set(recogniser.deck.ids())
    for seed in seeds:
        cards = Random(seed).sample(sorted(art), 8)
        heaps = [[art[card] for card in heap] for heap in (cards[:4], cards[4:])]
        picture = overlapped_photo(heaps, step, Conditions.at_random(seed))
        found = [str(reading.card) for reading in recogniser.read_photo(picture).cards]
        under = known.intersection(cards[:3] + cards[4:7])
        counts.update(
            right=len(under & set(found)),
            missed=len(under - set(found)),
            wrong=len(found) - len(set(found) & set(cards)),
        )
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, default=decks.PHOTOS)
    parser.add_argument("--tables", type=int, default=24)
    parser.add_argument("--seed", type=int, default=decks.FIRST_SEED)
    args = parser.parse_args()
    decks.one_thread()
    decks.baselines(args.photos)
    files = sorted((args.photos / "mtg-tmikonen" / "refs").iterdir())
    art = {file.stem: load_picture(file) for file in files}
    shares = np.split(np.arange(4 * (args.tables // 4)) + args.seed, 4)
    seeds = [range(share[0], share[-1] + 1) for share in shares]
    print(decks.SCORE_HEADS)
    with TemporaryDirectory() as scratch:
        for learnt, some in zip(LEARNT, seeds, strict=True):
            counts = in_rows(art, learnt, some, Path(scratch, str(learnt)))
            print(decks.score(f"rows, {learnt} learnt", counts), flush=True)
        recogniser = Recogniser(decks.enrolled(Path(scratch, "heaps"), art, list(art)[::6]))
        for (side, step), some in zip(SHOWING.items(), seeds, strict=True):
            print(decks.score(f"{side} shows", overlapped(art, recogniser, step, some)), flush=True)


if __name__ == "__main__":
    main()
