"""The store's colours and signs. They are the dashboard's, so that table and tablet agree."""

from collections.abc import Callable
from typing import NamedTuple

from companion.engine.words import Words, say
from companion.games.bag_or_basket.edition.facts import Edition, Stand, dollars
from companion.printing.low_ink import PATTERNS
from companion.printing.pen import INK, Pen, Point
from companion.printing.sheet import GREY, WHITE, Box, Sheet
from companion.printing.vectors import pen_at

TITLE = "Bag or Basket?"
HALF_PAGE = (186, 120)
GREEN, MINT, SHADE = "#14703f", "#e3f3e8", "#aab8ae"
SPECIAL, CAMERA, HANDBAG, GOLD = "#c8242b", "#1c5fd0", "#6d2f9c", "#ffd43b"


class Paint(NamedTuple):
    fill: str
    ink: str


PAINTS = {
    "red": Paint("#cf2a2f", WHITE),
    "orange": Paint("#f79232", INK),
    "yellow": Paint("#f8de4a", INK),
    "green": Paint("#23803f", WHITE),
    "blue": Paint("#2467d3", WHITE),
    "purple": Paint("#7d43b8", WHITE),
    "pink": Paint("#f9a8cf", INK),
    "brown": Paint("#82532f", WHITE),
    "black": Paint("#222328", WHITE),
    "white": Paint(WHITE, INK),
}


class Shopper(NamedTuple):
    number: int
    colour: Words
    fill: str


SHOPPERS = (
    Shopper(1, say("red"), "#c8242b"),
    Shopper(2, say("blue"), "#1c5fd0"),
    Shopper(3, say("green"), "#17703f"),
    Shopper(4, say("purple"), "#8d3fc4"),
    Shopper(5, say("rust"), "#b04e00"),
    Shopper(6, say("teal"), "#00727e"),
    Shopper(7, say("pink"), "#b8246f"),
    Shopper(8, say("grey"), "#5b5f6b"),
)

_DISCS = [paint.fill for paint in PAINTS.values() if paint.fill != WHITE]
LOW_INK = {
    **dict(zip(_DISCS, PATTERNS.values(), strict=True)),
    **dict(zip((each.fill for each in SHOPPERS), PATTERNS.values(), strict=False)),
    SHADE: PATTERNS["stripes"],
}


def chip(sheet: Sheet, stand: Stand, centre: Point, radius: float) -> None:
    """A stand's number on its colour."""
    paint = PAINTS[stand.colour]
    sheet.circle(centre, radius, paint.fill, INK, radius / 14)
    sheet.text(str(stand.number), centre, radius * 1.08, paint.ink, "bold")


def tag(edition: Edition, stand: Stand) -> str:
    """A stand's full and special prices, where they aren't the same for all."""
    prices = (dollars(edition.price(stand.number, way)) for way in ("full", "half"))
    return " / ".join(prices) if edition.own_prices else ""


def awning(sheet: Sheet, box: Box, stripes: int) -> None:
    width = box.width / stripes
    for stripe in range(stripes):
        left, fill = box.x + stripe * width, WHITE if stripe % 2 else GREEN
        hem = box.bottom - width / 2
        sheet.circle((left + width / 2, hem), width / 2 - 0.1, fill, GREEN, 0.2)
        sheet.box(Box(left, box.y, width, hem - box.y), fill)
    sheet.line((box.x, box.y), (box.right, box.y), GREEN, 0.8)


def banner(sheet: Sheet, box: Box) -> None:
    sheet.box(box, MINT)
    awning(sheet, box._replace(height=box.height * 0.27), 25)
    x, y, size = box.centre[0], box.y + box.height * 0.64, box.height * 0.62
    sheet.text(TITLE, (x, y), size / 2, GREEN, "title")
    with pen_at(sheet, (x - size * 2.8, y), size, nib=3) as pen:
        handbag(pen, HANDBAG)
    with pen_at(sheet, (x + size * 2.8, y), size, nib=3) as pen:
        basket(pen, GREEN)


def handbag(pen: Pen, colour: str) -> None:
    pen.line([(-22, -6), (-24, -42), (24, -42), (22, -6)], width=6)
    pen.shape([(-36, -10), (36, -10), (44, 40), (-44, 40)], colour)
    pen.line([(-37, -4), (0, 22), (37, -4)])
    pen.oval((0, 14), 7, 7, GOLD)


def basket(pen: Pen, colour: str) -> None:
    pen.oval((-24, -12), 15, 15, "#e5383b")
    pen.box((-8, -38), (12, 0), WHITE)
    pen.limb([(20, 0), (32, -34)], "#f0b35b", 13)
    pen.shape([(-48, -4), (48, -4), (37, 40), (-37, 40)], colour)
    for x in (-27, -9, 9, 27):
        pen.line([(x, 7), (x * 0.85, 29)], WHITE, 5)


def camera(pen: Pen) -> None:
    pen.line([(14, 4), (22, 34), (44, 34)], WHITE, 8)
    body = pen.at((0, -8), turn=-18)
    body.box((-46, -11), (-30, 11), GOLD)
    body.box((-32, -18), (38, 18), WHITE)
    body.dot((24, -5), 5, SPECIAL)


def spot(sheet: Sheet, centre: Point, radius: float, *, special: bool) -> None:
    """The red spot of a special, or the blue one of a camera."""
    x, y = centre
    sheet.circle(centre, radius, SPECIAL if special else CAMERA, WHITE, radius / 14)
    if special:
        sheet.text("%", (x, y - radius * 0.2), radius * 0.95, WHITE, "title")
    else:
        with pen_at(sheet, (x, y - radius * 0.2), radius * 1.1) as pen:
            camera(pen)
    label = say("SPECIAL") if special else say("CAMERA")
    sheet.text(label, (x, y + radius * 0.48), radius * 0.26, WHITE, "bold")


def twice(draw: Callable[[Sheet], None], sheet: Sheet) -> None:
    """A form on each half of the page, and the line to cut them apart."""
    first = sheet.centred(*HALF_PAGE)
    sheet.line((first.x, first.bottom + 3), (first.right, first.bottom + 3), GREY, 0.1)
    for top in (first.y, first.bottom + 6):
        with sheet.at((first.x, top)):
            draw(sheet)
