"""The camera mat: both reserve rows, with the markers by which `vision.locate.mat` finds them."""

from functools import partial

import numpy as np

from companion.engine.words import joined, say
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.printing.heroes import draw_hero
from companion.printing.booklet import Booklet
from companion.printing.colours import NAVY, RED
from companion.printing.pen import INK
from companion.printing.sheet import GREY, WHITE, Box, Sheet
from companion.printing.tiles import Tiles
from companion.printing.vectors import pen_at
from vision.locate.mat import BAND, MARKER, SLOT, marker_cells, markers, row_outline

# Plain, so that an empty slot reads as empty, and dark enough to show a card's pale border.
_FELT = "#8fb8d8"
_ROWS = (
    (Action.RESERVE_LOOSE, say("half value"), RED),
    (Action.RESERVE_BAGGED, say("full value"), NAVY),
)
_SLOTS_A_SHEET = 2
_TITLE = say("Camera mat")


def camera_mat(edition: Edition) -> Booklet:
    counts = _counts(edition)
    # Seams run between slots, where no card is looked for.
    columns = max(counts)
    seams = sorted({-columns, *range(0, -columns, -_SLOTS_A_SHEET)})
    reach = SLOT[1] + BAND
    xs, ys = [seam * SLOT[0] for seam in seams], [-reach, reach]
    # A camera must not take the plan on the first page for a mat.
    tiles = Tiles(partial(_mat, edition), xs, ys, sketch=partial(_mat, edition, coded=False))
    how = say(
        "Lay it flat under the camera, any way round, with both rows of black squares in the "
        "picture. There is nothing to mark, even after the mat or the camera has been moved. Put "
        "time cubes on the small squares, where they hide no issue number."
    )
    needs = say(
        "Bagged &amp; Boarded's two reserve rows, of %(loose)s and %(bagged)s slots, for a "
        "camera to watch. You need matt paper or card, scissors and glue. Don't laminate it: "
        "gloss dazzles the camera.",
        loose=counts[0],
        bagged=counts[1],
    )
    return Booklet(_TITLE, edition.name, NAVY, _banner, needs, [tiles.part(say("Mat"), how)])


def _counts(edition: Edition) -> tuple[int, int]:
    return edition.reserve.loose_slots, edition.reserve.bagged_slots


def _banner(sheet: Sheet, box: Box) -> None:
    sheet.box(box, _FELT, radius=3)
    sheet.text(_TITLE, (box.x + 8, box.centre[1]), 11, NAVY, "title", align="left")
    for place, hero in enumerate((9, 15, 2)):
        with pen_at(sheet, (box.right - 76 + place * 28, box.y + 28), 9) as pen:
            draw_hero(pen, hero)


def _mat(edition: Edition, sheet: Sheet, *, coded: bool = True) -> None:
    for row, count in enumerate(_counts(edition)):
        left, top = row_outline(row, count)[0].tolist()
        sheet.box(Box(left, top, count * SLOT[0], SLOT[1]), _FELT)
        for slot, (marker, corners) in enumerate(markers(row, count).items()):
            cell = Box(left + slot * SLOT[0], top, *SLOT)
            _brackets(sheet, cell)
            square = Box.around(corners.mean(axis=0).tolist(), MARKER, MARKER)
            if coded:
                _marker(sheet, marker, square)
            else:
                sheet.box(square, INK)
            band = Box(cell.x, cell.bottom if row else cell.y - BAND, cell.width, BAND)
            _label(sheet, edition, row, slot, band)


def _brackets(sheet: Sheet, cell: Box) -> None:
    middle = cell.centre
    for x, y in cell.inset(2).corners:
        sheet.line((x, y), (x + (6 if x < middle[0] else -6), y), WHITE, 0.8)
        sheet.line((x, y), (x, y + (6 if y < middle[1] else -6)), WHITE, 0.8)


def _marker(sheet: Sheet, marker: int, box: Box) -> None:
    """As one path, so that no hairline shows between its cells."""
    cells = marker_cells(marker)
    side = box.width / len(cells)
    path = sheet.canvas.beginPath()
    for down, across in np.argwhere(cells).tolist():
        path.rect(box.x + across * side, box.y + down * side, side, side)
    sheet.canvas.setFillColor("#000000")
    sheet.canvas.drawPath(path, stroke=0, fill=1)


def _label(sheet: Sheet, edition: Edition, row: int, slot: int, band: Box) -> None:
    action, price, colour = _ROWS[row]
    notes = [price]
    if slot >= _counts(edition)[row] - edition.reserve.sinking_slots:
        notes.append(say("sinks"))
    closed = [n for n in edition.player_counts if row == 0 and slot < n.closed_loose_slots]
    left, middle = band.x + 25, band.centre[1]
    name = f"{edition.space(action).name} {slot + 1}"
    sheet.text(name, (left, middle - 4), 3.8, colour, "title", align="left", room=35)
    sheet.text(joined(notes, " · "), (left, middle + 1), 3, INK, align="left", room=35)
    if closed:
        counts = ", ".join(str(each.players) for each in closed)
        note = say("closed with %(counts)s players", counts=counts)
        sheet.text(note, (left, middle + 5.2), 2.6, GREY, align="left", room=35)
    cube = Box.around((band.right - 9, middle), 10, 10)
    sheet.box(cube, None, colour, 0.4, radius=1.5)
    sheet.text(say("cube"), cube.centre, 2.4, colour)
