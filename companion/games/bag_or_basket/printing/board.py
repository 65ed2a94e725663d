"""The store's floor, drawn from the same `Board` that the rules are played on."""

import math
from functools import partial

from companion.engine.words import joined, say, shown
from companion.games.bag_or_basket.edition.colours import COLOURS
from companion.games.bag_or_basket.edition.facts import Edition, Stand, dollars
from companion.games.bag_or_basket.model.board import Footprint, Spot, board_of, column_of
from companion.games.bag_or_basket.printing import house_style as house
from companion.games.bag_or_basket.printing.goods import draw_good
from companion.games.bag_or_basket.printing.house_style import GREEN, MINT, PAINTS, SHADE
from companion.printing.booklet import Chapter
from companion.printing.pen import INK, Point, mix
from companion.printing.sheet import WHITE, Box, Sheet
from companion.printing.tiles import Tiles
from companion.printing.vectors import pen_at

SQUARE = 30
SPOT_OFFSET = 24
"""From a lane's middle to its red spot on the left, and to its blue one."""
_A_SHEET = (6, 8)  # squares across and down
_TILE, _GROUT = "#fffdf6", "#7d8c82"
_PLATE, _PILE, _GOOD = 52, 26, 22  # lengths along a stand


def board(edition: Edition) -> Chapter:
    rows = _rows(edition)
    each = math.ceil(rows / math.ceil(rows / _A_SHEET[1]))
    columns = board_of(edition).width
    xs = [SQUARE * column for column in (*range(0, columns, _A_SHEET[0]), columns)]
    ys = [SQUARE * row for row in (*range(0, rows, each), rows)]
    return Tiles(partial(draw_board, edition), xs, ys).part(
        say("Board"), say("The plan below shows how.")
    )


def _rows(edition: Edition) -> int:
    return board_of(edition).depth + 2  # with the awning and the lanes' signs


def box_of(edition: Edition, column: float, row: float, width: float = 1, depth: float = 1) -> Box:
    """From the board's columns, and its rows that count from the front."""
    top = _rows(edition) - 1 - row - depth
    return Box(column * SQUARE, top * SQUARE, width * SQUARE, depth * SQUARE)


def draw_board(edition: Edition, sheet: Sheet) -> None:
    whole = Box(0, 0, board_of(edition).width * SQUARE, _rows(edition) * SQUARE)
    sheet.stamp("board", whole, lambda: _store(sheet, edition, whole))


def _store(sheet: Sheet, edition: Edition, whole: Box) -> None:
    floor = board_of(edition)
    sheet.box(whole, MINT)
    _shop_front(sheet, edition, whole.width)
    for spot in floor.spots.values():
        _square(sheet, edition, spot)
    for footprint in floor.footprints:
        _stand(sheet, edition, footprint)
    sheet.box(box_of(edition, 0, -1, floor.width), GREEN)
    for lane in edition.lanes:
        x, y = box_of(edition, column_of(lane), -1).centre
        sheet.text(say("LANE"), (x, y - 8.5), 4, WHITE, "bold")
        sheet.text(str(lane), (x, y + 3), 17, WHITE, "title")
        house.spot(sheet, (x - SPOT_OFFSET, y), 11.5, special=True)
        house.spot(sheet, (x + SPOT_OFFSET, y), 11.5, special=False)
    for column, draw, colour in (
        (0, house.handbag, house.HANDBAG),
        (floor.width - 1, house.basket, GREEN),
    ):
        for row in (0, edition.layout.lane_length + 1):
            with pen_at(sheet, box_of(edition, column, row).centre, 20) as pen:
                draw(pen, colour)


def _shop_front(sheet: Sheet, edition: Edition, width: float) -> None:
    house.awning(sheet, Box(0, 0, width, SQUARE - 2), round(width / 12))
    scale = min(1, width / 360)
    with sheet.at((0, 14 * (1 - scale)), scale=scale):
        _signs(sheet, edition, width / scale)


def _signs(sheet: Sheet, edition: Edition, width: float) -> None:
    sign = Box.around((width / 2, 14), 140, 22)
    sheet.box(sign, GREEN, WHITE, 1, radius=5)
    sheet.text(house.TITLE, sign.centre, 14, WHITE, "title")
    prices = edition.prices
    full, half = (
        (say("Prices as marked"), say("Specials daily"))
        if edition.own_prices
        else (
            say("Everything %(price)s", price=dollars(prices.full)),
            say("Specials %(price)s", price=dollars(prices.half)),
        )
    )
    for x, words in ((width / 6, full), (width * 5 / 6, half)):
        sheet.box(Box.around((x, 13), 84, 15), house.GOLD, INK, 0.5, radius=3)
        sheet.text(words, (x, 13), 7.5, INK, "title", room=76)


def _square(sheet: Sheet, edition: Edition, spot: Spot) -> None:
    box = box_of(edition, spot.column, spot.row)
    x, y = box.centre
    sheet.box(box, _TILE if spot.lane else SHADE, _GROUT, 0.5)
    if not spot.lane:
        sheet.text(say("SAFE"), (x, y + 1), 4.6, "#46564c", "bold")
    elif 1 <= spot.row <= edition.layout.lane_length:
        sheet.text(str(spot.row), (x, y), 6, SHADE, "bold")
    else:
        sheet.text(say("LANE %(lane)s", lane=spot.lane), (x, y + 1), 4, _GROUT, "bold")
    places = {each.stand: each for each in board_of(edition).footprints}
    for number in spot.reach:
        house.chip(sheet, edition.stand(number), _beside(box, spot, places, number), 3)


def _beside(box: Box, spot: Spot, places: dict[int, Footprint], stand: int) -> Point:
    """Where a square shows that it reaches a stand: at the edge that faces it."""
    x, y = box.centre
    if places[stand].width > 1:
        return x, box.y + 4.4
    side = [other for other in spot.reach if places[other].column == places[stand].column]
    up = (side.index(stand) - (len(side) - 1) / 2) * 14
    return x + (places[stand].column - spot.column) * (SQUARE / 2 - 4.4), y - up


def _stand(sheet: Sheet, edition: Edition, place: Footprint) -> None:
    """Drawn along its length: the pile of discs, the name, and goods in the room that is left."""
    stand, box = (
        edition.stand(place.stand),
        box_of(edition, place.column, place.row, place.width, place.depth),
    )
    upright = box.height > box.width
    length, depth = max(box.width, box.height), min(box.width, box.height)
    sheet.box(box.inset(0.9), PAINTS[stand.colour].fill, INK, 0.6, radius=3)
    with sheet.at(box.centre, -90 if upright else 0):
        if length < _PLATE + _PILE + 6:
            with sheet.at((0, 0), scale=min(1, (length - 4) / _PLATE, (depth - 4) / 21)):
                _plate(sheet, edition, stand, 0)
            return
        goods = int((length - _PLATE - _PILE - 8) // _GOOD)
        parts = ["good"] * (goods // 2) + ["pile", "plate"] + ["good"] * (goods - goods // 2)
        sizes = [{"good": _GOOD, "pile": _PILE, "plate": _PLATE}[part] for part in parts]
        gap = (length - 4 - sum(sizes)) / (len(parts) + 1)
        start = 2 - length / 2 + gap
        for part, size in zip(parts, sizes, strict=True):
            if part == "plate":
                _plate(sheet, edition, stand, start + size / 2)
            else:
                with sheet.at((start + size / 2, 0), 90 if upright else 0):
                    (_pile if part == "pile" else _good)(sheet, stand)
            start += size + gap


def _plate(sheet: Sheet, edition: Edition, stand: Stand, x: float) -> None:
    sheet.box(Box.around((x, 0), _PLATE, 21), WHITE, INK, 0.4, radius=2)
    sheet.text(stand.good, (x, -3), 6.6, INK, "title", room=_PLATE - 4)
    facts = [str(stand.number), shown(COLOURS[stand.colour]).upper(), house.tag(edition, stand)]
    sheet.text(joined(facts, " · "), (x, 5.6), 4, INK, "bold", room=_PLATE - 4)


def _pile(sheet: Sheet, stand: Stand) -> None:
    paint = PAINTS[stand.colour]
    sheet.circle((0, 0), 11.5, None, paint.ink, 0.7)
    sheet.text(str(stand.number), (0, 0), 11, paint.ink, "bold")


def _good(sheet: Sheet, stand: Stand) -> None:
    shelf = "#e9ebee" if stand.colour == "white" else mix(PAINTS[stand.colour].fill, WHITE, 0.68)
    sheet.box(Box.around((0, 0), 22, _GOOD - 1), shelf, radius=2)
    with pen_at(sheet, (0, 0), 17) as pen:
        draw_good(pen, stand.name)
