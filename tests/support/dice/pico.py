"""The dice's own firmware on real MicroPython, behind a pty, for the long runs and the tests."""

import os
import select
import shutil
import signal
import subprocess
import tty
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from firmware import wiring

ROOT = Path(__file__).parents[3]
STAND_INS = ROOT / "tests/firmware/pico"


def micropython() -> str | None:
    """Where scripts/micropython.sh leaves it, or else on PATH."""
    ours = shutil.which("micropython", path=ROOT / ".venv/micropython/bin")
    return ours or shutil.which("micropython")


def raw_pty() -> tuple[int, int]:
    near, far = os.openpty()
    tty.setraw(far)
    return near, far


class Pico:
    """A board with a USB port, switches to close and lights to look at.

    Only `machine` is replaced, and with `hasty` the clock, which then runs up to 50 times as fast.
    With a `hand`, a seed, its buttons are pressed without rest.
    """

    def __init__(
        self,
        *,
        files: Path = ROOT,
        grounded: Iterable[int] = (),
        hasty: bool = False,
        hand: int | None = None,
    ) -> None:
        self._usb, self.hosts_end = raw_pty()
        self.port = os.ttyname(self.hosts_end)
        self._switches_out, self._switches = os.pipe()
        self._lights, self._lights_in = os.pipe()
        self._levels: dict[str, bool] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._files = files
        paths = [files, STAND_INS, *([STAND_INS / "hasty"] if hasty else [])]
        self._environment = {
            "MICROPYPATH": ":".join(map(str, paths)),
            "PICO_PIPES": f"{self._switches_out} {self._lights_in}",
            "PICO_GROUNDED": " ".join(map(str, grounded)),
            "PICO_HAND": " ".join(map(str, [hand, *wiring.BUTTONS.values()])) if hand else "",
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.power_off()
        pipes = (self._switches, self._switches_out, self._lights, self._lights_in)
        for end in (self._usb, self.hosts_end, *pipes):
            os.close(end)

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def power_on(self, script: Path = ROOT / "firmware/main.py") -> None:
        self.power_off()
        # Less heap than a Pico has free, though pointers here are twice the size.
        self._process = subprocess.Popen(
            [micropython() or "micropython", "-X", "heapsize=160K", script],
            stdin=self._usb,
            stdout=self._usb,
            cwd=self._files,
            env=self._environment,
            pass_fds=(self._switches_out, self._lights_in),
        )

    def interrupt(self) -> None:
        """What Ctrl-C over USB does on a Pico."""
        if self._process:
            self._process.send_signal(signal.SIGINT)

    def power_off(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def switch(self, pin: int, *, closed: bool) -> None:
        os.write(self._switches, f"{pin} {int(not closed)}\n".encode())

    def lit(self) -> set[str]:
        """The output pins that are high."""
        news = b""
        while select.select([self._lights], [], [], 0)[0]:
            news += os.read(self._lights, 65536)
        for line in news.decode().splitlines():
            pin, level = line.split()
            self._levels[pin] = level == "1"
        return {pin for pin, high in self._levels.items() if high}


def write_what_fits(end: int, data: bytes) -> None:
    """To a non-blocking end: the rest is lost, as on a cable with nobody at the far end."""
    with suppress(BlockingIOError):
        os.write(end, data)
