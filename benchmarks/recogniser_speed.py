"""CPU time for synthetic 1080p frames of ten cards against 156, beside the SIFT baseline.

python -m benchmarks.recogniser_speed [--frames 8] [--photos FOLDER]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import decks
from companion.devices.camera.cards import FACE_DOWN
from companion.virtual.frames import Conditions
from vision.match.recogniser import Recogniser


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=8)
    parser.add_argument("--photos", type=Path, default=decks.PHOTOS)
    args = parser.parse_args()
    decks.one_thread()
    baselines = decks.baselines(args.photos)
    art = decks.covers()
    photos = decks.photographed(art, decks.FIRST_SEED)
    del photos[FACE_DOWN]
    sift = baselines.METHODS["sift"](photos)
    with TemporaryDirectory() as folder:
        deck, enrolling = decks.timed(decks.enrolled, Path(folder), photos)
        recogniser, opening = decks.timed(Recogniser, deck)
        _, preparing = decks.timed(recogniser.prepare_for_photos)
        print(
            f"Enrol {enrolling:.1f} s, open {opening:.1f} s, prepare for photos {preparing:.1f} s"
        )
        seconds = {"SIFT baseline": 0.0, "ten slots": 0.0, "whole photo": 0.0}
        for seed in range(decks.FIRST_SEED, decks.FIRST_SEED + args.frames):
            deal = decks.deal(art, Conditions.at_random(seed), gaps=0)
            seconds["SIFT baseline"] += decks.timed(sift, deal.picture)[1]
            seconds["ten slots"] += decks.timed(recogniser.read_slots, deal.picture, deal.slots)[1]
            seconds["whole photo"] += decks.timed(recogniser.read_photo, deal.picture)[1]
    for name, took in seconds.items():
        ratio = seconds["SIFT baseline"] / took
        print(f"{name:14}{1000 * took / args.frames:7.0f} ms a frame{ratio:7.1f} × as fast")


if __name__ == "__main__":
    main()
