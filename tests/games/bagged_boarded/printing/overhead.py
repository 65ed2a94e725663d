"""The printed deck on the printed mat, under a drawn camera."""

from functools import cache
from random import Random

import numpy as np
from msgspec.structs import replace

from companion.devices.camera.cards import FACE_DOWN
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.virtual.frames import CLEAN
from companion.virtual.frames.optics import Light, look_at, paste, project, rectangle
from companion.virtual.frames.props import bare_table, lay_card, reach_in
from tests.printing.pages import cut_up, glued, part, printed, scan

SIZE = (1280, 720)
CARDS = list(default_edition().catalogue.cards)


@cache
def mat(counts=(5, 5), paper="a4"):
    edition = default_edition()
    reserve = replace(edition.reserve, loose_slots=counts[0], bagged_slots=counts[1])
    pages = part(printed("camera-mat", paper, replace(edition, reserve=reserve)), "Mat")
    return glued(pages, len(pages), 244)


@cache
def _sheet(number):
    return cut_up(scan(part(printed("practice-deck"), "Cards")[number], 5), 5)


def card(name):
    if name == FACE_DOWN:
        return _sheet(1)[0]
    sheet, place = divmod(CARDS.index(name), 9)
    return _sheet(2 * sheet)[place]


def photograph(rows, conditions=CLEAN, *, sheet=None, hand=None, size=SIZE):
    """The picture, and the middle of each slot in it. Rows end together at the right."""
    sheet = mat(tuple(map(len, rows))) if sheet is None else sheet
    width, height = sheet.shape[1] / 4, sheet.shape[0] / 4
    view = look_at((width + 8, height + 8), size, conditions)
    picture = bare_table(view, size, conditions)
    paste(picture, sheet, project(view, rectangle((0, 0), width, height)))
    places = [
        [(width / 2 - (len(names) - slot - 0.5) * 76, y) for slot in range(len(names))]
        for names, y in zip(rows, (-51, 51), strict=True)
    ]
    rng = Random(conditions.seed)
    for names, row in zip(rows, places, strict=True):
        for name, place in zip(names, row, strict=True):
            turn = rng.triangular(-conditions.turned, conditions.turned)
            if name:
                lay_card(picture, view, card(name), place, turn, conditions.sleeves)
    if hand:
        reach_in(picture, view, hand, rng)
    middles = [project(view, np.array(row)) for row in places]
    return Light(size, conditions).expose(picture), middles
