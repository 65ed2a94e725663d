"""One port with dice on it, read by a thread that outlasts unplugging and reboots."""

import select
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Protocol

import serial

from companion.devices.dice.line import PROTOCOL, Serial
from companion.devices.dice.serial_ports import (
    PORT_ERRORS,
    NamedPort,
    UsbPort,
    UsbPorts,
    open_port,
    plugged_in,
    why_closed,
)
from companion.devices.dice.talk import PING_EVERY, Talk
from companion.devices.health import Condition, Health
from companion.engine.commands import Die, Throw
from companion.engine.words import Words, listed, say

GLANCE = 0.05
"""The longest wait for input, and so the longest that a change of the due die goes untold."""

READ_AHEAD = 256
"""The most reads that wait for their turn. A flood stays in the port."""

READY = "Ready"
WAITING = say("Connected, and waiting for a first word.")

Heard = tuple[bytes, float]
"""What a port sent, and when by the monotonic clock."""


class ThrowTaker(Protocol):
    def __call__(
        self, throw: Throw, *, source: str, serial: Serial | None, heard_at: float
    ) -> object:
        """Store a throw or turn it down, once however often it comes. Raise if neither is done."""


@dataclass(frozen=True, kw_only=True)
class Host:
    """What the ports need of the program that reads them."""

    take: ThrowTaker
    due: Callable[[], Die | None] = lambda: None
    report: Callable[[Health], object] = lambda health: None
    """Called when a port's health changes."""
    usb_ports: UsbPorts = plugged_in
    retry_after: float = 0.5
    answer_within: float = 2.5 * PING_EVERY


class DicePort:
    """A port that was named is retried for ever. One that was only found is let go when it
    vanishes or doesn't answer as dice do."""

    def __init__(self, port: NamedPort, host: Host, *, named: bool = True) -> None:
        self.path = port.path
        self._port = port
        self._host = host
        self._named = named
        self._usb: UsbPort | None = None
        self._line: serial.Serial | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"dice {port.path}", daemon=True)
        self.health = Health(
            say("Dice on %(path)s", path=port.path), "absent", say("Not opened yet.")
        )
        self.has_opened = False
        self.skipped = 0
        """Damaged, unknown and impossible lines, over all openings."""

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        """On return the port is open, or `health` says why not."""
        self._open()
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join()

    def _run(self) -> None:
        while True:
            if self._line is not None:
                try:
                    with _listening(self._line) as listen:
                        self._talk(self._line, listen)
                except PORT_ERRORS:
                    self._set(
                        "trouble",
                        say("Unplugged."),
                        say("Plug the dice in again; any socket does."),
                    )
                finally:
                    with suppress(*PORT_ERRORS):
                        self._line.close()
                    self._line = None
            if not self._named or self._stop.wait(self._host.retry_after):
                return
            self._open()

    def _open(self) -> None:
        self.path = self._where()
        try:
            self._line = open_port(self.path, GLANCE)
        except PORT_ERRORS as error:
            self._set("trouble", *why_closed(self.path, error))
            return
        self.has_opened = True
        self._set("ok", WAITING)
        if self._named and self._usb is None:
            place = str(Path(self.path).resolve())
            self._usb = next((usb for usb in self._host.usb_ports() if usb.path == place), None)

    def _where(self) -> str:
        """A replugged board may get another name; its USB serial number stays."""
        if self._usb and self._usb.serial_number:
            for usb in self._host.usb_ports():
                if (usb.usb_id, usb.serial_number) == (self._usb.usb_id, self._usb.serial_number):
                    return usb.path
        return self._port.path

    def _talk(self, line: serial.Serial, listen: Callable[[], Heard]) -> None:
        def store(throw: Throw, serial: Serial | None) -> None:
            self._host.take(throw, source=self._port.path, serial=serial, heard_at=heard_at)

        talk = Talk(store, port_die=self._port.die, named=self._named)
        opened_at, skipped_before = monotonic(), self.skipped
        while not self._stop.is_set():
            _send(line, talk.say(self._host.due(), monotonic()))
            data, heard_at = listen()
            _send(line, talk.hear(data, monotonic()))
            self.skipped = skipped_before + talk.skipped
            silent = monotonic() - (talk.heard_at or opened_at) > self._host.answer_within
            self._set(*self._judge(talk, silent))
            if silent and not talk.sealed and not self._named:
                return

    def _judge(self, talk: Talk, silent: bool) -> tuple[Condition, Words, Words]:
        if talk.unstored:
            cure = (
                say("Throw again once that is mended.")
                if talk.plain
                else say("The dice keep trying.")
            )
            return (
                "trouble",
                say("A throw could not be stored. %(unstored)s", unstored=talk.unstored),
                cure,
            )
        if talk.hello and talk.hello.protocol != PROTOCOL:
            state = say(
                "They speak protocol %(protocol)s, and we speak %(ours)s.",
                protocol=talk.hello.protocol,
                ours=PROTOCOL,
            )
            return (
                "trouble",
                state,
                say("Update the companion, or put the firmware on it with `companion dice flash`."),
            )
        if talk.plain:
            return "ok", say("Home-made dice, ready."), ""
        if talk.hello and silent:
            return (
                "trouble",
                say("They have stopped answering."),
                say("Unplug them and plug them in again."),
            )
        if talk.hello and talk.hello.dice:
            return "ok", say("Ready: %(dice)s.", dice=listed(talk.hello.dice)), ""
        if talk.sealed:
            return "ok", say("Ready."), ""
        if not silent:
            return "ok", WAITING, ""
        if not self._named:
            cure = say(
                "If it is a home-made die, name it with --dice %(path)s. Otherwise put "
                "the firmware on it with `companion dice flash`.",
                path=self.path,
            )
            return "absent", say("A Pico that doesn't answer as dice do."), cure
        if talk.skipped:
            cure = say(
                "Set the dice to 115200 baud. If they print a bare number, name the port "
                "as d6=%(path)s.",
                path=self.path,
            )
            return "trouble", say("Nothing that they send is a throw."), cure
        cure = say(
            "Home-made dice say nothing until thrown. If this is a new Pico, put the "
            "firmware on it with `companion dice flash`."
        )
        return "ok", say("Connected, but silent so far."), cure

    def _set(self, condition: Condition, state: Words, cure: Words = "") -> None:
        health = Health(say("Dice on %(path)s", path=self.path), condition, state, cure)
        if health != self.health:
            self.health = health
            self._host.report(health)


@contextmanager
def _listening(line: serial.Serial) -> Iterator[Callable[[], Heard]]:
    """Reads on while a throw is being stored, so that each line is timed as it arrives."""
    heard: SimpleQueue[Heard | Exception] = SimpleQueue()
    over = threading.Event()

    def read() -> None:
        try:
            while not over.wait(GLANCE if heard.qsize() >= READ_AHEAD else 0):
                if data := line.read(line.in_waiting or 1):
                    heard.put((data, monotonic()))
        except PORT_ERRORS as error:
            heard.put(error)

    def listen() -> Heard:
        try:
            got = heard.get(timeout=GLANCE)
        except Empty:
            return b"", monotonic()
        if isinstance(got, Exception):
            raise got
        return got

    reader = threading.Thread(target=read, name=f"dice reader {line.port}", daemon=True)
    reader.start()
    try:
        yield listen
    finally:
        over.set()
        reader.join()


def _send(line: serial.Serial, data: bytes) -> None:
    """Dice that never read must not stall us. What they miss, they ask for again."""
    if data and select.select([], [line], [], 0)[1]:
        with suppress(serial.SerialTimeoutException):
            line.write(data)
