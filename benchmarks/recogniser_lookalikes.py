"""Synthetic photos of look-alikes that were never enrolled, when the deck holds no such pair.

python -m benchmarks.recogniser_lookalikes [--photos 160] [--font FILE]...
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from benchmarks import decks
from companion.games.bagged_boarded.printing.covers import Star, draw_cover
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck, as_picture
from companion.virtual.frames import Conditions
from vision.match.recogniser import Recogniser
from vision.pictures import Picture

KINDS = ENROLLED, OTHER_NUMBER, OTHER_TITLE = "enrolled", "another number", "another title"


def look_alikes(font: Path, seed: int) -> dict[str, Picture]:
    """One issue of each hero, and two cards that share its art. An id ends with its kind."""
    rng, solos = Random(seed), [c for c in PracticeDeck().covers.values() if len(c.stars) == 1]
    stars, art = list(dict.fromkeys(cover.stars[0] for cover in solos)), {}
    for star in stars:
        known, sibling = rng.sample([cover for cover in solos if cover.stars == (star,)], 2)
        title = rng.choice([other.name for other in stars if other != star])
        retitled = replace(known, stars=(Star(title, star.number),))
        for kind, cover in zip(KINDS, (known, sibling, retitled), strict=True):
            art[f"{star.name}, {kind}"] = as_picture(draw_cover(cover, font))
    return art


def named_in(deal: decks.Deal, recogniser: Recogniser) -> Iterator[str | None]:
    """For each slot, though the recogniser is not told where they are."""
    cards = recogniser.read_photo(deal.picture).cards
    middles = [(np.mean(card.corners, axis=0).tolist(), card.card) for card in cards]
    for slot in deal.slots:
        yield next((id_ for at, id_ in middles if cv2.pointPolygonTest(slot, at, False) > 0), None)


def read_photos(font: Path, seeds: range, folder: Path) -> Counter[tuple[str, bool, str]]:
    art = look_alikes(font, seeds[0])
    known = {card: cover for card, cover in art.items() if card.endswith(ENROLLED)}
    recogniser = Recogniser(decks.enrolled(folder, decks.photographed(known, seeds[0])))
    counts: Counter[tuple[str, bool, str]] = Counter()
    for seed in seeds:
        deal = decks.deal(art, Conditions.at_random(seed), gaps=0)
        answers = named_in(deal, recogniser)
        for said, truth, legible in zip(answers, deal.truth, deal.legible, strict=True):
            result = "right" if said == truth else "wrong" if said else "unsure"
            counts[str(truth).rpartition(", ")[2], legible, result] += 1
            if result == "wrong":
                print(f"WRONG: {font.name}, seed {seed}: {said} for {truth}", flush=True)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=160)
    parser.add_argument("--font", type=Path, action="append")
    parser.add_argument("--seed", type=int, default=decks.FIRST_SEED)
    args = parser.parse_args()
    decks.one_thread()
    counts: Counter[tuple[str, bool, str]] = Counter()
    for font, seeds in decks.seeds_by_font(args.font, args.seed, args.photos):
        with TemporaryDirectory() as folder:
            counts += read_photos(font, seeds, Path(folder))
    print(f"{'':36}{'right':>7}{'unsure':>7}{'wrong':>7}")
    for kind in KINDS:
        for legible, words in ((True, "number legible"), (False, "number not legible")):
            row = (counts[kind, legible, result] for result in ("right", "unsure", "wrong"))
            print(f"{kind:17}{words:19}" + "".join(f"{count:7}" for count in row))
    raise SystemExit(any(result == "wrong" for _, _, result in counts))


if __name__ == "__main__":
    main()
