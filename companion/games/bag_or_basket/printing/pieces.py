"""Each shopper's pawn, basket and handbag, to cut out and fold."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from companion.engine.words import say, shown
from companion.games.bag_or_basket.printing.house_style import GOLD, SHOPPERS, Shopper
from companion.printing import faces as f
from companion.printing.booklet import Chapter
from companion.printing.colours import BROWN, DARK, FAIR, GREY, ORANGE, TAN, YELLOW
from companion.printing.pen import INK, PAPER, Pen, Point, mix
from companion.printing.sheet import FOLD, WHITE, Box, Sheet
from companion.printing.vectors import pen_at

_GLUE = "#ececf0"
_COLUMN = 92

Worn = tuple[f.Feature, str]

# Skin, what is behind the head, and what is on it.
_FACES: tuple[tuple[str, list[Worn], list[Worn]], ...] = (
    (FAIR, [(f.curls, ORANGE)], []),
    (DARK, [], [(f.cap, YELLOW)]),
    (TAN, [(f.long_hair, INK)], [(f.brimmed_hat, YELLOW)]),
    (FAIR, [(f.curls, PAPER)], [(f.goggles, "#cfe8ff")]),
    (TAN, [], [(f.beard, BROWN)]),
    (DARK, [(f.curls, INK)], []),
    (FAIR, [(f.long_hair, YELLOW)], [(f.visor, INK)]),
    (TAN, [], [(f.moustache, GREY), (f.top_hat, INK)]),
)


def pieces(players: int) -> Chapter:
    pages = [partial(_page, SHOPPERS[:players][at : at + 2]) for at in range(0, players, 2)]
    how = say(
        "Two shoppers to a sheet of card. Cut on solid lines, fold away from you on dashed ones, "
        "and glue the grey tabs inside. A pawn is a tent whose feet overlap. The long strip is "
        "the basket's handle, and a handbag's tongue tucks into the slit in its front."
    )
    return Chapter(say("Pawns, baskets and handbags"), pages, how)


def _page(shoppers: Sequence[Shopper], sheet: Sheet) -> None:
    for side, shopper in zip((-1, 1), shoppers, strict=False):
        with sheet.at((sheet.width / 2 + side * (_COLUMN + 3) / 2, 10)):
            with sheet.at((0, 52)):
                _handbag(sheet, shopper)
            with sheet.at((0, 174)):
                _basket(sheet, shopper)
            with sheet.at((0, 214)):
                _handle(sheet, shopper)
            with sheet.at((0, 234), 90):
                _pawn(sheet, shopper)


def _tab(sheet: Sheet, start: Point, end: Point, depth: float) -> None:
    """A glue tab on the left of the way from `start` to `end`."""
    a, b = complex(*start), complex(*end)
    along = (b - a) / abs(b - a)
    out, slope = along * -1j * depth, along * min(depth / 2, 3)
    points = [(p.real, p.imag) for p in (a, a + out + slope, b + out - slope, b)]
    sheet.shape(points, _GLUE)
    for here, there in pairwise(points):
        sheet.line(here, there, INK, 0.25)
    _fold(sheet, start, end)


def _fold(sheet: Sheet, start: Point, end: Point) -> None:
    sheet.line(start, end, WHITE, 0.35)
    sheet.line(start, end, INK, 0.25, FOLD)


def _badge(sheet: Sheet, shopper: Shopper, centre: Point, radius: float) -> None:
    sheet.circle(centre, radius, WHITE, INK, 0.25)
    sheet.text(str(shopper.number), centre, radius * 1.4, INK, "bold")


def _handbag(sheet: Sheet, shopper: Shopper) -> None:
    """A closed box, around its back. The flap and the front hang upside down from it."""
    half, tall, deep, flap = 27, 40, 12, 20
    fill, pale = shopper.fill, mix(shopper.fill, WHITE, 0.55)
    top, bottom = -14, tall - 14
    lid, end = top - deep, bottom + deep + tall
    right: list[Point] = [
        (6, lid - flap - 6),
        (8, lid - flap),
        (half - 8, lid - flap),
        (half, lid - flap + 8),
        (half, top),
    ]
    right += [(half + deep, top), (half + deep, bottom), (half, bottom), (half, end)]
    sheet.shape([*right, *((-x, y) for x, y in reversed(right))], fill, INK, 0.25)
    for y in (lid, top, bottom, bottom + deep):
        _fold(sheet, (-half, y), (half, y))
    for x in (-half, half):
        _fold(sheet, (x, top), (x, bottom))
    _tab(sheet, (half + deep, top), (half + deep, bottom), 7)
    _tab(sheet, (-half - deep, bottom), (-half - deep, top), 7)

    for panel in (Box(-half, top, 2 * half, tall), Box(-half, bottom + deep, 2 * half, tall)):
        _quilt(sheet, panel.inset(2.5), pale)
    sheet.box(Box.around((0, top + tall / 2), 38, 16), WHITE, INK, 0.25, radius=3)
    sheet.text(say("HANDBAG"), (0, top + tall / 2 - 2.8), 4.6, INK, "title")
    sheet.text(f"{shopper.number} · {shown(shopper.colour)}", (0, top + tall / 2 + 3.6), 3.4)
    sheet.text(say("Nothing to see here"), (0, top - deep / 2), 3.4, WHITE, "title")
    with sheet.at((0, lid - flap / 2), 180):
        sheet.circle((0, 1), 6.5, GOLD, INK, 0.25)
        _badge(sheet, shopper, (0, 1), 4.6)
    sheet.box(Box.around((0, end - flap), 22, 3), WHITE, radius=1.5)
    sheet.line((-9, end - flap), (9, end - flap), INK, 0.4)


def _quilt(sheet: Sheet, panel: Box, thread: str) -> None:
    with sheet.only_in(panel):
        for x in range(-90, 91, 9):
            for lean in (-1, 1):
                sheet.line((x, panel.y), (x + lean * panel.height, panel.bottom), thread, 0.2)
    sheet.box(panel, None, thread, 0.4)


def _basket(sheet: Sheet, shopper: Shopper) -> None:
    """An open tray, around its floor."""
    floor, wall = Box.around((0, 0), 54, 36), 16
    for turn, length, away in ((0, 54, 18), (180, 54, 18), (90, 36, 27), (270, 36, 27)):
        with sheet.at((0, 0), turn):
            side = Box(-length / 2, -away - wall, length, wall)
            sheet.box(side, shopper.fill, INK, 0.25)
            for slat in range(3, length - 3, 6):
                sheet.box(Box(side.x + slat + 1.5, side.y + 4, 3, wall - 7), WHITE, radius=1.2)
            if length < floor.width:
                _tab(sheet, (side.x, side.bottom), (side.x, side.y), 9)
                _tab(sheet, (side.right, side.y), (side.right, side.bottom), 9)
            else:
                _badge(sheet, shopper, side.centre, 5.5)
    sheet.box(floor, mix(shopper.fill, WHITE, 0.8))
    for index, corner in enumerate(floor.corners):
        _fold(sheet, floor.corners[index - 1], corner)
    sheet.text(say("BASKET"), (0, -3), 5.5, INK, "title")
    sheet.text(f"{shopper.number} · {shown(shopper.colour)}", (0, 4), 3.4)


def _handle(sheet: Sheet, shopper: Shopper) -> None:
    strip = Box.around((0, 0), _COLUMN, 6)
    sheet.box(strip, _GLUE)
    sheet.box(Box.around((0, 0), _COLUMN - 16, 6), shopper.fill)
    sheet.box(strip, None, INK, 0.25)
    sheet.text(say("Basket · all paid for"), (0, 0), 3, WHITE, "title")


def _pawn(sheet: Sheet, shopper: Shopper) -> None:
    """A tent, around its ridge. Its two feet are glued one on the other."""
    half, tall, foot = 10, 32, 14
    for turn in (0, 180):
        with sheet.at((0, 0), turn):
            sheet.box(Box(-half, 0, 2 * half, tall), mix(shopper.fill, WHITE, 0.72))
            sheet.box(Box(-half, tall, 2 * half, foot), _GLUE if turn else shopper.fill)
            with (
                sheet.only_in(Box(-half, 0, 2 * half, tall)),
                pen_at(sheet, (0, 11), 8.2, 5) as pen,
            ):
                _portrait(pen, shopper)
            _badge(sheet, shopper, (0, 22.5), 3.8)
            sheet.text(shown(shopper.colour).upper(), (0, 29), 2.8, WHITE, "bold")
            _fold(sheet, (-half, tall), (half, tall))
    _fold(sheet, (-half, 0), (half, 0))
    sheet.box(Box.around((0, 0), 2 * half, 2 * (tall + foot)), None, INK, 0.25)


def _portrait(pen: Pen, shopper: Shopper) -> None:
    skin, behind, on_top = _FACES[shopper.number - 1]
    pen.blob(
        [(-100, 56), (100, 56), (130, 300), (130, 300), (-130, 300), (-130, 300)], shopper.fill
    )
    for feature, colour in behind:
        feature(pen, colour)
    pen.oval((0, 0), 60, 60, skin)
    for feature, colour in ((f.eyes, BROWN), (f.grin, PAPER), *on_top):
        feature(pen, colour)
