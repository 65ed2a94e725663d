"""The discs: a colour on the front, and nothing else that could give the stand away."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import wrap

from companion.engine.words import say, shown
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import Edition, Stand
from companion.games.bag_or_basket.printing.house_style import PAINTS
from companion.printing.booklet import Chapter, Page
from companion.printing.fonts import tidy
from companion.printing.sheet import GREY, Box, Sheet

_ACROSS, _DOWN = 8, 12
_CELL, _DISC = 20.5, 19
_NAME_ROOM, _SMALLEST = 14.5, 1.77  # 5 pt


def discs(edition: Edition, players: int) -> Chapter:
    # A colour stays together, since two sheets may come out in two shades.
    stands = sorted(edition.on_sale, key=lambda stand: list(PAINTS).index(stand.colour))
    pages: list[Page] = []
    for batch in _batches(stands, _ACROSS * _DOWN // players):
        each = [stand for stand in batch for _ in range(players)]
        pages += [partial(_fronts, each), partial(_backs, each)]
    how = say(
        "%(discs)s discs of %(size)s mm, on card that no number shows through. Cut from the "
        "coloured side, or use a ¾ in punch. Squares are quicker, and play as well.",
        discs=len(stands) * players,
        size=_DISC,
    )
    return Chapter(say("Discs"), pages, how, two_sided=True)


def _batches(stands: Sequence[Stand], most: int) -> Iterator[Sequence[Stand]]:
    """As many to a sheet as fit, without parting a colour where that can be helped."""
    while stands:
        ends = range(min(most, len(stands)), 0, -1)
        whole = (n for n in ends if n == len(stands) or stands[n].colour != stands[n - 1].colour)
        end = next(whole, most)
        yield stands[:end]
        stands = stands[end:]


def _cells(sheet: Sheet, stands: Sequence[Stand], *, back: bool) -> Iterator[tuple[Stand, Box]]:
    """The grid is centred, and runs from the right on the back."""
    grid = sheet.centred(_ACROSS * _CELL, _DOWN * _CELL)
    for place, stand in enumerate(stands):
        row, column = divmod(place, _ACROSS)
        column = _ACROSS - 1 - column if back else column
        yield stand, Box(grid.x + column * _CELL, grid.y + row * _CELL, _CELL, _CELL)


def _fronts(stands: Sequence[Stand], sheet: Sheet) -> None:
    for stand, cell in _cells(sheet, stands, back=False):
        paint = PAINTS[stand.colour]
        sheet.box(cell, None, GREY, 0.1)
        sheet.circle(cell.centre, _DISC / 2 + 0.7, paint.fill)
        sheet.circle(cell.centre, _DISC / 2, None, paint.ink, 0.15)
        sheet.circle(cell.centre, _DISC / 2 - 1.8, None, paint.ink, 0.5)
        sheet.text(shown(COLOURS[stand.colour]).upper(), cell.centre, 3, paint.ink, "bold", room=13)


def _backs(stands: Sequence[Stand], sheet: Sheet) -> None:
    """No outline, since two sides never quite meet; and grey, which shows through less."""
    for stand, cell in _cells(sheet, stands, back=True):
        x, y = cell.centre
        lines = _name_lines(sheet, shown(stand.good))
        more = len(lines[1:])
        sheet.text(str(stand.number), (x, y - 2 - more), 7 - more, GREY, "bold")
        size = _NAME_ROOM / max(_NAME_ROOM / 2.3, *(sheet.width_of(line) for line in lines))
        for row, line in enumerate(lines):
            sheet.text(line, (x, y + 3.4 - 1.6 * more + 2.4 * row), size, GREY)


def _name_lines(sheet: Sheet, name: str) -> list[str]:
    """As few lines as leave it large enough to read; a word is parted only if it must be."""
    name = tidy(name)
    whole = [wrap(name, most, break_long_words=False) for most in range(len(name), 0, -1)]
    parted = [wrap(name, math.ceil(len(name) / count)) for count in range(2, len(name))]
    return next(
        lines
        for lines in whole + parted
        if max(map(sheet.width_of, lines)) * _SMALLEST <= _NAME_ROOM
    )
