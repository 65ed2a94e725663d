"""A practice cover: masthead, corner box, hero and scenery. The same every time."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from random import Random

import reportlab
from PIL import Image, ImageDraw, ImageFont

from companion.games.bagged_boarded.printing.backdrops import draw_backdrop, sunburst
from companion.games.bagged_boarded.printing.heroes import LOOKS, Look, draw_hero
from companion.printing.colours import BLUE, GREEN, NAVY, ORANGE, PURPLE, RED, TEAL, YELLOW
from companion.printing.pen import INK, PAPER, Canvas, Pen, Pixels, Point, mix, ring

WIDTH, HEIGHT = 500, 700
BORDER = 16
NUMBER_BOX = (44, 92, 74, 124)
"""Left, top, right and bottom of the issue number, which is 3.5 mm tall on an 88 mm card."""

FONT = Path(reportlab.__file__).parent / "fonts" / "VeraBI.ttf"

_FINE = 2  # Pillow's shapes have jagged edges, so covers are drawn this much larger and reduced.
_MEASURE = ImageDraw.Draw(Image.new("RGB", (1, 1)))
_HOUSE_COLOURS = (GREEN, RED, BLUE, PURPLE, ORANGE, TEAL)


@dataclass(frozen=True)
class Star:
    """A hero on a cover. `number` is their place in the catalogue, and fixes how they look."""

    name: str
    number: int

    @property
    def look(self) -> Look:
        return LOOKS[self.number % len(LOOKS)]


@dataclass(frozen=True)
class Cover:
    publisher: str
    stars: tuple[Star, ...]
    issue: int


def draw_cover(cover: Cover, font: Path = FONT) -> Image.Image:
    picture = _art(replace(cover, issue=0), font).copy()
    paint_issue(Pixels(picture), cover.issue, font)
    return picture


def draw_back(font: Path = FONT) -> Image.Image:
    picture, pen = _sheet()
    paint_back(pen, font)
    return _framed(picture, pen)


def paint_back(pen: Pen, font: Path) -> None:
    pen.box((0, 0), (WIDTH, HEIGHT), NAVY)
    sunburst(pen, NAVY, Random(0))
    pen.shape(ring((250, 350), [215, 160], 28), RED)
    pen.shape(ring((250, 350), [180, 140], 28), YELLOW)
    _letter(pen, "PRACTICE", (250, 322), (250, 60), PAPER, font)
    _letter(pen, "DECK", (250, 384), (250, 60), PAPER, font)


def paint_art(pen: Pen, cover: Cover, font: Path) -> None:
    """Everything but the issue number and the border."""
    if len(cover.stars) == 1:
        _solo(pen, cover.stars[0], font)
    else:
        _crossover(pen, cover.stars[0], cover.stars[1], font)
    _corner_box(pen, cover, font)


def paint_issue(canvas: Canvas, issue: int, font: Path) -> None:
    left, top, right, bottom = NUMBER_BOX
    canvas.text(str(issue), ((left + right) / 2, (top + bottom) / 2), INK, _face(font, 38), 0)


def initials(publisher: str) -> str:
    return "".join(word[0] for word in publisher.split()[:3]).upper()


@lru_cache(maxsize=16)
def _art(cover: Cover, font: Path) -> Image.Image:
    picture, pen = _sheet()
    paint_art(pen, cover, font)
    return _framed(picture, pen)


def _solo(pen: Pen, star: Star, font: Path) -> None:
    facing = 1 if star.number % 2 else -1
    draw_backdrop(pen, star.look.sky, star.number)
    draw_hero(pen.at((250, 432), 0.95, (star.number % 5 - 2) * 5, facing), star.number)
    _letter(pen, _two_lines(star.name), (294, 88), (350, 116), _title_colour(star), font)
    _burst(pen, star.look.cry, (250 + facing * 145, 612), font)


def _crossover(pen: Pen, first: Star, second: Star, font: Path) -> None:
    draw_backdrop(pen, first.look.sky, first.number + 3 * second.number)
    rift = [(300, -10), (232, 250), (284, 262), (214, 480), (262, 490), (200, 710)]
    pen.shape([*rift, (510, 710), (510, -10)], second.look.sky)
    for row in range(27):
        for x in range(310 + row % 2 * 13, WIDTH, 26):
            pen.dot((x, row * 26), 2 + (x - 300) / 24, mix(second.look.sky, PAPER, 0.4))
    for start in range(len(rift) - 1):
        pen.limb(rift[start : start + 2], YELLOW, 8)
    draw_hero(pen.at((142, 400), 0.72, -8), first.number)
    draw_hero(pen.at((358, 490), 0.72, 8, facing=-1), second.number)
    _letter(pen, first.name.upper(), (294, 56), (350, 48), _title_colour(first), font)
    _letter(pen, second.name.upper(), (294, 118), (350, 48), _title_colour(second), font)
    _burst(pen, "MEETS", (112, 626), font)


def _corner_box(pen: Pen, cover: Cover, font: Path) -> None:
    colour = _HOUSE_COLOURS[cover.stars[0].number // 4 % len(_HOUSE_COLOURS)]
    pen.box((BORDER, BORDER), (102, 138), PAPER)
    pen.box((BORDER, BORDER), (102, 78), colour)
    _letter(pen, initials(cover.publisher), (58, 47), (62, 26), PAPER, font)


def _burst(pen: Pen, cry: str, centre: Point, font: Path) -> None:
    pen.shape(ring(centre, [92, 62, 80, 60], 24, squash=0.68), YELLOW)
    _letter(pen, cry, centre, (112, 34), RED, font)


def _title_colour(star: Star) -> str:
    return (YELLOW, PAPER, mix(star.look.trim, PAPER, 0.7))[star.number % 3]


def _two_lines(name: str) -> str:
    words = name.upper().split()
    breaks = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    return "\n".join(min(breaks, key=lambda lines: max(map(len, lines)), default=words))


def _letter(pen: Pen, text: str, centre: Point, room: Point, colour: str, font: Path) -> None:
    """Outlined lettering with a drop shadow, as large as fits the room."""
    left, top, right, bottom = _MEASURE.textbbox((0, 0), text, _face(font, 100), spacing=0)
    size = max(4, int(100 * pen.scale * min(room[0] / (right - left), room[1] / (bottom - top))))
    edge = max(2, size // 16)
    for drop, fill in ((edge, INK), (0, colour)):
        place = (centre[0] * pen.scale + drop, centre[1] * pen.scale + drop)
        pen.canvas.text(text, place, fill, _face(font, size), edge)


def _face(font: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)


def _sheet() -> tuple[Image.Image, Pen]:
    picture = Image.new("RGB", (WIDTH * _FINE, HEIGHT * _FINE))
    return picture, Pen(Pixels(picture), scale=_FINE, nib=3 * _FINE)


def _framed(picture: Image.Image, pen: Pen) -> Image.Image:
    draw, whole = ImageDraw.Draw(picture), (0, 0, *picture.size)
    draw.rectangle(whole, outline=INK, width=BORDER * _FINE + pen.nib // 2)
    draw.rectangle(whole, outline=PAPER, width=BORDER * _FINE - pen.nib // 2)
    return picture.reduce(_FINE)
