"""How small a synthetic card may be and still read. A fifth of the deck is never enrolled.

python -m benchmarks.recogniser_sizes [--frames 150]
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import decks
from companion.virtual.frames import Conditions
from vision.match.recogniser import Recogniser
from vision.readings import MIN_CARD_WIDTH

STEP = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=150)
    frames = parser.parse_args().frames
    decks.one_thread()
    art, rng = decks.covers(), Random(decks.FIRST_SEED)
    missing = set(rng.sample(sorted(art), len(art) // 5))
    counts: Counter[tuple[int, str]] = Counter()
    with TemporaryDirectory() as folder:
        photos = decks.photographed(art, decks.FIRST_SEED)
        recogniser = Recogniser(decks.enrolled(Path(folder), photos, missing))
        for seed in range(decks.FIRST_SEED, decks.FIRST_SEED + frames):
            # Without cubes and glare, so that no number is hidden.
            far = replace(Conditions.at_random(seed), zoom=rng.uniform(0.3, 0.75), cubes=0, glare=0)
            deal = decks.deal(art, far, gaps=0)
            readings = recogniser.read_slots(deal.picture, deal.slots)
            for reading, truth, width in zip(readings, deal.truth, deal.widths, strict=True):
                band, said = int(width // STEP * STEP), decks.answer(reading)
                counts[band, "enrolled"] += truth not in missing
                counts[band, "right"] += said == truth
                counts[band, "wrong"] += said not in (truth, decks.UNSURE)
    print("width, px  enrolled cards   right  wrong")
    for band in sorted({band for band, _ in counts if counts[band, "enrolled"]}):
        enrolled, right, wrong = (counts[band, what] for what in ("enrolled", "right", "wrong"))
        print(f"{band:4}–{band + STEP - 1:<4}{enrolled:16}{right / enrolled:8.1%}{wrong:7}")
    print(f"The product asks for {MIN_CARD_WIDTH}.")


if __name__ == "__main__":
    main()
