"""One look at each part of a table, for `companion doctor` and Settings."""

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
from companion.engine.words import joined, say

ENOUGH_ROOM = 200 * 1000**2
DISK, CLOCK = say("Disk"), say("Clock")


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
    try:
        pins = load_settings(data).gpio
    except BadInput as error:
        return Health(PART, "trouble", str(error), "Mend that, or delete the file.")
    with Wiring(pins, factory) as wiring:
        return wiring.try_out()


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
        state = say(
            "Nothing can be stored in %(folder)s: %(why)s.", folder=data, why=error.strerror
        )
        return Health(DISK, "trouble", state, say("Name a folder of your own with --data."))
    size = f"{free // 1000**2:,}"
    if free < ENOUGH_ROOM:
        state = say("Only %(size)s MB are free for %(folder)s.", size=size, folder=data)
        cure = say("Make room: empty the bin of past games, or run `sudo apt clean`.")
        return Health(DISK, "trouble", state, cure)
    return Health(DISK, "ok", say("%(size)s MB are free for %(folder)s.", size=size, folder=data))


def check_clock(data: Path, now: datetime) -> Health:
    """A Pi forgets the time when it is off. It can't be earlier than our newest file."""
    state = say("It is %(time)s.", time=f"{now.astimezone():%Y-%m-%d %H:%M (%z)}")
    for file in (Path(__file__), data / "journal.sqlite3"):
        try:
            written = datetime.fromtimestamp(file.stat().st_mtime, UTC)
        except OSError:
            continue
        if (written - now).total_seconds() > 60:
            yet = say("Yet %(file)s was written on %(day)s.", file=file.name, day=written.date())
            cure = say(
                "Only the dates of games suffer. Go online, or set a Pi's clock in Settings."
            )
            return Health(CLOCK, "trouble", joined([state, yet]), cure)
    return Health(CLOCK, "ok", state)
