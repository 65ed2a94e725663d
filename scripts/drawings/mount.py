"""A camera stand of three pieces of wood. Lengths are millimetres."""

import math

from scripts.drawings.svg import GREY, INK, Point, Svg
from vision.locate.mat import BAND, SLOT

LENS = 450
REACH = 220
"""From the post to the lens."""
HALF_VIEW = LENS * math.tan(math.radians(65 / 2))
HALF_DEPTH = HALF_VIEW * 9 / 16
MAT = (5 * SLOT[0], 2 * (SLOT[1] + BAND))
_BASE, _PLY = (250, 200), 18
_BATTEN, _POST, _ARM = 34, 462, 280
TOE = 40
_WOOD, _VIEW, _MAT = "#e6c79c", "#e3eefc", "#9fd3b4"


def draw_mount() -> str:
    svg = Svg(-470, -640, 1440, 720)
    _from_the_side(svg)
    _from_above(svg, 650, -190)
    svg.text((-450, 58), "Millimetres. Not yet built.", 17, anchor="start")
    return str(svg)


def _from_the_side(svg: Svg) -> None:
    back, top = -REACH - _BATTEN, -_PLY - _POST
    svg.text((-450, -615), "From the side", 22, anchor="start")
    svg.line((-HALF_DEPTH, 0), (0, -LENS), (HALF_DEPTH, 0), colour="none", fill=_VIEW)
    svg.line((-450, 0), (250, 0), width=2)
    svg.box((-MAT[1] / 2, -5), (MAT[1] / 2, 0), _MAT)
    svg.box((TOE - REACH - _BASE[1], -_PLY), (TOE - REACH, 0), _WOOD)
    svg.box((back, top), (-REACH, -_PLY), _WOOD)
    svg.box((back, top - _BATTEN), (back + _ARM, top), _WOOD)
    svg.box((-16, top), (16, -LENS), INK, radius=4)
    svg.box((back, top - _BATTEN - 30), (back + 95, top - _BATTEN), "#1f7a45", radius=4)
    svg.text((back + 47, top - _BATTEN - 15), "Pi", 17, "#ffffff")
    end, over = back + _ARM + 7, top - _BATTEN - 8
    svg.line(
        (back + 95, over), (end, over), (end, top + 14), (16, top + 14), colour="#c2570c", width=3
    )
    svg.text((end + 8, over), "ribbon, about 300", 17, "#c2570c", "start")
    svg.box((back - 105, -_PLY - 45), (back - 10, -_PLY), "#c9ccd2")
    svg.text((back - 57, -_PLY - 22), "1 kg", 17)
    _measure(svg, (back, -565), (back + _ARM, -565), f"arm {_ARM}")
    _measure(svg, (back - 125, top), (back - 125, -_PLY), f"post {_POST}")
    _measure(svg, (-REACH, -400), (0, -400), str(REACH))
    _measure(svg, (200, -LENS), (200, 0), f"lens {LENS}")
    _measure(svg, (TOE - REACH - _BASE[1], 32), (TOE - REACH, 32), f"base {_BASE[1]}")


def _from_above(svg: Svg, x: float, y: float) -> None:
    front = y - REACH + TOE
    svg.text((x - HALF_VIEW, -615), "From above", 22, anchor="start")
    svg.box((x - HALF_VIEW, y - HALF_DEPTH), (x + HALF_VIEW, y + HALF_DEPTH), _VIEW, "none")
    svg.box((x - MAT[0] / 2, y - MAT[1] / 2), (x + MAT[0] / 2, y + MAT[1] / 2), _MAT)
    svg.text((x, y + 75), f"the mat, {MAT[0]:g} × {MAT[1]:g}", 17)
    seen = f"the camera sees {2 * HALF_VIEW:.0f} × {2 * HALF_DEPTH:.0f}"
    svg.text((x, y + HALF_DEPTH - 19), seen, 17)
    svg.box((x - _BASE[0] / 2, front - _BASE[1]), (x + _BASE[0] / 2, front), _WOOD)
    svg.box(
        (x - _BATTEN / 2, y - REACH - _BATTEN), (x + _BATTEN / 2, y - REACH - _BATTEN + _ARM), _WOOD
    )
    svg.dot((x, y), 7, INK)
    edge = front - _BASE[1] - 12
    _measure(svg, (x - _BASE[0] / 2, edge), (x + _BASE[0] / 2, edge), f"base {_BASE[0]}")
    _measure(svg, (x + 30, y - REACH), (x + 30, front), str(TOE))


def _measure(svg: Svg, start: Point, end: Point, label: str) -> None:
    level = start[1] == end[1]
    dx, dy = (0, 6) if level else (6, 0)
    svg.line(start, end, colour=GREY)
    for x, y in (start, end):
        svg.line((x - dx, y - dy), (x + dx, y + dy), colour=GREY)
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    svg.text((x, y - 13) if level else (x + 8, y), label, 17, anchor="middle" if level else "start")
