"""How often synthetic slots are read rightly, with the whole deck enrolled and with a fifth not.

python -m benchmarks.recogniser_slots [--slots 10000] [--font FILE]...
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import decks
from companion.devices.camera.cards import FACE_DOWN
from companion.virtual.frames import Conditions
from vision.match.recogniser import Recogniser

KINDS = ("number legible", "number not legible", "never enrolled", "face down", "empty")


def kind_of(truth: str | None, legible: bool, missing: set[str]) -> str:
    if truth is None or truth == FACE_DOWN:
        return truth or "empty"
    return KINDS[2] if truth in missing else KINDS[0] if legible else KINDS[1]


def read_frames(font: Path, seeds: range, folder: Path) -> Counter[tuple[str, str, str]]:
    art = decks.covers(font)
    photos = decks.photographed(art, seeds[0])
    fifth = set(Random(seeds[0]).sample(sorted(art), len(art) // 5))
    trials = [
        (name, missing, Recogniser(decks.enrolled(folder / name, photos, missing)))
        for name, missing in (("whole deck", set[str]()), ("a fifth missing", fifth))
    ]
    counts: Counter[tuple[str, str, str]] = Counter()
    for seed in seeds:
        deal = decks.deal(art, Conditions.at_random(seed))
        for name, missing, recogniser in trials:
            readings = recogniser.read_slots(deal.picture, deal.slots)
            for reading, truth, legible in zip(readings, deal.truth, deal.legible, strict=True):
                said, kind = decks.answer(reading), kind_of(truth, legible, missing)
                result = "right" if said == truth else "unsure" if said == decks.UNSURE else "wrong"
                counts[name, kind, result] += 1
                if result == "wrong":
                    print(
                        f"WRONG: {font.name}, seed {seed}, {name}: {said} for {truth}", flush=True
                    )
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slots", type=int, default=10_000)
    parser.add_argument("--font", type=Path, action="append")
    parser.add_argument("--seed", type=int, default=decks.FIRST_SEED)
    args = parser.parse_args()
    decks.one_thread()
    counts: Counter[tuple[str, str, str]] = Counter()
    for font, seeds in decks.seeds_by_font(args.font, args.seed, args.slots // 10):
        with TemporaryDirectory() as folder:
            counts += read_frames(font, seeds, Path(folder))
        report(f"After {font.name}", counts)
    raise SystemExit(any(result == "wrong" for _, _, result in counts))


def report(title: str, counts: Counter[tuple[str, str, str]]) -> None:
    print(f"\n{title[:35]:36}{'right':>7}{'unsure':>7}{'wrong':>7}")
    for name in ("whole deck", "a fifth missing"):
        for kind in KINDS:
            row = [counts[name, kind, result] for result in ("right", "unsure", "wrong")]
            if sum(row):
                cells = "".join(f"{count:7}" for count in row)
                print(f"{name:17}{kind:19}{cells}{row[0] / sum(row):9.2%}", flush=True)


if __name__ == "__main__":
    main()
