"""A drawing that is larger than the paper, as pages to trim and glue together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from string import ascii_uppercase

from companion.engine.words import Words, joined, say
from companion.printing.booklet import Chapter
from companion.printing.pen import INK, Point
from companion.printing.sheet import GREY, WHITE, Box, Sheet

_ASSEMBLY = say(
    "Cut each sheet out round its picture, keeping the grey strips. Glue its neighbours onto the "
    "strips so that the half targets make whole ones."
)
_STRIP = 7
_TARGET_INSET = 7


@dataclass(frozen=True)
class Tiles:
    """`xs` and `ys` are the drawing's edges, with its seams between them."""

    draw: Callable[[Sheet], None]
    xs: Sequence[float]
    ys: Sequence[float]
    sketch: Callable[[Sheet], None] | None = None
    """Stands in for the drawing on the small plan."""

    def part(self, title: Words, how: Words) -> Chapter:
        whole = self._whole
        size = say(
            "It makes %(width)s × %(height)s mm.",
            width=round(whole.width),
            height=round(whole.height),
        )
        pages = [partial(self._page, *place) for place in self._tiles]
        return Chapter(title, pages, joined([_ASSEMBLY, size, how]), picture=self._plan)

    @property
    def _whole(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1] - self.xs[0], self.ys[-1] - self.ys[0])

    @property
    def _tiles(self) -> dict[tuple[int, int], Box]:
        return {
            (row, column): Box(left, top, right - left, bottom - top)
            for row, (top, bottom) in enumerate(pairwise(self.ys))
            for column, (left, right) in enumerate(pairwise(self.xs))
        }

    def _plan(self, sheet: Sheet, box: Box) -> None:
        whole = self._whole
        scale = min(box.width / whole.width, box.height / whole.height)
        x, y = box.centre[0] - whole.centre[0] * scale, box.centre[1] - whole.centre[1] * scale
        with sheet.at((x, y), scale=scale):
            (self.sketch or self.draw)(sheet)
            for place, tile in self._tiles.items():
                sheet.box(tile, None, INK, 0.4 / scale)
                sheet.circle(tile.centre, 4.5 / scale, WHITE, INK, 0.3 / scale)
                sheet.text(_name(*place), tile.centre, 4 / scale, INK, "bold")

    def _page(self, row: int, column: int, sheet: Sheet) -> None:
        tile, own = self._tiles[row, column], _name(row, column)
        more_right, more_below = (row, column + 1) in self._tiles, (row + 1, column) in self._tiles
        on_paper = sheet.centred(tile.width + _STRIP * more_right, tile.height)
        with sheet.at((on_paper.x - tile.x, on_paper.y - tile.y)):
            with sheet.only_in(tile):
                self.draw(sheet)
                for target in self._targets(tile):
                    _target(sheet, target)
            sheet.box(tile, None, GREY, 0.1)
            if more_right:
                strip = Box(tile.right, tile.y, _STRIP, tile.height)
                _strip(sheet, strip, own, _name(row, column + 1), turn=-90)
            if more_below:
                strip = Box(tile.x, tile.bottom, tile.width, _STRIP)
                _strip(sheet, strip, own, _name(row + 1, column), turn=0)
            if not (more_right or more_below):
                sheet.text(
                    say("This is %(own)s.", own=own), (tile.centre[0], tile.bottom + 3), 2.8, GREY
                )

    def _targets(self, tile: Box) -> list[Point]:
        """Near both ends of each seam."""
        inner = tile.inset(_TARGET_INSET)
        upright = [(x, y) for x in self.xs[1:-1] for y in (inner.y, inner.bottom)]
        return [*upright, *((x, y) for y in self.ys[1:-1] for x in (inner.x, inner.right))]


def _target(sheet: Sheet, centre: Point) -> None:
    x, y = centre
    sheet.circle(centre, 2, WHITE, INK, 0.2)
    sheet.line((x - 2, y), (x + 2, y))
    sheet.line((x, y - 2), (x, y + 2))


def _strip(sheet: Sheet, strip: Box, own: str, neighbour: str, turn: float) -> None:
    label = say("This is %(own)s. Glue %(next)s here.", own=own, next=neighbour)
    sheet.box(strip, "#ececf0", GREY, 0.1)
    with sheet.at(strip.centre, turn):
        sheet.text(label, (0, 0), 2.8, GREY)


def _name(row: int, column: int) -> str:
    return f"{ascii_uppercase[row]}{column + 1}"
