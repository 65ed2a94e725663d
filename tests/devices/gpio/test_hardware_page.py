"""hardware.md is held to the code's pins and to the boards' own pin-outs."""

import re
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from companion.devices.gpio.settings import Pins
from firmware import wiring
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
