"""What a frame in which nothing moved costs, beside a fresh reading of the same ten slots.

python -m benchmarks.camera_still
"""

import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from companion.devices.camera.cards import enrol_practice_deck
from companion.devices.camera.sources.shots import Shot
from companion.devices.camera.zones.marks import as_marks
from companion.devices.camera.zones.row_reader import RowReader
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck, cards_of
from companion.virtual.frames import Conditions, Scene
from vision.match.recogniser import Recogniser
from vision.pictures import encode_jpeg

TARGET = 0.02


def cpu_ms(work: Callable[[], object], times: int) -> float:
    start = time.thread_time()
    for _ in range(times):
        work()
    return (time.thread_time() - start) / times * 1000


def measure(recogniser: Recogniser, seed: int) -> tuple[float, float, float]:
    deck = PracticeDeck()
    cards = Random(seed).sample(list(deck.covers), 10)
    scene, rows = (
        Scene(deck.picture, Conditions.at_random(seed)),
        (tuple(cards[:5]), tuple(cards[5:])),
    )
    frames = [scene.draw(rows, take=take) for take in range(4)]
    first, seconds = frames[0], count()
    reader = RowReader(recogniser, as_marks(first.rows, first.picture), (5, 5))

    def watch() -> object:
        second = next(seconds)
        return reader.watch(Shot(frames[second % len(frames)].picture, second))

    cpu_ms(watch, 5)  # until the rows have come to rest and been read
    slots = [slot for row in first.slots for slot in row]
    jpeg = np.frombuffer(encode_jpeg(first.picture, 85), np.uint8)
    return (
        cpu_ms(watch, 200),
        cpu_ms(lambda: recogniser.read_slots(first.picture, slots), 3),
        cpu_ms(lambda: cv2.imdecode(jpeg, cv2.IMREAD_COLOR), 5),
    )


def main() -> int:
    cv2.setNumThreads(1)
    with TemporaryDirectory() as folder:
        recogniser = Recogniser(enrol_practice_deck(Path(folder), cards_of(default_edition())))
        scenes = [measure(recogniser, seed) for seed in range(2000, 2009)]
    still, fresh, decoding = map(median, zip(*scenes, strict=True))
    print(f"A still frame: {still:.2f} ms, {still / fresh:.1%} of a fresh reading's {fresh:.0f} ms")
    print(f"Decoding a camera's JPEG comes before either: {decoding:.1f} ms")
    return int(still / fresh >= TARGET)


if __name__ == "__main__":
    sys.exit(main())
