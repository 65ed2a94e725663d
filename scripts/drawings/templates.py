"""What is printed at true size, on A4 or Letter: the dice box's lid and the lamp rail."""

import io
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.games.bag_or_basket.edition.facts import LANES
from companion.games.bag_or_basket.model.board import column_of
from companion.games.bag_or_basket.printing.board import SPOT_OFFSET, SQUARE
from companion.printing.fonts import Fonts
from companion.printing.pen import INK, Point
from companion.printing.sheet import FAINT, FOLD, GREY, Box, Sheet
from firmware import wiring

PAGE = (210, 279)
"""As wide as A4 and as tall as Letter, so that neither has to shrink it."""
RAIL_LEFT, RAIL_TOP, RAIL_PIECE, RAIL_STEP = 15, 48, 180, 64
RAIL_WIDTH, RAIL_SIDE = 26, 16
RED, BLUE, YELLOW = "#f08080", "#7da7f5", "#f5d54a"

_PIPS = {
    "centre": [(0, 0)],
    "rising": [(-13, 13), (13, -13)],
    "falling": [(-13, -13), (13, 13)],
    "middle": [(-13, 0), (13, 0)],
    "red": [(-13, -27)],
    "blue": [(13, -27)],
    "glow": [(-24, 33)],
}


def templates() -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, (PAGE[0] * mm, PAGE[1] * mm), invariant=True)
    canvas.setTitle("Tabletop companion: templates")
    canvas.setViewerPreference("PrintScaling", "None")
    for draw in (_lid, _rail):
        sheet = Sheet(canvas, PAGE, Fonts(Path(__file__).parent))
        draw(sheet)
        _ruler(sheet)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _lid(sheet: Sheet) -> None:
    _heading(
        sheet,
        "The dice box's lid, from outside",
        "Cut along the outline. Tape it to the middle of the lid, which is larger: 191 × 110 mm.",
        "Prick each cross. Drill 3 mm for the LEDs, and 16 mm, with a step drill, for the buttons.",
    )
    lid = Box.around((105, 110), 180, 100)
    sheet.box(lid, None, GREY, radius=6)
    sheet.line((lid.x - 3, 110), (lid.right + 3, 110), FAINT, dash=FOLD)
    sheet.line((105, lid.y - 3), (105, lid.bottom + 3), FAINT, dash=FOLD)
    for x, (die, lights) in zip((63, 147), wiring.LIGHTS.items(), strict=True):
        y = 103
        sheet.box(Box.around((x, y), 42, 42), None, INK, radius=5)
        sheet.text(die, (x, y - 35), 6, INK, "bold")
        for name, pin in lights.items():
            for dx, dy in _PIPS[name]:
                _hole(sheet, (x + dx, y + dy), 3, {"glow": YELLOW, "blue": BLUE}.get(name, RED))
                sheet.text(name, (x + dx, y + dy + 4), 2.4)
                sheet.text(f"GP{pin}", (x + dx, y + dy - 4), 2.4, GREY)
        _hole(sheet, (x, y + 35), 16, None)
        sheet.text(f"button, GP{wiring.BUTTONS[die]}", (x, y + 46), 2.4)


def _rail(sheet: Sheet) -> None:
    _heading(
        sheet,
        "The lamp rail",
        "Glue this to card. Cut out the pieces, punch the 5 mm holes, and fold the sides down.",
        "Tape them end to end. The rail stands along the board's front edge, flush with its sides.",
    )
    for piece in range(3):
        top = RAIL_TOP + piece * RAIL_STEP
        box = Box(RAIL_LEFT, top, RAIL_PIECE, RAIL_WIDTH + 2 * RAIL_SIDE)
        sheet.box(box, None, INK)
        for y in (top + RAIL_SIDE, box.bottom - RAIL_SIDE):
            sheet.line((box.x, y), (box.right, y), GREY, dash=FOLD)
        sheet.text("this side against the board", (box.centre[0], top + RAIL_SIDE / 2), 3, GREY)
    for lane in LANES:
        piece, along = divmod(SQUARE * column_of(lane) + SQUARE // 2, RAIL_PIECE)
        x, y = RAIL_LEFT + along, RAIL_TOP + piece * RAIL_STEP + RAIL_SIDE + RAIL_WIDTH / 2
        sheet.text(str(lane), (x, y), 12, INK, "bold")
        for dx, name, colour in ((-SPOT_OFFSET, "red", RED), (SPOT_OFFSET, "blue", BLUE)):
            _hole(sheet, (x + dx, y), 5, colour)
            sheet.text(name, (x + dx, y + 7), 3)


def _heading(sheet: Sheet, title: str, *lines: str) -> None:
    sheet.text(title, (15, 20), 7, INK, "bold", align="left")
    for number, line in enumerate(lines):
        sheet.text(line, (15, 31 + 6 * number), 3.6, align="left", room=180)


def _hole(sheet: Sheet, centre: Point, diameter: float, fill: str | None) -> None:
    x, y = centre
    sheet.circle(centre, diameter / 2, fill, INK, 0.15)
    sheet.line((x - 2, y), (x + 2, y), nib=0.1)
    sheet.line((x, y - 2), (x, y + 2), nib=0.1)


def _ruler(sheet: Sheet) -> None:
    sheet.line((15, 250), (115, 250))
    for x in range(15, 116, 10):
        sheet.line((x, 247), (x, 250))
    sheet.text("Print at actual size: this is 100 mm. Not yet built.", (15, 255), 3.4, align="left")
