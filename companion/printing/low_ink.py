"""A sheet that leaves the paper white: outlines for dark fills, and patterns for colours."""

import math
from collections.abc import Mapping, Sequence

from PIL import ImageColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from companion.printing.fonts import Fonts
from companion.printing.pen import INK, Point
from companion.printing.sheet import FAINT, GREY, WHITE, Box, Sheet

Pattern = Sequence[Sequence[Point]]
"""The strokes of one tile, from (0, 0) to (1, 1)."""


def _ring(radius: float) -> list[Point]:
    return [(0.5 + radius * math.cos(n / 2), 0.5 + radius * math.sin(n / 2)) for n in range(14)]


# None is another one turned, since a disc lies any way round.
PATTERNS: Mapping[str, Pattern] = {
    "stripes": [[(0, 1), (1, 0)]],
    "squares": [[(0, 0.5), (1, 0.5)], [(0.5, 0), (0.5, 1)]],
    "dots": [_ring(0.025), _ring(0.075), _ring(0.125)],
    "rings": [_ring(0.3)],
    "zigzags": [[(0, 0.7), (0.5, 0.3), (1, 0.7)]],
    "crosses": [[(0.3, 0.3), (0.7, 0.7)], [(0.3, 0.7), (0.7, 0.3)]],
    "dashes": [[(0.25, 0.5), (0.75, 0.5)]],
    "triangles": [[(0.2, 0.75), (0.5, 0.2), (0.8, 0.75), (0.2, 0.75)]],
    "rails": [[(0, 0.4), (1, 0.4)], [(0, 0.6), (1, 0.6)]],
}
_LARGEST_TILE = 6
_PALE = 200
_THREAD = "#85879a"  # paler than a line to cut along


class LowInk(Sheet):
    def __init__(
        self, canvas: Canvas, size: Point, fonts: Fonts, patterns: Mapping[str, Pattern]
    ) -> None:
        super().__init__(canvas, size, fonts)
        self._patterns = patterns

    def fill_for(self, colour: str) -> str:
        """Pale grey stays: it marks where the glue goes."""
        levels = ImageColor.getrgb(colour)
        return colour if min(levels) > _PALE and max(levels) - min(levels) < 5 else WHITE

    def stroke_for(self, colour: str) -> str:
        return INK if colour == INK else GREY

    def line(
        self,
        start: Point,
        end: Point,
        colour: str = INK,
        nib: float = 0.2,
        dash: Sequence[float] = (),
    ) -> None:
        """A coloured line is only an ornament."""
        if colour in (INK, GREY, FAINT, WHITE):
            super().line(start, end, colour, nib, dash)

    def _paint(
        self, path: PDFPathObject, bounds: Box, fill: str | None, edge: str | None, nib: float
    ) -> None:
        super()._paint(path, bounds, fill and self.fill_for(fill), None, nib)
        if fill and fill in self._patterns:
            with self.at((0, 0)):
                self.canvas.clipPath(path, stroke=0)
                self._tile(self._patterns[fill], bounds)
        if edge or (fill and min(ImageColor.getrgb(fill)) < _PALE):
            super()._paint(path, bounds, None, self.stroke_for(edge or GREY), min(nib, 0.3))

    def _tile(self, pattern: Pattern, bounds: Box) -> None:
        """From the shape's own corner, so that two discs of one colour are quite alike."""
        side = min(_LARGEST_TILE, bounds.width / 5, bounds.height / 5)
        path = self.canvas.beginPath()
        for row in range(math.ceil(bounds.height / side)):
            for column in range(math.ceil(bounds.width / side)):
                for stroke in pattern:
                    for step, (x, y) in enumerate(stroke):
                        place = bounds.x + (column + x) * side, bounds.y + (row + y) * side
                        (path.lineTo if step else path.moveTo)(*place)
        self._ink(None, _THREAD, side / 18)
        self.canvas.drawPath(path)

    def _lettering(self, bounds: Box, colour: str) -> None:
        """On a white ground, so that it can be read over a pattern."""
        self.box(bounds.inset(-bounds.height / 8), WHITE)
        super()._lettering(bounds, GREY if colour == GREY else INK)
