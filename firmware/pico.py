"""The pins, the USB port and the clock, and the loop that joins them to the dice."""

import select
import sys
from os import urandom
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import Pin, reset

from firmware import trigger, wiring
from firmware.board import Board

STEP = 5
LONGEST_READ = 256
"""In one step, so that a flood from the host can't starve the buttons."""


class Usb:
    """Standard input and output, without ever waiting for them."""

    def __init__(self) -> None:
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)

    def read(self) -> bytes:
        data = bytearray()
        while len(data) < LONGEST_READ and self._readable.poll(0):
            data += sys.stdin.buffer.read(1)
        return bytes(data)

    def write(self, data: bytes) -> bytes:
        """Returns what the port had no room for. A poll promises room for one byte only."""
        sent = 0
        while sent < len(data) and self._writable.poll(0):
            sys.stdout.buffer.write(data[sent : sent + 1])
            sent += 1
        return data[sent:]


class Light:
    def __init__(self, pin: "int | str") -> None:
        self._pin = Pin(pin, Pin.OUT, value=0)
        self._lit = False

    def show(self, lit: bool) -> None:
        if lit != self._lit:
            self._lit = lit
            self._pin.value(lit)


class Die:
    """The lights and switches of one die."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lights = {light: Light(pin) for light, pin in wiring.LIGHTS[name].items()}
        self._button = _switch(wiring.BUTTONS[name])
        self._press, self._shake = trigger.button(), trigger.shake_switch()
        self._rattled = False
        # A spring touches for less than a step, so looking at the pin would miss it.
        self._spring = _switch(wiring.SHAKE_SWITCHES[name])
        self._spring.irq(self._rattle, Pin.IRQ_FALLING)

    def is_thrown(self, now: int) -> bool:
        rattled, self._rattled = self._rattled, False
        pressed = self._press.fires(not self._button.value(), now)
        return self._shake.fires(rattled, now) or pressed

    def show(self, lit: "list[str]") -> None:
        for name, light in self._lights.items():
            light.show(name in lit)

    def _rattle(self, pin: Pin) -> None:
        self._rattled = True


def _switch(pin: int) -> Pin:
    return Pin(pin, Pin.IN, Pin.PULL_UP)


def _dice_on_board() -> "list[str]":
    jumpers = [(die, _switch(wiring.ONLY[die])) for die in ("d6", "d12")]
    sleep_ms(STEP)  # For the pull-ups to rise.
    return [die for die, pin in jumpers if not pin.value()] or ["d6", "d12"]


def _play() -> None:
    names = _dice_on_board()
    dice = [Die(name) for name in names]
    board, usb, host_light = Board(names, urandom), Usb(), Light(wiring.HOST_LIGHT)
    link = board.link
    # The ticks wrap round after twelve days; `now` only grows.
    now, ticks = 0, ticks_ms()
    while True:
        before, ticks = ticks, ticks_ms()
        now += ticks_diff(ticks, before)
        link.hear(usb.read(), now)
        for die in dice:
            if die.is_thrown(now):
                board.throw(die.name, now)
        board.step(now)
        for die in dice:
            die.show(board.lights(die.name))
        host_light.show(link.answered)
        link.outbox = usb.write(link.outbox)
        sleep_ms(STEP)


def run() -> None:
    """Play until Ctrl-C, which is how mpremote gets in. After a fault, start afresh."""
    try:
        _play()
    except Exception as error:
        print("The dice failed, and will restart:", repr(error))
        sleep_ms(1000)
        reset()
