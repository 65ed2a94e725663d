"""A sheet of paper to draw on, in millimetres from its top left corner."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from companion.engine.words import Words, shown
from companion.printing.fonts import Fonts, Style, tidy
from companion.printing.pen import INK, Point

WHITE, GREY, FAINT = "#ffffff", "#585a6b", "#b9bac4"
FOLD = (1.6, 1.1)
"""The dashes of a line to fold along. A line to cut along is solid."""

_CAPITALS = 0.73  # of the type size


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        left, top, right, bottom = self.x, self.y, self.right, self.bottom
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def inset(self, margin: float) -> "Box":
        return Box.around(self.centre, self.width - 2 * margin, self.height - 2 * margin)


class Sheet:
    def __init__(self, canvas: Canvas, size: Point, fonts: Fonts) -> None:
        self.canvas, self.fonts = canvas, fonts
        self.width, self.height = size
        canvas.transform(mm, 0, 0, -mm, 0, self.height * mm)
        canvas.setLineJoin(1)

    def centred(self, width: float, height: float, top: float = 10) -> Box:
        return Box((self.width - width) / 2, top, width, height)

    @contextmanager
    def at(self, origin: Point, turn: float = 0, scale: float = 1) -> Iterator[None]:
        """Draw with (0, 0) there, turned clockwise by degrees."""
        self.canvas.saveState()
        self.canvas.translate(*origin)
        self.canvas.rotate(turn)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    @contextmanager
    def only_in(self, box: Box) -> Iterator[None]:
        with self.at((0, 0)):
            path = self.canvas.beginPath()
            path.rect(*box)
            self.canvas.clipPath(path, stroke=0)
            yield

    def stamp(self, name: str, box: Box, draw: Callable[[], None]) -> None:
        """Draw within that box something that the file stores once, however often it is used."""
        if not self.canvas.hasForm(name):
            self.canvas.beginForm(name, *map(round, (box.x, box.y, box.right, box.bottom)))
            draw()
            self.canvas.endForm()
        self.canvas.doForm(name)

    def box(
        self,
        box: Box,
        fill: str | None,
        edge: str | None = None,
        nib: float = 0.3,
        radius: float = 0,
    ) -> None:
        path = self.canvas.beginPath()
        if radius:
            path.roundRect(*box, radius)
        else:
            path.rect(*box)
        self._paint(path, box, fill, edge, nib)

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        nib: float = 0.3,
    ) -> None:
        path = self.canvas.beginPath()
        path.circle(*centre, radius)
        self._paint(path, Box.around(centre, 2 * radius, 2 * radius), fill, edge, nib)

    def shape(
        self, points: Sequence[Point], fill: str | None, edge: str | None = None, nib: float = 0.3
    ) -> None:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        path.close()
        xs, ys = zip(*points, strict=True)
        bounds = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        self._paint(path, bounds, fill, edge, nib)

    def line(
        self,
        start: Point,
        end: Point,
        colour: str = INK,
        nib: float = 0.2,
        dash: Sequence[float] = (),
    ) -> None:
        self._ink(None, colour, nib, dash)
        self.canvas.line(*start, *end)

    def text(
        self,
        words: Words,
        at: Point,
        size: float,
        colour: str = INK,
        style: Style = "plain",
        *,
        align: Literal["left", "centre", "right"] = "centre",
        room: float | None = None,
    ) -> None:
        """One line, with the middle of its capitals level with `at`. It shrinks to fit `room`."""
        text = tidy(shown(words))
        font = self.fonts.name_for(text, style)
        width = stringWidth(text, font, size)
        if room and width > room:
            size, width = size * room / width, room
        left = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        height = size * _CAPITALS
        self._lettering(Box(left, at[1] - height / 2, width, height), colour)
        line = self.canvas.beginText()
        line.setFont(font, size)
        line.setTextTransform(1, 0, 0, -1, left, at[1] + height / 2)
        line.textOut(text)
        self.canvas.drawText(line)

    def width_of(self, text: str) -> float:
        """In plain type of size 1."""
        return stringWidth(text, self.fonts.name_for(text, "plain"), 1)

    def fill_for(self, colour: str) -> str:
        """What a cartoon's colour comes out as."""
        return colour

    def stroke_for(self, colour: str) -> str:
        return colour

    def _paint(
        self, path: PDFPathObject, bounds: Box, fill: str | None, edge: str | None, nib: float
    ) -> None:
        self._ink(fill, edge, nib)
        self.canvas.drawPath(path, stroke=bool(edge), fill=bool(fill))

    def _lettering(self, bounds: Box, colour: str) -> None:
        self.canvas.setFillColor(colour)

    def _ink(
        self, fill: str | None, edge: str | None, nib: float, dash: Sequence[float] = ()
    ) -> None:
        if fill:
            self.canvas.setFillColor(fill)
        if edge:
            self.canvas.setStrokeColor(edge)
            self.canvas.setLineWidth(nib)
            self.canvas.setDash(list(dash))
