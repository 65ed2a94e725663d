"""Untaught cards: how often the first guess from their print is right, beside plain readers.

    python -m benchmarks.lettering [--photos FOLDER] [--frames N] [--seed S]

The plain readers are our model and Tesseract, if that is installed. Each is given the same cut of
a title, and takes the name that is nearest in spelling.
"""

import argparse
import difflib
import json
import os
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks import decks
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck
from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.legibility import legible_slots
from tests.support.cameras.reader import reader_at_hand
from vision import quads
from vision.lettering.faint import read_faint_title
from vision.lettering.guessing import guess_photo
from vision.lettering.lines import cut_line
from vision.lettering.model import Model, letters
from vision.lettering.names import Names
from vision.locate.cutting import find_cards
from vision.pictures import Picture, load_picture

NAMES = 200
# Names of the same stamp as real ones, and with words in common with them.
_FIRST = (
    "Air Black Dark Earth Fire Giant Goblin Holy Ice Iron Lightning Mana Orcish Phantom Power "
    "Psychic Shadow Stone Water Wild"
)
_SECOND = "Armor Blast Dragon Forest Knight Monk Ring Spirit Storm Wall"


def titles_in(model: Model, picture: Picture) -> list[Picture]:
    scene = quads.Scene(picture)
    lines = (next(read_faint_title(model, scene, quads.as_quad(c))) for c in find_cards(picture))
    return [cut_line(scene, line.quad) for line in lines]


def tesseract(cuts: list[Picture]) -> list[str]:
    """It wants full contrast and a margin."""
    with TemporaryDirectory() as folder:
        file = str(Path(folder, "titles.tif"))
        greys = (cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY) for cut in cuts)
        full = (cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX) for grey in greys)
        margins = (np.pad(grey, 10, constant_values=np.median(grey)) for grey in full)
        cv2.imwritemulti(file, [*margins])
        command = ["tesseract", file, "-", "--psm", "7"]
        alone = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        done = subprocess.run(command, env=alone, capture_output=True, text=True, check=True)
    return done.stdout.split("\f")


def nearest(texts: Iterable[str], names: Iterable[str]) -> Counter[str]:
    spelt = {letters(name): name for name in names}
    close = (difflib.get_close_matches(letters(text), spelt, 1, 0.4) for text in texts)
    return Counter(spelt[each[0]] for each in close if each)


def real(model: Model, folder: Path) -> None:
    """Every whole copy counts. Cards that the truth leaves out are not on the list."""
    truth = json.loads((folder / "truth.json").read_text())
    decoys = [" ".join(words) for words in product(_FIRST.split(), _SECOND.split())]
    listed = [*(file.stem for file in sorted((folder / "refs").iterdir())), *decoys][:NAMES]
    names, count, others = Names(listed), Counter[str](), Counter[str]()
    for file, kinds in truth["photos"].items():
        photo = load_picture(folder / "photos" / file)
        there = Counter(truth.get("copies", {}).get(file, kinds))
        covers, took = decks.timed(guess_photo, model, photo, names)
        first = Counter(cover.guesses[0].name for cover in covers if cover.guesses)
        allowed = {*there, *truth.get("partial", {}).get(file, ())}
        cuts = titles_in(model, photo) if there else []
        if cuts and shutil.which("tesseract"):
            others["Tesseract"] += (nearest(tesseract(cuts), listed) & there).total()
        ours = (model.read_line(cut).text for cut in cuts)
        others["our model"] += (nearest(ours, listed) & there).total()
        count.update(
            cards=there.total(),
            right=(first & there).total(),
            kinds=len(there),
            kinds_right=len(first.keys() & there),
            wrong=sum(times for name, times in first.items() if name not in allowed),
            ms=round(1000 * took),
        )
    print(
        f"{folder.name}: {_share(count['right'], count['cards'])} cards, by nearest spelling "
        f"{dict(others)}; {_share(count['kinds_right'], count['kinds'])} kinds by photo; "
        f"{count['wrong']} guesses of a card that isn't there; "
        f"{count['ms'] / len(truth['photos']):.0f} ms a photo",
        flush=True,
    )


def practice(model: Model, first_seed: int, frames: int) -> None:
    count = Counter[str]()
    for font, seeds in decks.seeds_by_font(None, first_seed, frames):
        deck = PracticeDeck(font=font)
        names = Names(deck.covers)
        for seed in seeds:
            cards = Random(seed).sample(sorted(deck.covers), 10)
            scene = Scene(deck.picture, Conditions.at_random(seed))
            frame = scene.draw((tuple(cards[:5]), tuple(cards[5:])))
            covers = guess_photo(model, frame.picture, names)
            first = {cover.guesses[0].name for cover in covers if cover.guesses}
            legible = [each for row in legible_slots(frame) for each in row]
            for card, shown in zip(cards, legible, strict=True):
                count.update(all=1, right=card in first, shown=shown, read=shown and card in first)
    print(
        f"Practice covers, synthetic: {_share(count['right'], count['all'])}; "
        f"of those with a legible number, {_share(count['read'], count['shown'])}"
    )


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, default=decks.PHOTOS / "mtg-tmikonen")
    parser.add_argument("--frames", type=int, default=20)
    parser.add_argument("--seed", type=int, default=decks.FIRST_SEED)
    arguments = parser.parse_args()
    decks.one_thread()
    with reader_at_hand():
        model = Model()
        if arguments.photos.is_dir():
            real(model, arguments.photos)
        else:
            print(f"{arguments.photos}: no such set of real photos. Name one with --photos.")
        practice(model, arguments.seed, arguments.frames)


if __name__ == "__main__":
    main()
