"""Time and peak memory with 156 cards and with ten times as many, each in a process of its own.

python -m benchmarks.recogniser_growth
"""

import multiprocessing
import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations, product
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks import decks
from companion.virtual.frames import Conditions
from vision.deck import notes
from vision.deck.store import Deck
from vision.match.recogniser import Recogniser

COLUMNS = (
    "open, s",
    "again, s",
    "slots, ms",
    "peak, MB",
    "photo, ms",
    "peak, MB",
    "of 40",
    "wrong",
)


def measure(folder: Path, deals: list[decks.Deal]) -> list[float]:
    cv2.setNumThreads(1)
    shutil.rmtree((folder / notes.FILE).parent, ignore_errors=True)
    opening = decks.timed(Recogniser, Deck(folder))[1]
    recogniser, again = decks.timed(Recogniser, Deck(folder))
    read = [decks.timed(recogniser.read_slots, deal.picture, deal.slots) for deal in deals]
    named = [
        reading.card == truth
        for deal, (readings, _) in zip(deals, read, strict=True)
        for reading, truth in zip(readings, deal.truth, strict=True)
        if reading.card
    ]
    slots = 1000 * sum(took for _, took in read) / len(deals)
    figures = [opening, again, slots, peak_megabytes()]
    recogniser.prepare_for_photos()
    photos = sum(decks.timed(recogniser.read_photo, deal.picture)[1] for deal in deals)
    return [*figures, 1000 * photos / len(deals), peak_megabytes(), sum(named), named.count(False)]


def peak_megabytes() -> float:
    """From Linux itself, since `getrusage` would count the parent's memory too."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def main() -> None:
    decks.one_thread()
    art = decks.covers()
    seeds = range(decks.FIRST_SEED, decks.FIRST_SEED + 4)
    deals = [decks.deal(art, Conditions.at_random(seed), gaps=0) for seed in seeds]
    # Other cards are made by mirroring the covers and swapping their colours.
    variants = list(product(permutations(range(3)), (1, -1)))[1:10]
    print(f"{'cards':>6}" + "".join(f"{column:>11}" for column in COLUMNS))
    with TemporaryDirectory() as folder:
        deck = decks.enrolled(Path(folder), art)
        for more in ([], variants):
            for number, (colours, way) in enumerate(more):
                deck.enrol_all(
                    (f"{card}/{number}", np.ascontiguousarray(cover[:, ::way, list(colours)]))
                    for card, cover in art.items()
                )
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                figures = pool.submit(measure, deck.folder, deals).result()
            print(f"{len(deck.ids()):6}" + "".join(f"{each:11.1f}" for each in figures), flush=True)


if __name__ == "__main__":
    main()
