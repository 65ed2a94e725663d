"""Real photos: right, wrong and missed cards, and CPU time, beside the textbook SIFT recogniser.

python -m benchmarks.recogniser_photos [--photos FOLDER]
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import decks
from vision.match.recogniser import Recogniser
from vision.pictures import load_picture


def compare(folder: Path, scratch: Path) -> None:
    references = {file.stem: load_picture(file) for file in sorted((folder / "refs").iterdir())}
    recogniser = Recogniser(decks.enrolled(scratch / folder.name, references))
    recogniser.prepare_for_photos()
    readers = {
        "ours": lambda photo: {card.card for card in recogniser.read_photo(photo).cards},
        "SIFT": decks.baselines(folder.parent).METHODS["sift"](references),
    }
    truth = json.loads((folder / "truth.json").read_text())
    counts = {name: Counter[str]() for name in readers}
    seconds = dict.fromkeys(readers, 0.0)
    for file, cards in truth["photos"].items():
        photo, there = load_picture(folder / "photos" / file), set(cards)
        either_way = set(truth.get("partial", {}).get(file, ()))
        for name, reader in readers.items():
            found, took = decks.timed(reader, photo)
            seconds[name] += took
            counts[name].update(
                right=len(found & there),
                wrong=len(found - there - either_way),
                missed=len(there - found),
            )
    for name, count in counts.items():
        print(
            f"{folder.name:18}{name:6}{count['right']:6}{count['wrong']:6}{count['missed']:7}"
            f"{1000 * seconds[name] / len(truth['photos']):10.0f}"
            f"{seconds['SIFT'] / seconds[name]:12.1f}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, default=decks.PHOTOS)
    photos = parser.parse_args().photos
    decks.one_thread()
    decks.baselines(photos)
    print(f"{'':24}{'right':>6}{'wrong':>6}{'missed':>7}{'ms/photo':>10}{'SIFT ÷ this':>12}")
    with TemporaryDirectory() as scratch:
        for truth in sorted(photos.glob("*/truth.json")):
            compare(truth.parent, Path(scratch))


if __name__ == "__main__":
    main()
