"""Stands in for a Pico's `machine` under MicroPython on a computer.

Pin levels come in on one pipe and go out on another, as lines of "pin level".
With PICO_HAND set, a seeded hand presses the buttons instead, and never rests.
"""

import os
import random
import select
import sys

_levels = dict.fromkeys((os.getenv("PICO_GROUNDED") or "").split(), 0)
_handlers = {}
_pipes = os.getenv("PICO_PIPES").split()
_switches, _lights = open(int(_pipes[0]), "rb"), open(int(_pipes[1]), "wb")  # noqa: PTH123, SIM115
_news = select.poll()
_news.register(_switches, select.POLLIN)

_hand = (os.getenv("PICO_HAND") or "").split()
_reads_left = dict.fromkeys(_hand[1:], 0)
if _hand:
    random.seed(int(_hand[0]))


def _take_news():
    while _news.poll(0):
        line = _switches.readline()
        if not line:
            sys.exit()  # Whoever plugged us in is gone.
        pin, level = line.decode().split()
        if level == "0" and _levels.get(pin, 1) and pin in _handlers:
            _handlers[pin](None)
        _levels[pin] = int(level)


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING = 0, 1, 1, 4

    def __init__(self, pin, mode, pull=None, value=None):
        assert mode == Pin.OUT or pull == Pin.PULL_UP, "an input with no pull-up floats"
        self._pin, self._mode = str(pin), mode
        if value is not None:
            self.value(value)

    def value(self, level=None):
        pin = self._pin
        if level is not None:
            assert self._mode == Pin.OUT, "only an output can be set"
            if not _hand:
                _lights.write(f"{pin} {int(level)}\n".encode())
            return None
        _take_news()
        if pin in _reads_left:
            if _reads_left[pin] == 0:
                _levels[pin], _reads_left[pin] = 1 - _levels.get(pin, 1), random.randint(1, 4)
            _reads_left[pin] -= 1
        return _levels.get(pin, 1)

    def irq(self, handler, trigger):
        assert trigger == Pin.IRQ_FALLING
        _handlers[self._pin] = handler


def reset():
    sys.exit()
