"""What a person does with a printed kit: read it, measure it, cut it out and glue it."""

import re
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2

from companion.cli.plugins import installed_kits
from companion.printing.kits import Order
from companion.storage.editions import owners_path, save_edition

POINT = 25.4 / 72
STRIP = 7


def printed(kit, paper="a4", edition=None, **order):
    return _printed(kit, paper, edition, Order(**order))


@cache
def _printed(kit, paper, edition, order):
    with tempfile.TemporaryDirectory() as data:
        if edition:
            save_edition(owners_path(Path(data), edition.game), edition)
        return pypdfium2.PdfDocument(installed_kits()[kit].pdf(Path(data), paper, order))


def words(page, *box):
    """All of a page's text, or that within left, top, right and bottom in millimetres."""
    text = page.get_textpage()
    if not box:
        return " ".join(text.get_text_range().split())
    left, top, right, bottom = (each / POINT for each in box)
    height = page.get_height()
    return " ".join(text.get_text_bounded(left, height - bottom, right, height - top).split())


def part(pdf, title):
    """The pages that the first page gives for it."""
    first, last = re.search(rf"{title}, pages? (\d+)–?(\d*)", words(pdf[0])).groups()
    return [pdf[number - 1] for number in range(int(first), int(last or first) + 1)]


def scan(page, dots=4, below=0):
    """In BGR, with so many pixels to the millimetre, from `below` millimetres down."""
    return page.render(scale=dots * POINT, crop=(0, 0, 0, below / POINT)).to_numpy()[..., :3].copy()


def inked(picture):
    """Left, top, right and bottom of all that isn't bare paper."""
    ink = picture.min(axis=2) < 245
    xs, ys = np.flatnonzero(ink.any(axis=0)), np.flatnonzero(ink.any(axis=1))
    return xs[0], ys[0], xs[-1] + 1, ys[-1] + 1


def trimmed(page, height, dots=4):
    """A tile as it shows once its neighbour covers its grey strip."""
    picture = scan(page, dots)
    left, top, right, _ = inked(picture[: 200 * dots])
    has_strip = re.search(r"This is ([A-Z])\d\. Glue \1\d", words(page))
    # Every tile is an even number of millimetres wide, and its outline adds a little.
    width = int((right - left) / dots - STRIP * bool(has_strip)) // 2 * 2
    return picture[top : top + height * dots, left : left + width * dots]


def glued(pages, across, height, dots=4):
    tiles = [trimmed(page, height, dots) for page in pages]
    return np.vstack([np.hstack(tiles[at : at + across]) for at in range(0, len(tiles), across)])


def cut_up(picture, dots=4):
    """A sheet's nine places for a card, in reading order."""
    left = round((picture.shape[1] - 3 * 63 * dots) / 2)
    top = round((picture.shape[0] - 3 * 88 * dots) / 2)
    grid = picture[top : top + 3 * 88 * dots, left : left + 3 * 63 * dots]
    return [card for row in np.vsplit(grid, 3) for card in np.hsplit(row, 3)]
