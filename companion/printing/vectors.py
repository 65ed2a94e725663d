"""The cartoonist's pen on a PDF, so that the same drawings come out as vectors."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from PIL import ImageColor
from PIL.ImageFont import FreeTypeFont

from companion.printing.fonts import font_name
from companion.printing.pen import INK, Pen, Point
from companion.printing.sheet import Sheet


class Vectors:
    """Writes its paths as PDF operators: a deck has too many for ReportLab's path objects."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._canvas = sheet, sheet.canvas
        self._canvas.addLiteral("1 J 1 j [] 0 d")

    def polygon(self, points: Sequence[Point], fill: str, nib: int) -> None:
        paint = f"{_rgb(INK)} RG {nib} w {_path(points)} b" if nib else f"{_path(points)} f"
        self._canvas.addLiteral(f"{_rgb(self._sheet.fill_for(fill))} rg {paint}")

    def stroke(self, points: Sequence[Point], colour: str, width: float) -> None:
        colour = self._sheet.stroke_for(colour)
        self._canvas.addLiteral(f"{_rgb(colour)} RG {width:.1f} w {_path(points)} S")

    def dot(self, centre: Point, radius: float, fill: str) -> None:
        self.stroke([centre, (centre[0] + 0.1, centre[1])], fill, 2 * radius)

    def text(self, text: str, centre: Point, colour: str, face: FreeTypeFont, edge: int) -> None:
        """Laid out by Pillow's measures, so that the camera sees the covers that it learnt."""
        ascent, descent = face.getmetrics()
        lines = text.split("\n")
        words = self._canvas.beginText()
        words.setFont(font_name(Path(str(face.path))), face.size)
        words.setStrokeColor(INK)
        self._canvas.setLineWidth(2 * edge)
        for number, line in enumerate(lines):
            left = centre[0] - face.getlength(line) / 2
            base = centre[1] + (ascent - descent) / 2 + (number - (len(lines) - 1) / 2) * ascent
            for mode in (1, 0) if edge else (0,):  # the outline, and then the letters over it
                words.setTextRenderMode(mode)
                words.setFillColor(colour)
                for end, letter in enumerate(line, start=1):
                    kerned = face.getlength(line[:end]) - face.getlength(letter)
                    words.setTextTransform(1, 0, 0, -1, left + kerned, base)
                    words.textOut(letter)
        self._canvas.drawText(words)


@contextmanager
def pen_at(sheet: Sheet, centre: Point, size: float, nib: int = 4) -> Iterator[Pen]:
    """A pen for which 100 units, around (0, 0), are `size` millimetres."""
    with sheet.at(centre, scale=size / 100):
        yield Pen(Vectors(sheet), scale=1, nib=nib)


def _path(points: Sequence[Point]) -> str:
    (x, y), *rest = points
    return f"{x:.1f} {y:.1f} m " + " ".join(f"{x:.1f} {y:.1f} l" for x, y in rest)


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{level / 255:.3f}" for level in ImageColor.getrgb(colour))
