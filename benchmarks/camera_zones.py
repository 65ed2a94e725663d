"""What one changed patch costs in a picture of a whole table, beside reading all six and the rows.

python -m benchmarks.camera_zones

Both are CPU time from the decoded picture to the last report, in the child's own `Worker`.
"""

import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import cv2

from benchmarks.camera_still import cpu_ms
from companion.devices.camera.cards import Cards, enrol_practice_deck
from companion.devices.camera.sources.shots import Shot
from companion.devices.camera.worker import News, Orders, Worker
from companion.devices.camera.zones.marks import as_marks
from companion.devices.camera.zones.patch_watch import PatchNews
from companion.engine.game import Rows
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.printing.practice_deck import cards_of
from companion.virtual.frames import Conditions, WholeTable
from companion.virtual.people import Heap
from vision.pictures import encode_jpeg, load_picture

TARGET, SEATS = 0.25, 6


def dealt(cards: Cards, seats: int, seed: int) -> tuple[Rows, list[tuple[Heap, ...]]]:
    """Full rows, and two sets of three for each seat."""
    rng, sets, used = Random(seed), list[Heap](), set[str]()
    for name, issues in rng.sample(sorted(cards.series.items()), len(cards.series)):
        if len(free := [card for card in issues if card not in used]) >= 3:
            sets.append(Heap(name, tuple(free[:3])))
            used.update(free[:3])
    shown = {card for heap in sets[: 2 * seats] for card in heap.cards}
    rest = rng.sample([card for card in cards.titles if card not in shown], 10)
    return (tuple(rest[:5]), tuple(rest[5:])), [
        (*sets[n : 2 * seats : seats],) for n in range(seats)
    ]


def measure(deck: Path, cards: Cards, seed: int) -> tuple[float, float, float]:
    scene = WholeTable(
        cards.picture, SEATS, Conditions(surface="wood", turned=3, noise=2, seed=seed)
    )
    rows, patches = dealt(cards, SEATS, seed)
    seat, news = seed % SEATS, list[News]()
    earlier = (*patches[:seat], patches[seat][:1], *patches[seat + 1 :])
    frames = [scene.draw(rows, earlier), scene.draw(rows, tuple(patches), take=1)]
    jpegs = [encode_jpeg(frame.picture, 85) for frame in frames]
    before, after = (Shot(load_picture(jpeg), 0, posed=True) for jpeg in jpegs)
    marks = dict(enumerate(as_marks(frames[0].patches, before.picture)))
    orders = Orders(deck, as_marks(frames[0].rows, before.picture), (5, 5), patches=marks)
    worker = Worker(orders, news.append)
    worker.watch(before)
    news.clear()
    one = cpu_ms(lambda: worker.watch(after), 1)
    read = [each.seat for each in news if isinstance(each, PatchNews) and each.reading]
    if read != [seat]:
        raise SystemExit(f"Seat {seat}'s patch changed, and those of {read} were read.")
    worker.go_blind()
    worker.place({})
    worker.place(marks)
    return one, cpu_ms(lambda: worker.watch(after), 1), cpu_ms(lambda: load_picture(jpegs[1]), 1)


def main() -> int:
    cv2.setNumThreads(1)
    cards = cards_of(default_edition())
    with TemporaryDirectory() as folder:
        deck = enrol_practice_deck(Path(folder), cards).folder
        tables = [measure(deck, cards, seed) for seed in range(3000, 3003)]
    one, whole, decoding = map(median, zip(*tables, strict=True))
    worst = max(one / whole for one, whole, _ in tables)
    print(f"One changed patch of six: {one:.0f} ms, against {whole:.0f} ms for every zone")
    print(f"That is {one / whole:.0%}, and {worst:.0%} at worst. Target: {TARGET:.0%}")
    print(f"Decoding the JPEG comes before either: {decoding:.0f} ms")
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
