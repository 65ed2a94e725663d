"""A folder of drawn pictures for a real camera source, with the practice deck learnt."""

import atexit
import shutil
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np

from companion.devices.camera.cards import PRACTICE, enrol_practice_deck
from companion.devices.camera.zones.marks import FORMAT, CameraSetup, as_marks, save_setup
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.printing.practice_deck import cards_of
from companion.virtual.frames import CLEAN, Scene
from vision.match.recogniser import Recogniser
from vision.pictures import encode_jpeg

SIZE = (1280, 720)
BARE = ((None,) * 5,) * 2
LOOSE = ("Rat Man 1", "The Troll 2", "Garfunkle 3", "Rat Man 4", "Bicyclops 5")
BAGGED = ("The Flush 1", "Haberdash 2", "Gorgonzilla 7", "Quokkamole 4", "Gumslinger 3")
FULL = (LOOSE, BAGGED)

CARDS = cards_of(default_edition())
art = cache(CARDS.picture)


@cache
def practice_deck():
    """Drawn and studied once a run. Copy it before changing it."""
    decks = Path(tempfile.mkdtemp(prefix="companion-tests-"))
    atexit.register(shutil.rmtree, decks)
    deck = enrol_practice_deck(decks, CARDS)
    Recogniser(deck).duplicates()
    return deck


def copy_practice_deck(data: Path):
    """For a `VirtualCamera` or the demo, pass `data / "virtual"`."""
    shutil.copytree(practice_deck().folder, data / "decks" / PRACTICE)


class Overhead:
    """Serve with `--camera overhead.folder`; the data folder is `run_server`'s."""

    def __init__(self, tmp_path: Path, conditions=CLEAN, *, marked=True, learnt=True):
        self.folder, self.data = tmp_path / "pictures", tmp_path / "data"
        self.scene = Scene(art, conditions, SIZE)
        self._names = (f"{number}.jpg" for number in count(1))
        self.folder.mkdir()
        if learnt:
            copy_practice_deck(self.data)
        if marked:
            bare = self.scene.draw(BARE)
            marks = as_marks(bare.rows, bare.picture)
            save_setup(self.data / "camera.json", CameraSetup(FORMAT, marks))

    def show(self, rows, **how):
        """Returns the picture's name at once, before it is read."""
        name, draft = next(self._names), self.folder / ".draft"
        draft.write_bytes(encode_jpeg(self.scene.draw(tuple(map(tuple, rows)), **how).picture))
        draft.rename(self.folder / name)
        return name


def banded(picture, phase, bands=4, depth=0.5):
    """As a rolling shutter sees an LED lamp that is dimmed: hard-edged, and elsewhere each time."""
    lit = np.sin(2 * np.pi * (np.linspace(0, bands, len(picture)) + phase)) * 4
    return (picture * (1 - depth * lit.clip(0, 1))[:, None, None]).astype(np.uint8)


def flat(rows):
    return [each for row in rows for each in row]
