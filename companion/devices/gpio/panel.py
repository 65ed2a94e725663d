"""The lamps, the buzzer and the buttons on a Pi's pins."""

import logging
import os
import secrets
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from time import monotonic, sleep
from typing import Any, Self

from companion.devices.gpio.settings import Pins
from companion.devices.health import Health
from companion.devices.pi.programs import switch
from companion.engine.commands import FACES, Dot
from companion.engine.errors import Refusal
from companion.engine.words import say
from companion.storage.records import BUTTON
from companion.table.listener import Listener
from companion.table.snapshot import Snapshot
from companion.table.table import Table

log = logging.getLogger(__name__)

PART = say("Lamps and buttons")
BUTTONS = {"throw": say("throw"), "undo": say("undo"), "shutdown": say("shutdown")}
_OFF = Health(PART, "absent", say("Switched off in Settings."))
BOUNCE = 0.03
PAUSE = 0.6
"""A second press within this many seconds is a slip, and would throw the next player's die."""
SHUTDOWN_HOLD = 3.0
BLINK = 0.15

BEEPS, GRAVE_BEEPS = (0.12, 2), (0.6, 1)
"""For an alarm, the seconds of a beep and how many there are."""

CHIPS = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""The chip behind the 40 pins of a Pi 5, a Pi 4 and the older ones."""


def has_pins() -> bool:
    """Whether this is a Pi, or gpiozero has been told which pins to use instead."""
    try:
        return b"Raspberry Pi" in Path("/proc/device-tree/model").read_bytes()
    except OSError:
        return "GPIOZERO_PIN_FACTORY" in os.environ


def header_chip() -> int:
    """Its number changes from kernel to kernel, and gpiozero tries only 4 and 0."""
    import lgpio  # type: ignore[import-not-found]

    for node in sorted(CHIPS.glob("gpiochip*")):
        number = int(node.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            *_, label = lgpio.gpio_get_chip_info(handle)
            lgpio.gpiochip_close(handle)
            if label in HEADER_LABELS:
                return number
    raise OSError("no chip that this user may open is the Pi's")


class Wiring:
    """The pins, claimed. With none to be had, `health` says why and there are no parts."""

    def __init__(self, pins: Pins, factory: Any = None, off: Health = _OFF) -> None:
        self.pins, self._off = pins, off
        self._factory = factory
        self._claimed = ExitStack()
        self.lamps: dict[tuple[Dot, int], Any] = {}
        self.buzzer: Any = None
        self.buttons: dict[str, Any] = {}
        self.health = Health(PART, "absent", say("This computer has no GPIO pins."))

    def __enter__(self) -> Self:
        if not self.pins.enabled:
            self.health = self._off
        elif self._factory or has_pins():
            try:
                self._claim()
                self.health = Health(PART, "ok", say("Ready."))
            except Exception as error:  # Each pin library has errors of its own.
                self.__exit__()
                self.health = _why_not(error)
        return self

    def __exit__(self, *_: object) -> None:
        self.lamps, self.buzzer, self.buttons = {}, None, {}
        self._claimed.close()

    def try_out(self) -> Health:
        """Lights each lamp in turn and beeps, since only a person can see whether they work."""
        if not (self.lamps or self.buzzer or self.buttons):
            return self.health
        for lamp in self.lamps.values():
            lamp.off()
        for part in filter(None, (*self.lamps.values(), self.buzzer)):
            part.on()
            sleep(BLINK)
            part.off()
        for name, button in self.buttons.items():
            if button.is_pressed:
                state = say(
                    "The %(button)s button, on GPIO %(pin)s, is pressed or shorted.",
                    button=BUTTONS[name],
                    pin=self.pins.buttons[name],
                )
                cure = say("Wire it by two legs that lie diagonally.")
                return Health(PART, "trouble", state, cure)
        return Health(
            PART,
            "ok",
            say(
                "The red lamps have just lit one after another, then the blue, and the "
                "buzzer sounded."
            ),
            say("If one didn't, turn it round: its longer leg faces the pin."),
        )

    def _claim(self) -> None:
        # Imported late, so that a computer with no pins never pays for it.
        from gpiozero import LED, Button, Buzzer

        factory = self._factory
        if factory is None and "GPIOZERO_PIN_FACTORY" not in os.environ:
            from gpiozero.pins.lgpio import LGPIOFactory

            factory = self._claimed.enter_context(closing(LGPIOFactory(header_chip())))

        def claim(kind: Any, pin: int, **options: float) -> Any:
            return self._claimed.enter_context(kind(pin, pin_factory=factory, **options))

        self.lamps = {lamp: claim(LED, pin) for lamp, pin in self.pins.lamps.items()}
        if self.pins.buzzer is not None:
            self.buzzer = claim(Buzzer, self.pins.buzzer)
        self.buttons = {
            name: claim(Button, pin, bounce_time=BOUNCE) for name, pin in self.pins.buttons.items()
        }
        for button in self.buttons.values():
            # gpiozero leaves lgpio calling a closed pin, which ends the thread for all buttons.
            self._claimed.callback(setattr, button.pin, "when_changed", None)


def _why_not(error: Exception) -> Health:
    if "busy" in str(error).lower() or type(error).__name__ == "GPIOPinInUse":
        cure = say("Stop the other companion, or choose free pins in Settings.")
        return Health(PART, "trouble", say("Something else is using one of the pins."), cure)
    return Health(
        PART,
        "trouble",
        # The error itself would keep a half-made lamp alive, and with it the claim on its pin.
        say("The pins can't be opened (%(error)s).", error=str(error)),
        say(
            "Add your user to gpio (sudo usermod -aG gpio $USER) and log in again. "
            "Python needs Pi OS's python3-lgpio, in a venv made with "
            "--system-site-packages."
        ),
    )


class Panel:
    """Keeps the lamps in step with the table, and hands it what the buttons say."""

    def __init__(
        self,
        table: Table,
        wiring: Wiring,
        report: Callable[[Health], object],
        shut_down: Callable[[], None] = lambda: switch("poweroff"),
    ) -> None:
        self._table = table
        self._wiring = wiring
        self._report = report
        self._shut_down = shut_down
        self._shown = table.snapshot()
        self._pressed_at: dict[str, float] = {}

    def __enter__(self) -> Self:
        self._listener = Listener(self._table, "lamps", self._show)
        buttons = self._wiring.buttons
        if "throw" in buttons:
            buttons["throw"].when_pressed = lambda: self._pressed("throw", self._throw)
        if "undo" in buttons:
            buttons["undo"].when_pressed = lambda: self._pressed("undo", self._undo)
        if "shutdown" in buttons:
            buttons["shutdown"].hold_time = SHUTDOWN_HOLD
            buttons["shutdown"].when_held = self._power_off
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()

    def try_out(self) -> Health:
        health = self._listener.in_turn(self._wiring.try_out)
        self._listener.in_turn(lambda: self._show(self._shown))
        return health

    def _show(self, now: Snapshot) -> None:
        before, self._shown = self._shown, now
        lit = now.status.lamps if now.status else ()
        for lamp, led in self._wiring.lamps.items():
            led.value = lamp in lit
        alarm = now.status.alarm if now.status else ""
        # An undo that comes back to an alarm doesn't sound it again.
        if alarm and before.status and before.status.alarm != alarm and now.follows(before):
            self._beep(*(GRAVE_BEEPS if now.status and now.status.grave else BEEPS))

    def _beep(self, seconds: float, count: int) -> None:
        if self._wiring.buzzer is not None:
            self._wiring.buzzer.beep(on_time=seconds, off_time=seconds, n=count)

    def _pressed(self, button: str, action: Callable[[], None]) -> None:
        now = monotonic()
        if now - self._pressed_at.get(button, now - 2 * PAUSE) < PAUSE:
            return
        self._pressed_at[button] = now
        try:
            action()
        except Refusal as refusal:
            log.info("The %s button did nothing: %s", button, refusal)
        except Exception:  # It would end the one thread that serves all the buttons.
            log.exception("The %s button failed", button)

    def _throw(self) -> None:
        status = self._table.snapshot().status
        if status and status.due:
            self._table.throw(secrets.choice(FACES[status.due]), "button", sender=BUTTON)

    def _undo(self) -> None:
        self._table.undo(BUTTON)

    def _power_off(self) -> None:
        # If debouncing swallows a quick release, gpiozero still calls that a hold.
        if not self._wiring.buttons["shutdown"].is_pressed:
            return
        self._listener.in_turn(lambda: self._beep(0.05, 3))
        try:
            self._shut_down()
        except Refusal:
            cure = say("`companion pi install` gives the service that right.")
            self._wiring.health = Health(
                PART, "trouble", say("We may not switch the Pi off."), cure
            )
            self._report(self._wiring.health)
