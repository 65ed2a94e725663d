"""An Arduino on a pty: it restarts when its port opens, and is junk at any rate but its own."""

import os
import re
import select
import termios
import threading
import tty
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic, sleep
from typing import Self

Script = Iterable[tuple[float, bytes | Callable[[], object]]]
"""Seconds to wait, and then what to print, or what a person does."""

_RATES = {
    code: int(name[1:]) for name, code in vars(termios).items() if re.fullmatch(r"B\d+", name)
}


def misheard(data: bytes, sent_at: float, heard_at: float) -> bytes:
    """What a UART makes of them: it waits for a falling edge, and samples each bit's middle."""
    if abs(sent_at / heard_at - 1) < 0.04:
        return data
    wire = [bit for byte in data for bit in (0, *(byte >> n & 1 for n in range(8)), 1)]
    heard, step, edge = bytearray(), sent_at / heard_at, 0
    while edge < len(wire):
        if wire[edge] or (edge and not wire[edge - 1]):
            edge += 1
            continue
        places = (int(edge + (n + 1.5) * step) for n in range(8))
        heard.append(sum((p >= len(wire) or wire[p]) << n for n, p in enumerate(places)))
        edge = int(edge + 9.5 * step) + 1
    return bytes(heard)


class SketchBoard:
    """Plays `script()` from its start each time that the port is opened."""

    def __init__(self, baud: float, script: Callable[[], Script]) -> None:
        self.baud, self.script = baud, script
        self.is_open = False
        self.finished = threading.Event()
        self._near, far = os.openpty()
        tty.setraw(far)
        self.port = os.ttyname(far)
        os.close(far)
        self._unplugged = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._unplugged = True
        self._thread.join()
        os.close(self._near)

    def _stays_open(self, seconds: float) -> bool:
        until = monotonic() + seconds
        while not self._unplugged:
            left = max(0, until - monotonic())
            if select.select([self._near], [], [], min(left, 0.2))[0]:
                try:
                    os.read(self._near, 4096)
                except OSError:
                    return False
            elif not left:
                return True
        return False

    def _run(self) -> None:
        while not self._unplugged:
            self.is_open = self._stays_open(0)
            if not self.is_open:
                sleep(0.02)
                continue
            self.finished.clear()
            for wait, step in self.script():
                if not self._stays_open(wait):
                    break
                if callable(step):
                    step()
                    continue
                rate = _RATES.get(termios.tcgetattr(self._near)[4], 74880)
                with suppress(OSError):
                    os.write(self._near, misheard(step, self.baud, rate))
            else:
                self.finished.set()
                self._stays_open(3600)
