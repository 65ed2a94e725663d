"""A circuit as it looks from above."""

import math
from collections import Counter

from scripts.drawings.circuits import COLUMNS, FAR, NEAR, RAIL_COLUMNS, Circuit, Hole, Part
from scripts.drawings.svg import GREY, INK, WHITE, Point, Svg

PITCH = 18
_ROWS = {
    row: sign * offset
    for sign, side in ((1, NEAR), (-1, FAR))
    for row, offset in zip(side, (9.5, 6, 5, 4, 3, 2), strict=True)
}
_LEDS = {"red": "#e02828", "blue": "#2563eb", "yellow": "#f5c400"}
_WIRES = ("#0b7a4b", "#c2570c", "#7c3aed", "#0e7490")
_METAL, _GOLD = "#8d9199", "#e3b94d"
_EDGE = 11.3 * PITCH


def draw_breadboard(circuit: Circuit) -> str:
    svg = Svg(-36, -385, 1230, 790 if circuit.pico else 700)
    svg.text((0, -362), circuit.title, 20, anchor="start")
    _board(svg)
    if circuit.pico:
        _pico(svg)
    else:
        _pi_header(svg, circuit.header)
    lanes = Counter[float]()
    for part in circuit.parts:
        if part.kind == "wire" and part.label:
            side = _side(part.holes[0])
            lanes[side] += 1
            _jumper(svg, part, lanes[side], _beside(part.holes[1], circuit))
        else:
            _part(svg, part, circuit)
    _number_columns(svg)
    for hole, name in circuit.names:
        svg.text((_at(hole)[0] - 4, _side(hole) * 11), name, 14, anchor="start")
    key = "An LED's long leg is in row a or j, and its short leg in the − rail. Not yet built."
    svg.text((0, 385 if circuit.pico else 295), key, 15, anchor="start")
    return str(svg)


def draw_transistors() -> str:
    svg = Svg(0, 0, 620, 215)
    for x, name, legs in ((160, "PN2222, PN2222A", "EBC"), (460, "BC337, P2N2222A", "CBE")):
        svg.text((x, 20), name, 18)
        for step, leg in enumerate(legs, -1):
            svg.line((x + step * 24, 100), (x + step * 24, 155), colour=_METAL, width=5)
            svg.text((x + step * 24, 170), leg, 18)
        svg.box((x - 38, 40), (x + 38, 105), INK, radius=4)
        svg.text((x, 72), "flat face", 14, WHITE)
    svg.text((310, 200), "Emitter to GND, base to the 2.2 kΩ, collector to the buzzer's −", 15)
    return str(svg)


def _at(hole: Hole) -> Point:
    return hole[0] * PITCH, _ROWS[hole[1]] * PITCH


def _side(hole: Hole) -> float:
    return math.copysign(1, _ROWS[hole[1]])


def _board(svg: Svg) -> None:
    right = (COLUMNS[-1] + 1.6) * PITCH
    svg.box((-12, -_EDGE), (right, _EDGE), "#f6f4ee", GREY, 8)
    svg.box((-11, -22), (right - 1, 22), "#e9e6dc", "none")
    for row in _ROWS:
        rail = len(row) > 1
        columns = RAIL_COLUMNS if rail else COLUMNS
        for column in columns:
            svg.dot(_at((column, row)), 2.5, "#c3c0b6")
        y = _at((1, row))[1]
        svg.text((right - 13, y), "−" if rail else row, 13, _LEDS["blue"] if rail else GREY)
        if rail:
            y += math.copysign(12, y)
            svg.line((40, y), (right - 50, y), colour=_LEDS["blue"], width=2)


def _number_columns(svg: Svg) -> None:
    for column in (1, *COLUMNS[4::5]):
        for y in (-_EDGE + 10, _EDGE - 10):
            svg.dot((column * PITCH, y), 8, "#f6f4ee")
            svg.text((column * PITCH, y), str(column), 12)


def _beside(hole: Hole, circuit: Circuit) -> float:
    """Where a wire to this hole runs: round a switch, if one is in its way."""
    switches = {part.holes[0] for part in circuit.parts if part.kind == "switch"}
    outer = hole[0], "a" if _side(hole) > 0 else "j"
    return _at(hole)[0] - PITCH * (outer in switches)


def _pico(svg: Svg) -> None:
    svg.box((8, -4.5 * PITCH), (20.6 * PITCH, 4.5 * PITCH), "#1f7a45", radius=5)
    svg.box((-4, -24), (44, 24), "#c9ccd2")
    svg.text((20, 0), "USB", 13)
    svg.text((200, 0), "Pico", 24, WHITE)
    for column in range(1, 21):
        for row, place in (("c", column), ("h", 41 - column)):
            x, y = _at((column, row))
            svg.dot((x, y), 5, _GOLD)
            svg.text((x, y * 0.78), str(place), 11, WHITE)


def _pi_header(svg: Svg, used: dict[int, str]) -> None:
    svg.box((530, -362), (1134, -298), INK, radius=4)
    for place in range(1, 41):
        spot = (547 + (place - 1) // 2 * 30, -315 if place % 2 else -345)
        svg.dot(spot, 12, _GOLD if place in used else "#4a4658")
        svg.text(spot, str(place), 13, INK if place in used else WHITE)
    note = "The Pi's header, along its far edge, with the USB sockets to the right"
    svg.text((520, -316), note, 14, anchor="end")


def _jumper(svg: Svg, part: Part, lane: int, x: float) -> None:
    start, end = map(_at, part.holes)
    y, colour = _side(part.holes[0]) * (_EDGE + 15 * lane), _WIRES[lane % len(_WIRES)]
    svg.line(start, (start[0], y), (x, y), (x, end[1]), end, colour=colour, width=3.5)
    for spot in (start, end):
        svg.dot(spot, 4.5, colour)
    svg.text((x + 6, y), part.label, 12, colour, "start")


def _part(svg: Svg, part: Part, circuit: Circuit) -> None:
    legs = [_at(hole) for hole in part.holes]
    (left, top), (right, bottom) = legs[0], legs[-1]
    x, y = middle = (left + right) / 2, (top + bottom) / 2
    colour = _METAL
    if part.kind == "wire":
        colour = INK if len(part.holes[1][1]) > 1 else _WIRES[3]
    svg.line(*legs, colour=colour, width=3)
    for leg in legs:
        svg.dot(leg, 4, colour)
    match part.kind:
        case "lead":
            name, side = circuit.header[int(part.label)], _side(part.holes[0])
            colour = {"GND": INK, "5V": _LEDS["red"]}.get(name, _WIRES[0])
            x = _beside(part.holes[0], circuit)
            svg.line(middle, (x, y), (x, side * 232), colour=colour, width=3.5)
            svg.dot(middle, 4.5, colour)
            svg.dot((x, side * 232), 13, _GOLD, INK)
            svg.text((x, side * 232), part.label)
            svg.text((x, side * 257), name)
        case "resistor":
            svg.box((x - 21, y - 7), (x + 21, y + 7), "#ecd9b0", radius=6)
            svg.text(middle, part.label, 11)
        case "led":
            svg.dot(middle, 10, _LEDS[part.label], INK)
        case "switch":
            svg.box((x - 11, y - 11), (x + 11, y + 11), "#c9ccd2", radius=3)
            svg.dot(middle, 7, INK)
        case "transistor":
            turns = [math.pi * step / 12 for step in range(13)]
            back = [(x + 29 * math.cos(turn), y + 8 - 34 * math.sin(turn)) for turn in turns]
            svg.line(*back, fill=INK)
            for leg, letter in zip(legs, "EBC", strict=True):
                svg.text(leg, letter, 12, WHITE)
            svg.text((x, y + 18), part.label, 11)
        case "buzzer":
            svg.dot(middle, 38, INK)
            for leg, sign in zip(legs, "+−", strict=True):
                svg.text(leg, sign, 18, WHITE)
        case "diode":
            svg.box((x - 14, y - 6), (x + 14, y + 6), "#e8833a", radius=3)
            svg.box((x + 6, y - 6), (x + 11, y + 6), INK)
            svg.text((right + 8, y), part.label, 11, anchor="start")
