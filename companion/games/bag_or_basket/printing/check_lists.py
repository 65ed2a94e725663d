"""The check list and note pad, two to a page."""

import math
from functools import partial

from companion.engine.words import Words, joined, say, shown
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import STANDS_A_LANE, Edition, Stand, dollars
from companion.games.bag_or_basket.printing.house_style import (
    GREEN,
    HALF_PAGE,
    MINT,
    TITLE,
    chip,
    tag,
    twice,
)
from companion.printing.booklet import Chapter
from companion.printing.pen import INK
from companion.printing.sheet import FAINT, GREY, WHITE, Box, Sheet

_BLOCK, _ROW, _TICK = 60, 6, 7.4
_PURSE_ROW, _FULLEST_PURSE_ROW = 26, 35


def check_lists(edition: Edition, players: int) -> Chapter:
    pages = [partial(twice, partial(_check_list, edition))] * math.ceil(players / 2)
    how = say("Two to a sheet of plain paper: one a player, unless the companion keeps them.")
    return Chapter(say("Check lists"), pages, how)


def _check_list(edition: Edition, sheet: Sheet) -> None:
    width, height = HALF_PAGE
    some = say("any %(goal)s", goal=edition.goal) if edition.goal < len(edition.on_sale) else ""
    title = joined([TITLE, say("Check list"), some], " · ")
    sheet.text(title, (0, 4), 5, GREEN, "title", align="left", room=106)
    sheet.text(say("Shopper"), (124, 4.5), 3, GREY, align="right")
    sheet.line((126, 6), (width, 6), GREY)
    # Translators: a narrow column's heading, short for "Handbag".
    stolen = say("Bag")
    ways: tuple[Words, ...] = (dollars(edition.prices.full), dollars(edition.prices.half), stolen)
    if edition.own_prices:
        ways = (say("Full"), say("Special"), stolen)
    lane_height = (STANDS_A_LANE + 1) * _ROW - 1
    for stand in edition.on_sale:
        block, lower = divmod(stand.lane - 1, 2)
        left, top = block * (_BLOCK + 3), 9 + lower * lane_height
        place = (stand.number - 1) % STANDS_A_LANE
        if place == 0:
            sheet.box(Box(left, top, _BLOCK, _ROW - 1.4), GREEN, radius=1)
            sheet.text(
                say("Lane %(lane)s", lane=stand.lane),
                (left + 2, top + 2.3),
                2.8,
                WHITE,
                "bold",
                align="left",
            )
            for way, x in zip(ways, _tick_places(left), strict=True):
                sheet.text(way, (x, top + 2.3), 2.6, WHITE, "bold", room=_TICK - 0.6)
        _row(sheet, edition, stand, Box(left, top + _ROW - 1.2 + place * _ROW, _BLOCK, _ROW))
    _purse(sheet, edition, top=81)
    sheet.text(say("Who put what in a handbag?"), (0, 96), 3, GREEN, "bold", align="left")
    for y in range(102, height + 1, 6):
        sheet.line((0, y), (width, y), FAINT)


def _tick_places(left: float) -> list[float]:
    return [left + _BLOCK - _TICK * (place + 0.5) for place in (2, 1, 0)]


def _row(sheet: Sheet, edition: Edition, stand: Stand, row: Box) -> None:
    y = row.centre[1]
    if stand.number % STANDS_A_LANE in (2, 4):
        sheet.box(row, MINT)
    chip(sheet, stand, (row.x + 3, y), 2.5)
    sheet.text(stand.good, (row.x + 6.6, y - 1), 2.8, INK, align="left", room=30)
    facts = joined([COLOURS[stand.colour], tag(edition, stand)], " · ")
    sheet.text(facts, (row.x + 6.6, y + 1.7), 2, GREY, align="left", room=30)
    for x in _tick_places(row.x):
        sheet.box(Box.around((x, y), 4.2, 4.2), WHITE, GREY, 0.2, radius=0.6)


def _purse(sheet: Sheet, edition: Edition, top: float) -> None:
    """Cash to cross off, if it comes in few enough steps; else a line to do sums on."""
    prices, width = edition.prices, HALF_PAGE[0]
    paid = (edition.price(each.number, way) for each in edition.on_sale for way in ("full", "half"))
    step = math.gcd(*paid, edition.plea.fine * (edition.plea.penalty == "fine"))
    amounts = range(prices.purse, -1, -step) if step else range(0)
    fits = 0 < len(amounts) <= 2 * _FULLEST_PURSE_ROW
    for row, line in enumerate(shown(say("Cash\nleft") if fits else say("Cash")).splitlines()):
        sheet.text(line, (0, top + 2.6 + 4.4 * row), 3, GREEN, "bold", align="left")
    if not fits:
        sheet.text(dollars(prices.purse), (12, top + 2.6), 3, align="left")
        sheet.line((0, top + 10), (width, top + 10), FAINT)
        return
    across = max(_PURSE_ROW, math.ceil(len(amounts) / 2))
    cell = (width - 11) / across
    for place, amount in enumerate(amounts):
        row, column = divmod(place, across)
        box = Box(11 + column * cell, top + row * 5.2, cell, 5.2)
        sheet.box(box, None, FAINT, 0.2)
        sheet.text(dollars(amount).removeprefix("$"), box.centre, 2.5, room=cell - 1)
