"""Photos that an owner would take by hand: of one card, or of many laid out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from companion.virtual.frames.conditions import CLEAN, Conditions
from companion.virtual.frames.optics import Array, Light, Size, look_at
from companion.virtual.frames.props import CARD, bare_table, lay_card


def enrolment_photo(art: Array, seed: int) -> Array:
    """One card, cropped by hand: a little askew, soft and unevenly lit, with a rim of table."""
    rng = Random(f"enrolment {seed}")
    conditions = replace(
        Conditions.at_random(seed),
        zoom=rng.uniform(0.95, 1),
        tilt=rng.uniform(0, 4),
        roll=rng.uniform(-1.5, 1.5),
        glare=rng.uniform(0, 0.15),
        shadow=rng.uniform(0, 0.25),
        dim=rng.uniform(0, 0.35),
    )
    width = rng.randrange(400, 640, 8)
    size = (width, round(width * CARD[1] / CARD[0]))
    view = look_at(CARD, size, conditions)
    picture = bare_table(view, size, conditions)
    lay_card(picture, view, art, (0, 0), 0, conditions.sleeves)
    return Light(size, conditions).expose(picture)


def spread_photo(
    arts: Sequence[Array], across: int, conditions: Conditions = CLEAN, size: Size = (2400, 1800)
) -> Array:
    """Cards laid out in reading order, a finger's width apart."""
    rng = Random(f"spread {conditions.seed}")
    pitch, down = (CARD[0] + 14, CARD[1] + 14), math.ceil(len(arts) / across)
    view = look_at((across * pitch[0] + 20, down * pitch[1] + 20), size, conditions)
    picture = bare_table(view, size, conditions)
    for index, art in enumerate(arts):
        row, column = divmod(index, across)
        place = ((column - (across - 1) / 2) * pitch[0], (row - (down - 1) / 2) * pitch[1])
        turn = rng.triangular(-conditions.turned, conditions.turned)
        lay_card(picture, view, art, place, turn, conditions.sleeves)
    return Light(size, conditions).expose(picture)
