"""Serial ports: how people name them, which are plugged in, and why one won't open."""

import errno
import getpass
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import serial
from msgspec import Struct
from serial.tools.list_ports import comports

from companion.devices.dice.line import BAUD
from companion.engine.commands import FACES, Die
from companion.engine.errors import BadInput
from companion.engine.words import Words, say

PICO = (0x2E8A, 0x0005)
"""The USB id of every Pico that runs MicroPython, dice or not."""

RATES = range(300, 4_000_001)

VIRTUAL = "socket://127.0.0.1:"
"""How the port of virtual dice begins. No other of pyserial's addresses is taken for one."""

PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
"""pyserial has a ValueError for a refused rate."""
if termios := sys.modules.get("termios"):  # Where pyserial uses it, it lets its errors through.
    PORT_ERRORS += (termios.error,)

_ON_WINDOWS = {"FileNotFoundError(": errno.ENOENT, "PermissionError(": errno.EBUSY}
"""There pyserial gives the cause only in its text, and a port in use is "denied"."""


class UsbPort(Struct, frozen=True):
    path: str
    usb_id: tuple[int, int]
    serial_number: str | None = None
    socket: str | None = None

    @property
    def identity(self) -> str:
        """Cheap boards have no serial number, and are known by where they are plugged in."""
        which = self.serial_number or f"in {self.socket or self.path}"
        return f"usb {self.usb_id[0]:04x}:{self.usb_id[1]:04x} {which}"


UsbPorts = Callable[[], Sequence[UsbPort]]


class NamedPort(Struct, frozen=True):
    """A port or a kind's word, the die that a bare number from it stands for, and its rate."""

    path: str
    die: Die | None = None
    baud: int | None = None

    def __str__(self) -> str:
        place = f"{self.path}@{self.baud}" if self.baud else self.path
        return f"{self.die}={place}" if self.die else place


def plugged_in() -> list[UsbPort]:
    """The USB serial ports of this machine. None of them is opened."""
    try:
        ports = sorted(comports())
    except (OSError, TypeError, ValueError):  # pyserial trips over a port that vanishes meanwhile.
        return []
    return [
        UsbPort(port.device, (port.vid, port.pid), port.serial_number, port.location)
        for port in ports
        if port.vid is not None and port.pid is not None
    ]


def named_ports(typed: Sequence[str]) -> tuple[NamedPort, ...]:
    """Ports as `--dice` takes them: PORT, d6=PORT or d12=PORT, perhaps with @RATE."""
    ports = tuple(_named_port(text) for text in typed)
    places = [Path(port.path).resolve() for port in ports]
    for port, place in zip(ports, places, strict=True):
        if places.count(place) > 1:
            raise BadInput.say("The dice port %(port)s is named twice.", port=port.path)
    return ports


def _named_port(text: str) -> NamedPort:
    prefix, equals, path = (part.strip() for part in text.partition("="))
    if not equals or "/" in prefix:
        prefix, path = "", text.strip()
    die = next((die for die in FACES if die == prefix.lower()), None)
    baud, (place, at, rate) = None, path.rpartition("@")
    if at and "/" not in rate and not os.path.lexists(path):
        if not re.fullmatch("[0-9]{3,7}", rate.strip()) or int(rate) not in RATES:
            raise BadInput.say(
                "%(text)s is no dice port: %(rate)s is no baud rate, such as 9600.",
                text=repr(text),
                rate=repr(rate),
            )
        path, baud = place.strip(), int(rate)
    if not path or not path.isprintable() or (prefix and not die):
        raise BadInput.say(
            "%(text)s is no dice port. Name one as PORT, d6=PORT or d12=PORT.", text=repr(text)
        )
    return NamedPort(path, die, baud)


def open_port(path: str, patience: float, baud: int = BAUD) -> serial.Serial:
    """Open a port for ourselves alone. A read or a write waits at most `patience` seconds."""
    kind = serial.serial_for_url if path.startswith(VIRTUAL) else serial.Serial
    return kind(path, baud, timeout=patience, write_timeout=patience, exclusive=True)


def why_closed(path: str, error: Exception) -> tuple[Words, Words]:
    """What keeps a port from opening, and the cure."""
    code = getattr(error, "errno", None) or next(
        (code for text, code in _ON_WINDOWS.items() if text in str(error)), None
    )
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO):
        return (
            say("There is no such port."),
            say("Plug the dice in, with a USB cable that carries data and not only power."),
        )
    if code in (errno.EACCES, errno.EPERM):
        group = _group_of(path)
        return (
            say("This user may not open the port."),
            say(
                "Add your user to %(group)s (sudo usermod -aG %(group)s %(user)s), then "
                "log in again.",
                group=group,
                user=getpass.getuser(),
            ),
        )
    if code in (errno.EBUSY, errno.EAGAIN):
        return (
            say("Another program has the port open."),
            say(
                "Close Thonny, a serial monitor or another companion. On an installed Pi: "
                "sudo systemctl stop tabletop-companion."
            ),
        )
    return say("That is not a serial port."), say(
        "Dice on USB have a name like /dev/ttyACM0 or COM3."
    )


def _group_of(path: str) -> str:
    group = "root"
    if sys.platform != "win32":
        with suppress(OSError, KeyError, NotImplementedError):
            group = Path(path).group()
    return "dialout" if group == "root" else group
