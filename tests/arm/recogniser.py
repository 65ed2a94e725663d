"""The same pictures, read by the same commit here and on ARM."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from companion.virtual.frames import Conditions
from tests.arm.table import up
from tests.support.cameras.photos import spread_photo
from tests.support.cameras.reader import reader_at_hand
from tests.support.server import COMPANION
from tests.support.shared import SHARED
from tests.vision.decks import art, photo_of
from vision.lettering import model

KNOWN = [f"{hero} {issue}" for hero in ("Rat Man", "The Troll") for issue in (1, 2, 3)]
REAL_PHOTOS = 2
"""Of each deck under ../shared/photos, where that folder is."""


def same_answers(pi):
    up(pi)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        commands = _lay_out(folder)
        _send(pi, folder)
        cards = 0
        for words in commands:
            here = subprocess.check_output([*COMPANION, *words.split()], cwd=folder, text=True)
            there = pi.run(f"cd pictures; companion {words}")
            if "--json" in words:
                for ours, theirs in zip(here.splitlines(), there.splitlines(), strict=True):
                    cards += _compare(json.loads(ours), json.loads(theirs))
    assert cards >= len(KNOWN)
    return f"{cards} cards"


def same_guess(pi):
    """One cover that was never taught, since ONNX Runtime is slow to emulate."""
    up(pi)
    words = "cards guess cover.jpg --names names.txt --json"
    with TemporaryDirectory() as scratch, reader_at_hand():
        folder = Path(scratch)
        cv2.imwrite(folder / "cover.jpg", spread_photo([art("Rat Man 2")], 1, size=(480, 600)))
        (folder / "names.txt").write_text("\n".join(KNOWN))
        (folder / "reader").symlink_to(model.folder())
        _send(pi, folder)
        here = subprocess.check_output([*COMPANION, *words.split()], cwd=folder)
    there = pi.run(f"cd pictures; COMPANION_READER=reader companion {words}")
    for answer in (here, there):
        assert [card["names"][0] for card in json.loads(answer)["cards"]] == ["Rat Man 2"], answer


def _send(pi, folder):
    pack = ["tar", "--create", "--dereference", "--directory", folder, "."]
    pi.run("sudo rm -rf pictures; mkdir pictures; tar x -C pictures", subprocess.check_output(pack))


def _lay_out(folder):
    for part in ("refs", "photos"):
        (folder / "practice" / part).mkdir(parents=True)
    for card in KNOWN:
        cv2.imwrite(folder / f"practice/refs/{card}.jpg", photo_of(card))
    spread = [art(card) for card in (*KNOWN, "Rat Man 4", "Garfunkle 3")]
    for seed in range(2):
        picture = spread_photo(spread, 4, Conditions.at_random(seed), (1600, 1200))
        cv2.imwrite(folder / f"practice/photos/{seed}.jpg", picture)
    for refs in SHARED.glob("photos/*/refs"):
        (folder / refs.parent.name).symlink_to(refs.parent)

    commands = []
    for deck in (refs.parent.name for refs in sorted(folder.glob("*/refs"))):
        photos = sorted(folder.glob(f"{deck}/photos/*"))[:REAL_PHOTOS]
        names = " ".join(str(photo.relative_to(folder)) for photo in photos)
        commands += [f"cards enrol {deck}/refs --deck {deck} --data data"]
        commands += [f"cards read {names} --deck {deck} --data data --json"]
    return commands


def _compare(ours, theirs):
    """The same names in the same places, within a tenth of a card's width. Returns how many."""
    assert len(ours["cards"]) == len(theirs["cards"]), (ours, theirs)
    for card in ours["cards"]:
        corners = np.array(card["corners"])
        reach = np.linalg.norm(corners[0] - corners[1]) / 10
        there = [
            other["id"]
            for other in theirs["cards"]
            if np.linalg.norm(np.mean(other["corners"], axis=0) - corners.mean(axis=0)) < reach
        ]
        assert there == [card["id"]], (ours, theirs)
    return len(ours["cards"])
