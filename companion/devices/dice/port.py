"""One port with dice on it, read by a thread that outlasts unplugging and reboots."""

import select
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from time import monotonic

import serial
from msgspec.structs import replace

from companion.devices.dice.line import BAUD, PROTOCOL, Serial, seal
from companion.devices.dice.paired import Paired
from companion.devices.dice.serial_ports import (
    PORT_ERRORS,
    NamedPort,
    UsbPort,
    open_port,
    why_closed,
)
from companion.devices.dice.sketches.lesson import THROWS, Lesson
from companion.devices.dice.sketches.shapes import Pairing
from companion.devices.dice.source import Host, Offer, Part, Question, Source
from companion.devices.dice.talk import Talk
from companion.devices.health import Condition, Health
from companion.engine.commands import FACES, Die, Throw
from companion.engine.errors import BadInput
from companion.engine.words import Words, joined, listed, say

GLANCE = 0.05
"""The longest wait for input, and so the longest that a change of the due die goes untold."""

READ_AHEAD = 256
"""The most reads that wait for their turn. A flood stays in the port."""

OPENING_JUNK = 3
"""Opening a port may make so many bytes."""

READY = "Ready"
WAITING = say("Connected, and waiting for a first word.")
PAIR_IT = say(
    "If it is a die with a sketch of its own, pair it: on the Devices page, or with "
    "`companion dice pair`."
)

Heard = tuple[bytes, float]
"""What a port sent, and when by the monotonic clock."""


def paired_ports(host: Host) -> Paired[Pairing]:
    return Paired(host.data, "ports", Pairing)


class DicePort(Source):
    """A port that was named is retried for ever. One that was only found is let go when it
    vanishes or doesn't answer as dice do, and may be started again."""

    def __init__(self, port: NamedPort, host: Host, *, named: bool = True) -> None:
        self.path = port.path
        self._port = port
        self._host = host
        self._named = named
        self._usb: UsbPort | None = None
        self._line: serial.Serial | None = None
        self._stop = threading.Event()
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None
        self._pairing: Pairing | None = None
        self._lesson: Lesson | None = None
        self._mishap: Words = ""
        """Why the last pairing failed, or can't be read."""
        self._ours = False
        self._skipped = 0
        self.health = Health(
            say("Dice on %(path)s", path=port.path), "absent", say("Not opened yet."), PAIR_IT
        )
        self.has_opened = False

    @property
    def running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self) -> None:
        """On return the port is open, or `health` says why not."""
        with self._starting:
            if not self.running:
                self._open()
                self._thread = threading.Thread(target=self._run, name="dice port", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join()

    def fault(self) -> Health | None:
        return None if self.has_opened else self.health

    def parts(self) -> list[Part]:
        return [Part(self.health, self._offers(), self._skipped, self.health.state != WAITING)]

    def pair(self, lesson: Lesson) -> None:
        """Until the lesson is over, no throw of this port counts."""
        # A throw is asked for only once the port is open anew, which loses what came before.
        self._set("ok", WAITING)
        self._lesson, self._mishap = lesson, ""
        self.start()

    def _offers(self) -> tuple[Offer, ...]:
        if lesson := self._lesson:
            faces = range(1, len(FACES[lesson.die]) + 1)
            return (
                *(Offer(str(face), partial(self._tell, lesson, face)) for face in faces),
                Offer(say("Stop pairing"), partial(self._finish, lesson)),
            )
        if self._ours or (self._named and self._line is None):
            return ()
        pair = (
            Offer(say("Pair as a %(die)s", die=die), partial(self._pair_as, die)) for die in FACES
        )
        return (*pair, *([Offer(say("Forget"), self._forget)] if self._pairing else []))

    def _pair_as(self, die: Die) -> None:
        self.pair(Lesson(die, self._port.baud))

    def _tell(self, lesson: Lesson, face: int) -> None:
        lesson.tell(face)
        self._show(lesson)

    def _forget(self) -> None:
        paired_ports(self._host).set(self._identity(), None)
        self._pairing = None

    def _run(self) -> None:
        while True:
            if (line := self._line) is not None:
                try:
                    self._use(line)
                except PORT_ERRORS:
                    self._set(
                        "trouble",
                        say("Unplugged."),
                        say("Plug the dice in again; any socket does."),
                    )
                    self._give_up()
                finally:
                    with suppress(*PORT_ERRORS):
                        line.close()
                    self._line = None
            if not (self._named or self._lesson):
                return
            if self._stop.wait(GLANCE if self._lesson else self._host.retry_after):
                return
            self._open()

    def _use(self, line: serial.Serial) -> None:
        """Returns when the port is to be closed: for good, or to restart a board being paired."""
        with _listening(line) as listen:
            if (lesson := self._lesson) and not self._learn(line, listen, lesson):
                return
            while not self._stop.is_set() and not self._lesson:
                if line.baudrate != self._baud():
                    line.baudrate = self._baud()
                if not self._talk(line, listen):
                    return

    def _open(self) -> None:
        self.path = self._where()
        if self._usb is None or not self._named:
            places = self.path.upper(), str(Path(self.path).resolve())  # COM3, or a link
            self._usb = next((usb for usb in self._host.usb_ports() if usb.path in places), None)
        try:
            self._pairing = paired_ports(self._host).all().get(self._identity())
        except BadInput as error:
            self._pairing, self._mishap = None, error.reason
        try:
            self._line = open_port(self.path, GLANCE, self._baud())
        except PORT_ERRORS as error:
            self._set("trouble", *why_closed(self.path, error))
            self._give_up()
            return
        self.has_opened, self._ours = True, False
        if not self._lesson:
            self._set("ok", WAITING)

    def _baud(self) -> int:
        if lesson := self._lesson:
            return lesson.rates.rate
        return self._port.baud or (self._pairing.baud if self._pairing else BAUD)

    def _identity(self) -> str:
        """A port that isn't on USB is known by its name, or by another name for the same."""
        if self._usb:
            return self._usb.identity
        path = Path(self.path).absolute()
        known = paired_ports(self._host).all()
        same = (name for name in known if Path(name).resolve() == path.resolve())
        return str(path) if str(path) in known else next(same, str(path))

    def _where(self) -> str:
        """A replugged board may get another name; its USB serial number stays."""
        if self._usb and self._usb.serial_number:
            for usb in self._host.usb_ports():
                if (usb.usb_id, usb.serial_number) == (self._usb.usb_id, self._usb.serial_number):
                    return usb.path
        return self._port.path

    def _learn(self, line: serial.Serial, listen: Callable[[], Heard], lesson: Lesson) -> bool:
        """False to be opened anew: most boards then restart, and their banner tries the rate."""
        lesson.opened(monotonic())
        _send(line, seal("PING"))
        while self._lesson is lesson and not self._stop.is_set():
            lesson.hear(*listen())
            if lesson.pairing or lesson.failure:
                self._finish(lesson)
            elif lesson.rates.wants_restart:
                return False
            else:
                if line.baudrate != lesson.rates.rate:
                    line.baudrate = lesson.rates.rate
                self._show(lesson)
        return True

    def _show(self, lesson: Lesson) -> None:
        step = len(lesson.faces) + 1
        state = (
            say("Pairing, %(step)s of 3: throw it, and tap what it showed.", step=step)
            if step <= THROWS
            else say("Pairing, throw %(step)s: if this stays, throw and tap once more.", step=step)
        )
        last = lesson.last_line
        self._set("ok", state, say("It last said: %(line)s", line=last) if last else "")

    def _give_up(self) -> None:
        if lesson := self._lesson:
            lesson.end(joined([self.health.state, self.health.cure]))
            self._finish(lesson)

    def _finish(self, lesson: Lesson) -> None:
        if new := lesson.pairing:
            try:
                self._store(new)
            except BadInput as error:
                lesson.pairing, lesson.failure = None, error.reason
        self._lesson, self._mishap = None, lesson.failure
        lesson.over.set()

    def _store(self, new: Pairing) -> None:
        """A board may have both dice, each with its own line."""
        (shape,), old = new.shapes, self._pairing
        if old and old.baud == new.baud:
            kept = (s for s in old.shapes if s.die != shape.die and s.outline != shape.outline)
            new = replace(new, shapes=(shape, *kept))
        paired_ports(self._host).set(self._identity(), new)
        self._pairing = new

    def _talk(self, line: serial.Serial, listen: Callable[[], Heard]) -> bool:
        """Until something changes. False if the port is to be let go."""

        def store(throw: Throw, serial: Serial | None) -> None:
            self._host.take(throw, source=self._port.path, serial=serial, heard_at=heard_at)
            self._mishap = ""

        pairing = self._pairing
        talk = Talk(store, port_die=self._port.die, named=self._named, pairing=pairing)
        opened_at, skipped_before = monotonic(), self._skipped
        try:
            while not self._stop.is_set() and not self._lesson and self._pairing is pairing:
                _send(line, talk.say(self._host.due(), monotonic()))
                data, heard_at = listen()
                if self._lesson:
                    break
                _send(line, talk.hear(data, heard_at))
                self._skipped, self._ours = skipped_before + talk.skipped, talk.sealed
                silent = monotonic() - (talk.heard_at or opened_at) > self._host.answer_within
                if not self._lesson:
                    self._set(*self._judge(talk, silent))
                if silent and not (talk.sealed or talk.sketch or self._named):
                    return False
        except PORT_ERRORS:
            if talk.sketch and (frame := talk.sketch.unsettled):
                text = say("The %(die)s was unplugged in mid-throw.", die=frame.die)
                self._host.ask(self._port.path, Question(frame.die, text))
            raise
        return True

    def _judge(self, talk: Talk, silent: bool) -> tuple[Condition, Words, Words]:
        if talk.unstored:
            cure: Words = (
                say("Throw again once that is mended.")
                if not talk.sealed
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
        if self._mishap and not talk.sealed:
            return "trouble" if self._named else "absent", self._mishap, PAIR_IT
        if talk.sketch and self._pairing:
            dice = listed(sorted((shape.die for shape in self._pairing.shapes), key=len))
            return (
                "ok",
                say("Paired: %(dice)s, at %(baud)s baud.", dice=dice, baud=self._baud()),
                "",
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
        if talk.skipped or talk.bytes_heard > OPENING_JUNK:
            condition: Condition = "trouble" if self._named else "absent"
            return condition, say("Nothing that they send is a throw."), PAIR_IT
        flash = say("A new Pico needs the firmware: `companion dice flash`.")
        if not self._named:
            return (
                "absent",
                say("A board that doesn't answer as dice do."),
                joined([PAIR_IT, flash]),
            )
        cure = joined([say("Home-made dice say nothing until thrown."), flash])
        return "ok", say("Connected, but silent so far."), cure

    def _set(self, condition: Condition, state: Words, cure: Words = "") -> None:
        health = Health(say("Dice on %(path)s", path=self.path), condition, state, cure)
        if health != self.health:
            self.health = health
            self._host.report(health)


@contextmanager
def _listening(line: serial.Serial) -> Iterator[Callable[[], Heard]]:
    """Reads on while a throw is being stored, so that lines and silences are timed as they come."""
    heard: SimpleQueue[Heard | Exception] = SimpleQueue()
    over = threading.Event()

    def read() -> None:
        try:
            while not over.wait(GLANCE if heard.qsize() >= READ_AHEAD else 0):
                heard.put((line.read(line.in_waiting or 1), monotonic()))
        except Exception as error:
            heard.put(error)

    def listen() -> Heard:
        got = heard.get()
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
    if data and (sys.platform == "win32" or select.select([], [line], [], 0)[1]):
        with suppress(serial.SerialTimeoutException):
            line.write(data)
