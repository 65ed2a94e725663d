"""Lamps, buzzer and buttons on gpiozero's mock pins, with a real game."""

import sys
from contextlib import ExitStack, contextmanager
from unittest.mock import MagicMock, patch

import pytest
from gpiozero import LED
from gpiozero.pins.mock import MockFactory

from companion.devices import checks
from companion.devices.gpio import panel
from companion.devices.gpio.panel import Panel, Wiring
from companion.devices.gpio.settings import Pins
from companion.devices.hardware import Hardware
from companion.engine.commands import Throw
from companion.engine.errors import Refusal
from companion.engine.seats import Level
from companion.games.bag_or_basket.model.commands import Challenge, Settle
from companion.storage.journal import Journal
from companion.table.table import Table
from tests.support.games import GAMES
from tests.support.server import until
from tests.support.store import start_store

PINS = Pins()
LINE_IS_OUTPUT = 2


@pytest.fixture
def pi():
    return MockFactory()


@pytest.fixture
def table(tmp_path):
    with Journal(tmp_path, GAMES) as journal:
        table = Table(journal)
        start_store(table, Level.ASSISTANT)
        yield table


@contextmanager
def wired(table, pi, pins=PINS, shut_down=lambda: pytest.fail("switched off")):
    with Wiring(pins, pi) as wiring, Panel(table, wiring, lambda health: None, shut_down):
        yield wiring


def lit(pi):
    return [pin for pin in PINS.red + PINS.blue if pi.pin(pin).state]


def beeps(pi):
    return sum(state for _, state in pi.pin(PINS.buzzer).states)


def throw_round(table, dot, lane):
    for throw in (Throw("d6", 1), Throw("d6", 1), Throw("d12", lane, dot)):
        assert not table.throw(throw, "test").ignored


def press(pi, pin):
    pi.pin(pin).drive_low()
    pi.pin(pin).drive_high()


@pytest.mark.parametrize(("dot", "lane", "pin"), [("red", 1, 17), ("red", 6, 26), ("blue", 3, 25)])
def test_the_lamp_follows_the_d12_through_undo_and_redo(table, pi, dot, lane, pin):
    with wired(table, pi):
        throw_round(table, dot, lane)
        until(lambda: lit(pi) == [pin])
        table.undo()
        until(lambda: lit(pi) == [])
        table.redo()
        until(lambda: lit(pi) == [pin])
        start_store(table)
        until(lambda: lit(pi) == [])


def test_a_special_stays_lit_for_the_next_d6_and_no_longer(table, pi):
    with Wiring(PINS, pi) as wiring, Panel(table, wiring, print) as panel:
        throw_round(table, "red", 2)
        table.throw(Throw("d6", 1), "test")
        panel._listener.catch_up()
        assert lit(pi) == [27]
        table.throw(Throw("d6", 1), "test")
        panel._listener.catch_up()
        assert (lit(pi), beeps(pi)) == ([], 0)


def test_after_a_restart_the_lamp_is_back_and_the_buzzer_silent(table, pi):
    throw_round(table, "blue", 4)
    restarted = Table(table.journal)
    restarted.resume(table.journal.last_opened())
    with wired(restarted, pi):
        assert (lit(pi), beeps(pi)) == ([16], 0)
    assert pi.pin(16).function == "input"


def test_the_buzzer_sounds_for_a_camera_and_a_capture_but_not_for_an_undo(table, pi):
    with wired(table, pi):
        throw_round(table, "blue", 4)
        until(lambda: beeps(pi) == 2 and not pi.pin(PINS.buzzer).state)
        detective = 0
        table.submit(Challenge(seat=detective, shopper=1))
        table.submit(Settle(seat=detective, outcome="caught"))
        until(lambda: beeps(pi) == 3)
        table.undo()
        table.redo()
    assert beeps(pi) == 3


def test_the_throw_button_throws_the_due_die_once_however_it_bounces(table, pi, monkeypatch):
    monkeypatch.setattr(panel, "monotonic", lambda: now)
    with wired(table, pi):
        for now in (10.0, 10.01, 10.4, 12.0, 14.0):  # noqa: B007
            press(pi, PINS.throw)
    dice = [entry.command.die for entry in table.snapshot().live.head.and_earlier() if entry.number]
    assert dice == ["d12", "d6", "d6"]


def test_the_undo_button_undoes_and_shrugs_at_nothing_to_undo(table, pi, monkeypatch):
    monkeypatch.setattr(panel, "PAUSE", 0)
    with wired(table, pi):
        press(pi, PINS.undo)
        throw_round(table, "red", 1)
        press(pi, PINS.undo)
        assert table.snapshot().live.head.number == 2
        until(lambda: lit(pi) == [])


def test_only_a_long_press_shuts_down(table, pi, monkeypatch):
    with wired(table, pi):
        press(pi, PINS.shutdown)
    monkeypatch.setattr(panel, "SHUTDOWN_HOLD", 0.05)
    asked = []
    with wired(table, pi, shut_down=lambda: asked.append("off")):
        pi.pin(PINS.shutdown).drive_low()
        until(lambda: asked)
    assert asked == ["off"]


def test_a_tap_whose_release_was_missed_does_not_shut_down(table, pi, monkeypatch):
    monkeypatch.setattr(panel, "SHUTDOWN_HOLD", 0.2)
    asked, held = [], []
    with wired(table, pi, shut_down=lambda: asked.append("off")) as wiring:
        button, pin = wiring.buttons["shutdown"], pi.pin(PINS.shutdown)
        power_off = button.when_held
        button.when_held = lambda: held.append(power_off())
        pin.edges = "falling"
        press(pi, PINS.shutdown)
        until(lambda: held)
    assert asked == []


def test_a_refused_shutdown_is_reported(table, pi, monkeypatch):
    def refuse():
        raise Refusal("Access denied.")

    monkeypatch.setattr(panel, "SHUTDOWN_HOLD", 0.05)
    with wired(table, pi, shut_down=refuse) as wiring:
        pi.pin(PINS.shutdown).drive_low()
        until(lambda: str(wiring.health.state) == "We may not switch the Pi off.")


def test_parts_that_are_left_out_claim_no_pin(table, pi):
    pins = Pins(blue=(), buzzer=None, throw=None, undo=None, shutdown=None)
    with wired(table, pi, pins):
        throw_round(table, "blue", 1)
        assert {pin.name for pin in pi.pins} == {f"GPIO{pin}" for pin in PINS.red}


def test_with_a_pin_in_use_the_rest_are_let_go_and_the_game_goes_on(table, pi):
    warnings = []
    with ExitStack() as stack:
        stack.enter_context(LED(PINS.undo, pin_factory=pi))
        wiring = Wiring(PINS, pi)
        stack.enter_context(Hardware(table, [], wiring, warn=warnings.append, usb_ports=list))
        throw_round(table, "red", 1)
        assert pi.pin(17).function == "input"
    assert "Something else is using one of the pins." in warnings[0]


def test_a_pin_that_would_not_open_is_free_for_the_next_try(pi):
    with patch.object(pi, "pin", lambda _: 1 / 0), Wiring(PINS, pi) as first:
        assert "can't be opened" in str(first.health.state)
    with Wiring(PINS, pi) as second:
        assert second.health.condition == "ok"


def test_no_pins_is_no_fault(table, monkeypatch):
    monkeypatch.setattr(panel, "has_pins", lambda: False)
    with wired(table, None) as wiring:
        throw_round(table, "blue", 1)
        assert wiring.health.condition == "absent"


def test_the_doctor_lights_every_lamp(tmp_path, pi, monkeypatch):
    monkeypatch.setattr(panel, "BLINK", 0)
    assert checks.check_gpio(tmp_path, pi).condition == "ok"
    for pin in (*PINS.red, *PINS.blue, PINS.buzzer):
        assert [state for _, state in pi.pin(pin).states] == [False, True, False]


def test_the_doctor_finds_a_shorted_button(tmp_path, pi, monkeypatch):
    monkeypatch.setattr(panel, "sleep", lambda _: pi.pin(PINS.undo).drive_low())
    assert "undo button, on GPIO 6, is pressed" in str(checks.check_gpio(tmp_path, pi))


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "ftdi-cbus", 11: None, 12: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "ftdi-cbus", 15: None}, None),
    ],
)
def test_the_pins_are_claimed_on_the_chip_with_the_pis_label(tmp_path, monkeypatch, labels, header):
    """gpiozero's own lgpio factory, over a stand-in for lgpio. None is a chip that won't open."""

    def gpiochip_open(number):
        if not labels.get(number):
            raise lgpio.error("can not open gpiochip")
        return number << 16

    lgpio = MagicMock(error=type("error", (Exception,), {}), gpiochip_open=gpiochip_open)
    lgpio.gpio_get_chip_info = lambda h: [0, 54, f"gpiochip{h >> 16}", labels[h >> 16]]
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    monkeypatch.setattr(panel, "CHIPS", tmp_path)
    monkeypatch.setattr(panel, "has_pins", lambda: True)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xD04170)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    lgpio.gpio_get_mode = lambda _, pin: LINE_IS_OUTPUT * (pin in PINS.red)
    pins = Pins(blue=(), buzzer=None)
    with patch.dict(sys.modules, lgpio=lgpio), Wiring(pins) as wiring:
        assert wiring.health.condition == ("trouble" if header is None else "ok")
    claimed = [(call.args[0] >> 16, call.args[1]) for call in lgpio.gpio_claim_output.mock_calls]
    assert claimed == ([] if header is None else [(header, pin) for pin in pins.red])
    # One that is left would be called for the next wiring's presses, and end lgpio's thread.
    assert lgpio.callback().cancel.call_count == (0 if header is None else len(pins.buttons))
