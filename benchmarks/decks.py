"""What the recogniser's benchmarks share: decks, synthetic frames, and the textbook baselines."""

import importlib.util
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from types import ModuleType
from typing import TypeVar

import cv2
import numpy as np
from PIL import ImageFont

from companion.devices.camera.cards import FACE_DOWN
from companion.games.bagged_boarded.printing.covers import FONT
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck, back_picture
from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.legibility import legible_slots
from tests.support.cameras.photos import enrolment_photo
from vision.deck.store import Deck
from vision.pictures import Array, Picture
from vision.readings import Reading, Seen

T = TypeVar("T")

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "photos"
# The recogniser's limits were chosen on lower seeds, and in other fonts.
FIRST_SEED = 2_000_000
FONTS = (
    "LiberationSans-Regular.ttf",
    "LiberationSerif-Bold.ttf",
    "DejaVuSansMono-Oblique.ttf",
    "DejaVuSerifCondensed.ttf",
)
UNSURE = "unsure"
SCORE_HEADS = f"{'':42}{'right':>7}{'wrong':>7}{'missed':>7}{'read':>7}"


def score(title: str, counts: Mapping[str, int]) -> str:
    right, wrong, missed = (counts[each] for each in ("right", "wrong", "missed"))
    return f"{title:42}{right:7}{wrong:7}{missed:7}{right / max(1, right + missed):7.0%}"


def one_thread() -> None:
    """Start again if NumPy has loaded with more threads, whose idling would count as CPU time."""
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1":
        os.execve(sys.executable, sys.orig_argv, {**os.environ, "OPENBLAS_NUM_THREADS": "1"})
    cv2.setNumThreads(1)


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    """The result, and the CPU seconds that it took."""
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def baselines(photos: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("baselines", photos / "baselines.py")
    if spec is None or spec.loader is None or not (photos / "baselines.py").exists():
        raise SystemExit(f"{photos}: no baselines.py here. Name the folder with --photos.")
    module = importlib.util.module_from_spec(spec)
    sys.dont_write_bytecode = True
    spec.loader.exec_module(module)
    return module


def seeds_by_font(
    fonts: list[Path] | None, first: int, frames: int
) -> Iterator[tuple[Path, range]]:
    """So many frames, shared out among these fonts or else the held-out ones."""
    fonts = fonts or list(_installed(FONTS)) or [FONT]
    each = max(1, frames // len(fonts))
    for number, font in enumerate(fonts):
        yield font, range(first + number * each, first + (number + 1) * each)


def _installed(fonts: Iterable[str]) -> Iterator[Path]:
    for name in fonts:
        try:
            yield Path(str(ImageFont.truetype(name).path))
        except OSError:
            print(f"{name} is not installed, and is left out.")


def covers(font: Path = FONT) -> dict[str, Picture]:
    deck = PracticeDeck(font=font)
    return {card: deck.picture(card) for card in deck.covers}


def photographed(art: Mapping[str, Picture], seed: int) -> dict[str, Picture]:
    """An imperfect photo of each cover, and of the back."""
    faces = {**art, FACE_DOWN: back_picture()}
    return {card: enrolment_photo(face, seed + n) for n, (card, face) in enumerate(faces.items())}


def enrolled(folder: Path, photos: Mapping[str, Picture], without: Iterable[str] = ()) -> Deck:
    deck, left_out = Deck(folder), {*without, FACE_DOWN}
    deck.enrol_all((card, photo) for card, photo in photos.items() if card not in left_out)
    if FACE_DOWN in photos:
        deck.enrol_back(photos[FACE_DOWN])
    return deck


@dataclass(frozen=True)
class Deal:
    """Ten slots under a camera."""

    picture: Picture
    slots: list[Array]
    truth: list[str | None]
    legible: list[bool]
    widths: list[float]  # of the cards, in pixels


def deal(art: Mapping[str, Picture], conditions: Conditions, gaps: float = 0.12) -> Deal:
    """`gaps` is the share of slots that are empty or hold a card face down."""
    rng = Random(f"deal {conditions.seed}")
    truth = [
        rng.choice([None, None, FACE_DOWN]) if rng.random() < gaps else card
        for card in rng.sample(sorted(art), 10)
    ]
    faces = {**art, FACE_DOWN: back_picture()}
    frame = Scene(faces.__getitem__, conditions).draw((tuple(truth[:5]), tuple(truth[5:])))
    cards = [card for row in frame.cards for card in row]
    return Deal(
        frame.picture,
        [slot for row in frame.slots for slot in row],
        truth,
        [legible for row in legible_slots(frame) for legible in row],
        [0 if card is None else float(np.linalg.norm(card[1] - card[0])) for card in cards],
    )


def answer(reading: Reading) -> str | None:
    """A reading in the terms of a deal's truth."""
    others = {Seen.EMPTY: None, Seen.FACE_DOWN: FACE_DOWN, Seen.UNSURE: UNSURE}
    return others.get(reading.seen, reading.card)
