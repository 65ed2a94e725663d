"""A cartoonist's pen: flat colour inside a black outline, in coordinates of one's choosing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from PIL import Image, ImageColor, ImageDraw
from PIL.ImageFont import FreeTypeFont

Point = tuple[float, float]

INK = "#1a1523"
PAPER = "#fffaf0"


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def ring(centre: Point, radii: Sequence[float], count: int, squash: float = 1) -> list[Point]:
    """Points around a centre, from the top. Alternating radii make a star."""
    angles = [math.tau * step / count for step in range(count)]
    return [
        (
            centre[0] + radii[step % len(radii)] * math.sin(angle),
            centre[1] - radii[step % len(radii)] * math.cos(angle) * squash,
        )
        for step, angle in enumerate(angles)
    ]


def _rounded(points: Sequence[Point], *, closed: bool) -> list[Point]:
    """Chaikin's corner cutting. A point given twice stays a corner."""
    path = list(points)
    for _ in range(3):
        ends = path[1:] + path[:1] if closed else path[1:]
        cut = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in zip(path, ends, strict=False)
            for share in (0.25, 0.75)
        ]
        path = cut if closed else [path[0], *cut, path[-1]]
    return path


class Canvas(Protocol):
    """What a pen draws on: pixels, or a page to print. Outlines are in `INK`; 0 is none."""

    def polygon(self, points: Sequence[Point], fill: str, nib: int) -> None: ...

    def stroke(self, points: Sequence[Point], colour: str, width: int) -> None: ...

    def dot(self, centre: Point, radius: float, fill: str) -> None: ...

    def text(
        self, text: str, centre: Point, colour: str, face: FreeTypeFont, edge: int
    ) -> None: ...


class Pixels:
    def __init__(self, picture: Image.Image) -> None:
        self._draw = ImageDraw.Draw(picture)

    def polygon(self, points: Sequence[Point], fill: str, nib: int) -> None:
        self._draw.polygon(points, fill)
        if nib:
            self._draw.line([*points, *points[:2]], INK, nib, joint="curve")

    def stroke(self, points: Sequence[Point], colour: str, width: int) -> None:
        self._draw.line(points, colour, width)
        for point in points:
            self._draw.circle(point, width / 2 - 0.5, colour)

    def dot(self, centre: Point, radius: float, fill: str) -> None:
        self._draw.circle(centre, radius, fill)

    def text(self, text: str, centre: Point, colour: str, face: FreeTypeFont, edge: int) -> None:
        self._draw.text(
            centre,
            text,
            colour,
            face,
            anchor="mm",
            spacing=-2 * edge,
            align="center",
            stroke_width=edge,
            stroke_fill=INK,
        )


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    scale: float
    nib: int
    origin: Point = (0, 0)
    turn: float = 0
    facing: int = 1

    def at(self, origin: Point, scale: float = 1, turn: float = 0, facing: int = 1) -> "Pen":
        """A pen whose (0, 0) lies at this one's `origin`, turned by degrees."""
        return replace(
            self,
            origin=self._place(origin),
            scale=self.scale * scale,
            turn=self.turn + math.radians(turn) * self.facing,
            facing=self.facing * facing,
        )

    def both_sides(self) -> tuple["Pen", "Pen"]:
        return self, self.at((0, 0), facing=-1)

    def shape(self, points: Sequence[Point], fill: str, *, outline: bool = True) -> None:
        placed = [self._place(point) for point in points]
        self.canvas.polygon(placed, fill, self.nib if outline else 0)

    def blob(self, points: Sequence[Point], fill: str, *, outline: bool = True) -> None:
        self.shape(_rounded(points, closed=True), fill, outline=outline)

    def oval(self, centre: Point, rx: float, ry: float, fill: str, *, outline: bool = True) -> None:
        self.shape(ring(centre, [rx], 36, ry / rx), fill, outline=outline)

    def dot(self, centre: Point, radius: float, fill: str = INK) -> None:
        self.canvas.dot(self._place(centre), radius * self.scale, fill)

    def box(self, corner: Point, opposite: Point, fill: str, *, outline: bool = True) -> None:
        (left, top), (right, bottom) = corner, opposite
        self.shape([corner, (right, top), opposite, (left, bottom)], fill, outline=outline)

    def line(self, points: Sequence[Point], colour: str = INK, width: float = 0) -> None:
        path = _rounded(points, closed=False) if len(points) > 2 else points
        placed = [self._place(point) for point in path]
        self.canvas.stroke(placed, colour, round(width * self.scale) or self.nib)

    def limb(self, points: Sequence[Point], fill: str, width: float) -> None:
        self.line(points, INK, width + 2 * self.nib / self.scale)
        self.line(points, fill, width)

    def _place(self, point: Point) -> Point:
        x, y = point[0] * self.scale * self.facing, point[1] * self.scale
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        return self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos
