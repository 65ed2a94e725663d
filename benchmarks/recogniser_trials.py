"""Real photos made harder: spoiled, with a whole kind never enrolled, and with others' limits.

python -m benchmarks.recogniser_trials [--photos FOLDER] [spoiled] [left-out] [held-out]
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks import decks
from vision.locate.faces import FINE, face_of
from vision.match.any_photo import read_any_photo
from vision.match.recogniser import Recogniser
from vision.pictures import Picture, encode_jpeg, load_picture, shrink
from vision.quads import Scene, as_quad
from vision.readings import Corners
from vision.tuning import DEFAULT_TUNING, Sliding, Tuning

BRIGHT = "1.8 times as bright"
SPOILS: dict[str, Callable[[Picture], Picture]] = {
    "as taken": lambda photo: photo,
    BRIGHT: lambda photo: cv2.convertScaleAbs(photo, alpha=1.8),
    "tinted warm": lambda photo: cv2.transform(photo, np.diag([0.65, 0.95, 1.2])),
    "800 pixels, JPEG 45": lambda photo: load_picture(encode_jpeg(shrink(photo, 800), quality=45)),
    "mirrored": lambda photo: cv2.flip(photo, 1),
}
# Patterns of ids: a colour, a shading, a number and a suit.
LEFT_OUT = {"set-tomwhite": ("red", "purple", "striped", "^2"), "playing-guillex7": ("[HS]$", "^7")}
LEEWAYS = (0.7, 1, 1.4)


def is_hollow(photo: Picture, card: Corners) -> bool:
    """Only outlines are left, with four fifths of what they enclose burnt to white."""
    darkest = Scene(photo).cut(face_of(as_quad(card)), FINE).min(axis=2)
    ink = cv2.morphologyEx(darkest, cv2.MORPH_BLACKHAT, np.ones((15, 15))) > 25
    outlines, _ = cv2.findContours(ink.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    figures = cv2.drawContours(np.zeros_like(darkest), outlines, -1, [1], cv2.FILLED)
    within = darkest[cv2.erode(figures, np.ones((17, 17))) > 0]
    return bool(within.size and np.percentile(within, 20) > 252)


def score(
    folder: Path, spoil: str = "as taken", without: str = "^$", tuning: Tuning = DEFAULT_TUNING
) -> Counter[str]:
    files = [file for file in (folder / "refs").iterdir() if not re.search(without, file.stem)]
    references = {file.stem: load_picture(file) for file in sorted(files)}
    truth, counts = json.loads((folder / "truth.json").read_text()), Counter[str]()
    with TemporaryDirectory() as scratch:
        recogniser = Recogniser(decks.enrolled(Path(scratch), references), tuning)
        for file, cards in truth["photos"].items():
            taken = load_picture(folder / "photos" / file)
            photo = SPOILS[spoil](taken)
            reading, faults = read_any_photo(recogniser, photo)
            found, there = {card.card for card in reading.cards}, set(cards) & set(references)
            wrong = found - there - set(truth.get("partial", {}).get(file, ()))
            missed = len(there - found)
            counts.update(right=len(found & there), wrong=len(wrong), missed=missed)
            counts.update(explained=missed * bool(faults))
            if missed and spoil == BRIGHT:
                lost = [c for c in recogniser.read_photo(taken).cards if c.card in there - found]
                counts["hollow"] += len({c.card for c in lost if is_hollow(photo, c.corners)})
            if wrong:
                print(f"WRONG: {file}: {wrong}", flush=True)
    return counts


def spoiled(folders: Sequence[Path]) -> None:
    for folder in folders:
        for spoil in list(SPOILS)[1:]:
            counts = score(folder, spoil)
            row = decks.score(f"{folder.name}, {spoil}", counts)
            hollow = f"; {counts['hollow']} burnt hollow" if counts["hollow"] else ""
            print(f"{row}   a cause named for {counts['explained']}{hollow}", flush=True)


def left_out(folders: Sequence[Path]) -> None:
    for folder in folders:
        for kind in LEFT_OUT.get(folder.name, ()):
            counts = score(folder, without=kind)
            print(decks.score(f"{folder.name} without {kind}", counts), flush=True)


def loosened(times: float) -> Tuning:
    """The limits of the second looks, at inks and at words."""
    inks, titles = DEFAULT_TUNING.inks, DEFAULT_TUNING.titles
    gap = Sliding(inks.most_gap.start * times, inks.most_gap.change * times)
    inks, titles = (
        replace(inks, most_gap=gap),
        replace(titles, most_other=titles.most_other * times),
    )
    return replace(DEFAULT_TUNING, inks=inks, titles=titles)


def held_out(folders: Sequence[Path]) -> None:
    """The other decks choose: the fewest wrong, then the most right, then the strictest."""
    scores = {(f, times): score(f, tuning=loosened(times)) for f in folders for times in LEEWAYS}
    for folder in folders:
        others = {
            times: sum((scores[f, times] for f in folders if f != folder), Counter[str]())
            for times in LEEWAYS
        }
        _, _, chosen = min((each["wrong"], -each["right"], times) for times, each in others.items())
        print(decks.score(f"{folder.name}, limits × {chosen}", scores[folder, chosen]), flush=True)


TRIALS = {"spoiled": spoiled, "left-out": left_out, "held-out": held_out}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, default=decks.PHOTOS)
    parser.add_argument("trials", nargs="*", metavar="|".join(TRIALS))
    args = parser.parse_args()
    decks.one_thread()
    decks.baselines(args.photos)
    print(decks.SCORE_HEADS)
    for trial in args.trials or TRIALS:
        TRIALS[trial]([truth.parent for truth in sorted(args.photos.glob("*/truth.json"))])


if __name__ == "__main__":
    main()
