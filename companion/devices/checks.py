"""One look at each part of a table, for `companion doctor`."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from time import monotonic, sleep

from companion.devices.dice.all_dice import Dice
from companion.devices.dice.serial_ports import NamedPort, UsbPorts, plugged_in
from companion.devices.dice.source import Host
from companion.devices.gpio.panel import PART, Wiring
from companion.devices.gpio.settings import load_settings
from companion.devices.health import Health
from companion.engine.errors import BadInput

ENOUGH_ROOM = 200 * 1000**2
BLINK = 0.15


def check_dice(
    named: Sequence[NamedPort],
    usb_ports: UsbPorts = plugged_in,
    patience: float = 3.0,
    data: Path | None = None,
) -> list[Health]:
    """Waits until each board has answered, or has had its time to."""
    host = Host(take=lambda *_, **__: None, data=data, usb_ports=usb_ports, answer_within=patience)
    with Dice(named, host) as dice:
        give_up_at = monotonic() + patience + 5
        while monotonic() < give_up_at and not all(part.settled for part in dice.parts()):
            sleep(0.02)
        return dice.health()


def check_gpio(data: Path, factory: object = None) -> Health:
    """Lights each lamp in turn and beeps, since only a person can see whether they work."""
    try:
        pins = load_settings(data).gpio
    except BadInput as error:
        return Health(PART, "trouble", str(error), "Mend that, or delete the file.")
    with Wiring(pins, factory) as wiring:
        if wiring.health.condition != "ok":
            return wiring.health
        for part in filter(None, (*wiring.lamps.values(), wiring.buzzer)):
            part.on()
            sleep(BLINK)
            part.off()
        for name, button in wiring.buttons.items():
            if button.is_pressed:
                state = f"The {name} button, on GPIO {pins.buttons[name]}, is pressed or shorted."
                return Health(PART, "trouble", state, "Wire it by two legs that lie diagonally.")
    seen = "The red lamps have just lit one after another, then the blue, and the buzzer sounded."
    return Health(PART, "ok", seen, "If one didn't, turn it round: its longer leg faces the pin.")


def check_disk(data: Path) -> Health:
    """The data folder, or the one that it would be made in."""
    folder = next(path for path in (data, *data.absolute().parents) if os.path.lexists(path))
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(b"?")
            file.flush()
            os.fsync(file.fileno())
        free = shutil.disk_usage(folder).free
    except OSError as error:
        state = f"Nothing can be stored in {data}: {error.strerror}."
        return Health("Disk", "trouble", state, "Name a folder of your own with --data.")
    state = f"{free // 1000**2:,} MB are free for {data}."
    if free < ENOUGH_ROOM:
        return Health("Disk", "trouble", f"Only {state}", "Make room, as with `sudo apt clean`.")
    return Health("Disk", "ok", state)


def check_clock(data: Path, now: datetime) -> Health:
    """A Pi forgets the time when it is off. It can't be earlier than our newest file."""
    state = f"It is {now:%Y-%m-%d %H:%M} UTC."
    for file in (Path(__file__), data / "journal.sqlite3"):
        try:
            written = datetime.fromtimestamp(file.stat().st_mtime, UTC)
        except OSError:
            continue
        if (written - now).total_seconds() > 60:
            return Health(
                "Clock",
                "trouble",
                f"{state} Yet {file.name} was written on {written:%Y-%m-%d}.",
                "Only the dates of games suffer. Go online, or set it with `sudo date -s`.",
            )
    return Health("Clock", "ok", state)
