"""Real illustrated cards laid overlapped, two fifths of each showing, through `cards read`.

    python -m benchmarks.recogniser_overlaps [PHOTOS [FIRST_SEED]]

The cards are cut from real photos, and are other copies than the enrolled ones. The overlapping is
synthetic, as are the table and the light. A fifth were never enrolled: to name one is wrong.
"""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import decks
from companion.virtual.frames import Conditions
from companion.virtual.frames.optics import Array, Light, look_at
from companion.virtual.frames.props import CARD, bare_table, lay_card
from vision.locate.cutting import cut_out
from vision.match.recogniser import Recogniser
from vision.pictures import encode_jpeg, load_picture
from vision.quads import area, as_quad, grown

FOLDER = decks.PHOTOS / "mtg-tmikonen"
SIZE, SHOWING, IN_A_PHOTO = (1600, 1600), 0.4, 5
WAYS = {"top shows": (0, 1), "left shows": (1, 0), "right shows": (-1, 0)}

Cut = tuple[str | None, Array]


def copies(recogniser: Recogniser) -> list[Cut]:
    """Whole cards in the photos, by the names that the labels bear out."""
    cuts: list[Cut] = []
    for file, there in json.loads((FOLDER / "truth.json").read_text())["photos"].items():
        photo = load_picture(FOLDER / "photos" / file)
        seen = recogniser.read_photo(photo)
        known = [card for card in seen.cards if card.card in there]
        usual = np.median([area(as_quad(card.corners)) for card in known] or [0])
        for card in (*known, *(card for card in seen.unsure if not card.matched)):
            corners = as_quad(card.corners)
            whole = ((grown(corners, 0.01) >= 0) & (corners < photo.shape[1::-1])).all()
            if whole and 0.9 * usual < area(corners) < 1.1 * usual:
                cuts.append((card.card, cut_out(photo, corners)))
    return cuts


def laid(cuts: list[Cut], way: tuple[int, int], seed: int) -> tuple[Array, Array]:
    """The picture, and the middle of each card in it."""
    rng, at_random = Random(seed), Conditions.at_random(seed)
    conditions = replace(at_random, zoom=1, glare=at_random.glare / 2, roll=rng.uniform(-180, 180))
    view = look_at((270, 270), SIZE, conditions)
    picture, middles = bare_table(view, SIZE, conditions), []
    for index, (_, art) in enumerate(cuts):
        x, y = (index - (len(cuts) - 1) / 2) * SHOWING * np.multiply(way, CARD)
        corners = lay_card(picture, view, art, (x, y), rng.uniform(-2, 2), conditions.sleeves)
        middles.append(corners.mean(axis=0))
    return Light(SIZE, conditions).expose(picture), np.array(middles)


def main(photos: int = 30, first_seed: int = 1000) -> int:
    decks.one_thread()
    decks.baselines(decks.PHOTOS)
    references = {file.stem: load_picture(file) for file in sorted((FOLDER / "refs").iterdir())}
    counts = {way: Counter[str]() for way in WAYS}
    with TemporaryDirectory() as data:
        cuts = copies(Recogniser(decks.enrolled(Path(data, "decks", "real"), references)))
        kinds = sorted({name for name, _ in cuts if name})
        truths = {}
        for seed in range(first_seed, first_seed + photos):
            rng, way = Random(f"cards {seed}"), list(WAYS)[seed % len(WAYS)]
            names = rng.sample([*rng.sample(kinds, IN_A_PHOTO - 1), None], IN_A_PHOTO)
            chosen = [rng.choice([cut for cut in cuts if cut[0] == name]) for name in names]
            picture, middles = laid(chosen, WAYS[way], seed)
            file = Path(data, f"{seed}.jpg")
            file.write_bytes(encode_jpeg(picture))
            truths[str(file)] = way, names, middles
        command = ["cards", "read", *truths, "--deck", "real", "--data", data, "--json"]
        lines = subprocess.check_output([sys.executable, "-m", "companion", *command], text=True)
    for read in map(json.loads, lines.splitlines()):
        way, names, middles = truths[read["photo"]]
        right = {
            card["id"]
            for card in read["cards"]
            if card["id"] == names[np.hypot(*(middles - np.mean(card["corners"], 0)).T).argmin()]
        }
        counts[way].update(
            cards=IN_A_PHOTO - 1, right=len(right), wrong=len(read["cards"]) - len(right)
        )
    counts["all"] = sum(counts.values(), Counter[str]())
    for way, count in counts.items():
        share = count["right"] / max(count["cards"], 1)
        print(
            f"{way:12} {count['right']} of {count['cards']} ({share:.0%}), {count['wrong']} wrong"
        )
    return counts["all"]["wrong"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
