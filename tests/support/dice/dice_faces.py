"""Faces drawn by the firmware on real MicroPython, and two tests of their fairness."""

import math
import subprocess

import numpy as np

from companion.devices.dice.fairness import Tally
from companion.engine.commands import FACES, Die
from tests.support.dice.pico import ROOT, micropython

FAILS_BELOW = 0.001

FIRMWARE = "draw(die, entropy)"
DICE = {
    "the firmware": FIRMWARE,
    "loaded: a byte modulo the faces": "faces[entropy(1)[0] % len(faces)]",
    "sticky: 1 in 32 repeats the last": f"face if entropy(1)[0] < 8 else {FIRMWARE}",
}

_DRAW = """
import os, random
from firmware.faces import FACES, draw
die, seed = {die!r}, {seed!r}
random.seed(seed or 0)
entropy = os.urandom if seed is None else lambda count: bytes([random.getrandbits(8)])
faces = FACES[die]
face = faces[0]
for _ in range({count}):
    face = {rule}
    print(faces.index(face))
"""


def drawn(die: Die, rule: str, count: int, seed: int | None = None) -> list[int]:
    """From os.urandom as on the board or, with a seed, from bytes that are the same each time."""
    script = _DRAW.format(die=die, seed=seed, count=count, rule=rule)
    command = [micropython() or "micropython", "-c", script]
    return list(map(int, subprocess.check_output(command, cwd=ROOT).split()))


def chances(die: Die, faces: list[int]) -> tuple[float, float]:
    """How often a fair die has counts as uneven, and each face as like the one before."""
    counts = np.bincount(faces, minlength=len(FACES[die]))
    correlation = np.corrcoef(faces[:-1], faces[1:])[0, 1]
    serial = math.erfc(abs(correlation) * math.sqrt(len(faces) / 2))
    return Tally("", die, tuple(map(int, counts))).chance, serial
