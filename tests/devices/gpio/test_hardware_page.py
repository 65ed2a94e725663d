"""hardware.md is held to the code's pins and to the boards' own pin-outs."""

import io
import re
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from gpiozero.pins.mock import MockFactory
from PIL import ImageColor
from reportlab.pdfgen.canvas import Canvas

from companion.devices.gpio.settings import Pins
from companion.games.bag_or_basket.printing.board import draw_board
from companion.games.bag_or_basket.printing.house_style import CAMERA, SPECIAL
from companion.games.bag_or_basket.rules.game import GAME
from companion.printing.fonts import Fonts
from companion.printing.sheet import Sheet
from firmware import wiring
from scripts.drawings import circuits, mount, templates
from scripts.drawings.__main__ import FOLDER, pictures
from tests.printing.pages import POINT
from vision.readings import MIN_CARD_WIDTH

PAGE = (Path(__file__).parents[3] / "hardware.md").read_text(encoding="utf-8")
ROW = re.compile(r" *(?:(\w.*) ──)? +(\w+) │ *(\d+) +(\d+) │ (\w+)(?: *── (.*))?")


def drawn(board):
    """Each place on the header with its pin's name, and each part with its pin's."""
    places, parts = {}, {}
    for row in re.search(f"```{board}\n(.*?)\n```", PAGE, re.DOTALL)[1].split("\n"):
        left_part, left, left_place, right_place, right, right_part = ROW.fullmatch(row).groups()
        places |= {int(left_place): left, int(right_place): right}
        parts |= {part: pin for part, pin in ((left_part, left), (right_part, right)) if part}
    return places, parts


def test_the_pi_is_drawn_with_the_default_pins():
    places, parts = drawn("pi")
    header = MockFactory("c03111").board_info.headers["J8"]
    assert places == {place: pin.name for place, pin in header.pins.items()}
    pins = Pins()
    assert parts == {
        **{f"{dot} lamp {lane}": f"GPIO{pin}" for (dot, lane), pin in pins.lamps.items()},
        **{f"{name} button": f"GPIO{pin}" for name, pin in pins.buttons.items()},
        "buzzer": f"GPIO{pins.buzzer}",
    }


def test_the_pico_is_drawn_with_the_firmwares_pins():
    places, parts = drawn("pico")
    # On a Pico every fifth place from the third is ground, and the GP pins count on between them.
    signals = [place for place in range(1, 35) if place % 5 != 3 and place != 30]
    assert [places[place] for place in signals] == [f"GP{n}" for n in (*range(23), 26, 27, 28)]
    switches = {"button": wiring.BUTTONS, "shake": wiring.SHAKE_SWITCHES, "only": wiring.ONLY}
    assert parts == {
        f"{die} {part}": f"GP{pin}"
        for die, lights in wiring.LIGHTS.items()
        for part, pin in (lights | {name: pins[die] for name, pins in switches.items()}).items()
    }


def test_the_cameras_heights_leave_cards_wide_enough_to_read():
    assert f"at least {MIN_CARD_WIDTH} pixels wide" in PAGE
    assert min(map(int, re.findall(r"\| (\d+) pixels wide", PAGE))) >= MIN_CARD_WIDTH


def test_the_drawings_are_up_to_date():
    stale = "run: python -m scripts.drawings"
    for name, picture in pictures().items():
        assert (FOLDER / name).read_text(encoding="utf-8") == picture, stale
        assert f"docs/hardware/{name}" in PAGE
    # By their looks, since a PDF's bytes change with the library that packs them.
    kept, fresh = map(pypdfium2.PdfDocument, (FOLDER / "templates.pdf", templates.templates()))
    for old, new in zip(kept, fresh, strict=True):
        assert np.array_equal(old.render().to_numpy(), new.render().to_numpy()), stale


def traced(circuit, pins):
    """Each part, with the net of each leg: a pin of `pins`, or else a hole."""
    holes = [hole for part in circuit.parts for hole in part.holes]
    assert len(holes) == len(set(holes))
    assert all(column in circuits.COLUMNS for column, _ in holes)

    def strip(hole):
        return hole[1] if len(hole[1]) > 1 else (hole[0], hole[1] in "abcde")

    nets = {strip(hole): hole for hole in holes} | {strip(hole): pins[hole] for hole in pins}
    for part in circuit.parts:
        if part.kind == "wire":
            keep, drop = sorted(
                (nets[strip(h)] for h in part.holes), key=lambda n: type(n) is tuple
            )
            assert isinstance(drop, tuple), f"{keep} and {drop} are shorted"
            nets = {place: keep if net == drop else net for place, net in nets.items()}
    parts = [part for part in circuit.parts if part.kind not in ("wire", "lead")]
    return [(part.kind, part.label, *(nets[strip(hole)] for hole in part.holes)) for part in parts]


def hanging_on(parts, pin):
    """What lies between a pin and ground."""
    found = []
    for kind, label, start, end, *_ in parts:
        if start == pin:
            found += [label or kind] if end == "GND" else [[label, *hanging_on(parts, end)]]
    return found


def test_the_dices_breadboard_joins_each_pin_to_its_part():
    places, _ = drawn("pico")
    pins = {(n, "c") if n <= 20 else (41 - n, "h"): name for n, name in places.items()}
    parts = traced(circuits.dice(), pins)
    red, others = ["680 Ω", "red"], {"glow": ["680 Ω", "yellow"], "blue": ["220 Ω", "blue"]}
    for die, lights in wiring.LIGHTS.items():
        for name, pin in lights.items():
            count = 2 if name in ("rising", "falling", "middle") else 1
            assert hanging_on(parts, f"GP{pin}") == [others.get(name, red)] * count
        for switches in (wiring.BUTTONS, wiring.SHAKE_SWITCHES):
            assert hanging_on(parts, f"GP{switches[die]}") == ["switch"]
    assert len(parts) == 2 * 18 + 4


def test_the_lamps_breadboard_joins_each_pin_to_its_part():
    circuit, (places, _), pins = circuits.lamps(), drawn("pi"), Pins()
    leads = {p.holes[0]: places[int(p.label)] for p in circuit.parts if p.kind == "lead"}
    parts = traced(circuit, leads)
    for (dot, _), pin in pins.lamps.items():
        assert hanging_on(parts, f"GPIO{pin}") == [["330 Ω" if dot == "red" else "100 Ω", dot]]
    for pin in pins.buttons.values():
        assert hanging_on(parts, f"GPIO{pin}") == ["switch"]
    legs = {label or kind: nets for kind, label, *nets in parts}
    emitter, base, collector = legs["PN2222"]
    assert (emitter, legs["2.2 kΩ"]) == ("GND", [f"GPIO{pins.buzzer}", base])
    assert (legs["buzzer"], legs["1N4148"]) == (["5V", collector], [collector, "5V"])


def middles(page, colour, top, bottom):
    """Millimetres from the left to each patch of that colour, in a band of the page."""
    pixels = np.array(page.render(scale=4 * POINT).to_pil().convert("RGB"), int)
    near = np.abs(pixels[4 * top : 4 * bottom] - ImageColor.getrgb(colour)).sum(axis=2) < 9
    # Specks of it, as in the camera's picture, are less than 3 mm tall.
    xs = np.flatnonzero(near.sum(axis=0) > 12) / 4
    return [(run[0] + run[-1]) / 2 for run in np.split(xs, np.flatnonzero(np.diff(xs) > 9) + 1)]


def test_the_rails_holes_lie_in_line_with_the_printed_boards_spots():
    file = io.BytesIO()
    canvas = Canvas(file, (540 / POINT, 480 / POINT))
    draw_board(GAME.default_edition(), Sheet(canvas, (540, 480), Fonts(FOLDER)))
    canvas.save()
    board, rail = pypdfium2.PdfDocument(file)[0], pypdfium2.PdfDocument(FOLDER / "templates.pdf")[1]
    for spot, lamp in ((SPECIAL, templates.RED), (CAMERA, templates.BLUE)):
        holes = [
            180 * piece + x - templates.RAIL_LEFT
            for piece, top in enumerate((48, 112, 176))
            for x in middles(rail, lamp, top, top + 58)
        ]
        assert len(holes) == 6
        assert holes == pytest.approx(middles(board, spot, 452, 478), abs=0.5)


def test_the_stand_sees_the_whole_mat_and_not_itself():
    assert mount.MAT[0] < 2 * mount.HALF_VIEW
    assert mount.MAT[1] / 2 < mount.HALF_DEPTH < mount.REACH - mount.TOE


def test_the_totals_add_up():
    sums = []
    for group, price in re.findall(r"(?m)^\|([^|]*)\|[^|]+\|[^|]+\| (\d+) \|$", PAGE):
        sums += [0] if group.strip() else []
        sums[-1] += int(price)
    assert "".join(f"| ${each} " for each in (*sums, sum(sums))) in PAGE
    assert f"breadboard | ${sums[0]} |" in PAGE
    assert f"box | ${sums[0] + sums[1]} |" in PAGE
