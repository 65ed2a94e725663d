"""Throws through the firmware, a bad cable and the real table, with both ends restarted."""

import os
import re
import select
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import monotonic

from tests.support.dice.pico import ROOT, Pico, raw_pty, write_what_fits

HARM = 0.003
"""The chance that a byte is dropped, flipped or repeated, in either direction."""
SENDS_IN_FIVE_SECONDS = 20

# The tap reads the board's lines before any harm, and with none of the host's code.
_ROLL = re.compile(rb"ROLL (\w{8}) (\d+) (d6|d12) ([RB]?)(\d) \*\w{8}\n")
_DOTS = {b"": None, b"R": "red", b"B": "blue"}

Serial = tuple[str, int]
Face = tuple[str, int, str | None]


@dataclass
class Tap:
    """All that the boards sent, and all that was done to them."""

    faces: dict[Serial, Face] = field(default_factory=dict)
    sends: Counter[Serial] = field(default_factory=Counter)
    harms: Counter[str] = field(default_factory=Counter)


class Cable:
    """Joins a board to a port whose name stays the same however often it is replugged."""

    def __init__(self, pico: Pico, port: Path, tap: Tap, rng: Random) -> None:
        self.pico, self.port, self._tap, self._rng = pico, port, tap, rng
        self._unfinished = b""
        os.set_blocking(pico.hosts_end, False)
        self._plug()

    def replug(self) -> None:
        self.unplug()
        self._plug()

    def unplug(self) -> None:
        self.port.unlink()
        os.close(self.near)
        os.close(self._far)

    def carry_up(self) -> None:
        data = os.read(self.pico.hosts_end, 4096)
        lines, end, self._unfinished = (self._unfinished + data).rpartition(b"\n")
        for boot, seq, die, dot, face in _ROLL.findall(lines + end):
            serial, shown = (boot.decode(), int(seq)), (die.decode(), int(face), _DOTS[dot])
            if self._tap.faces.setdefault(serial, shown) != shown:
                raise AssertionError(f"{serial} was sent with two faces")
            self._tap.sends[serial] += 1
        write_what_fits(self.near, self._harmed(data))

    def carry_down(self) -> None:
        write_what_fits(self.pico.hosts_end, self._harmed(os.read(self.near, 4096)))

    def _plug(self) -> None:
        self.near, self._far = raw_pty()
        os.set_blocking(self.near, False)
        self.port.symlink_to(os.ttyname(self._far))

    def _harmed(self, data: bytes) -> bytes:
        rng, harmed = self._rng, bytearray()
        for byte in data:
            if rng.random() >= HARM:
                harmed.append(byte)
                continue
            harms = {
                "dropped": [],
                "flipped": [byte ^ 1 << rng.randrange(8)],
                "doubled": [byte] * 2,
            }
            harm = rng.choice(list(harms))
            harmed.extend(harms[harm])
            self._tap.harms[f"bytes {harm}"] += 1
        if rng.random() < 10 * HARM:
            self._tap.harms["lines doubled"] += 1
            return bytes(harmed * 2)
        return bytes(harmed)


def soak(folder: Path, throws: int, boards: int, seed: int, upset_every: int) -> Tap:
    """The seed fixes the presses and the harm. Faces and timing differ from run to run."""
    rng, tap = Random(seed), Tap()
    with ExitStack() as rig:
        cables = []
        for number in range(boards):
            pico = rig.enter_context(Pico(hasty=True, hand=rng.randrange(1, 2**30)))
            cables.append(Cable(pico, folder / f"dice{number}", tap, rng))
            rig.callback(cables[-1].unplug)
            pico.power_on()
        command = [sys.executable, "-m", "tests.support.dice.dice_table", str(folder)]
        command += [str(cable.port) for cable in cables]
        host = subprocess.Popen(command, cwd=ROOT)
        try:
            for upset in range(1, -(-throws // upset_every) + 1):
                _carry(cables, tap, min(throws, upset * upset_every))
                if host.poll() is not None or not all(cable.pico.running for cable in cables):
                    raise AssertionError("the host or a board has crashed")
                cable = rng.choice(cables)
                if len(tap.faces) >= throws:
                    break
                if upset % 3 == 0:
                    tap.harms["hosts killed"] += 1
                    host.kill()
                    host.wait()
                    host = subprocess.Popen(command, cwd=ROOT)
                elif upset % 3 == 1:
                    tap.harms["boards restarted"] += 1
                    cable.pico.power_on()
                else:
                    tap.harms["cables replugged"] += 1
                    cable.replug()
        finally:
            host.kill()
            host.wait()
    return tap


def _carry(cables: list[Cable], tap: Tap, until_throws: int) -> None:
    ends = {cable.pico.hosts_end: cable.carry_up for cable in cables}
    ends |= {cable.near: cable.carry_down for cable in cables}
    seen, seen_at = len(tap.faces), monotonic()
    while seen < until_throws:
        for end in select.select(list(ends), [], [], 1)[0]:
            ends[end]()
        if len(tap.faces) > seen:
            seen, seen_at = len(tap.faces), monotonic()
        elif monotonic() - seen_at > 60:
            raise AssertionError(f"nothing was thrown for a minute, after {seen} throws")


def audit(folder: Path, tap: Tap) -> tuple[Counter[str], Counter[str]]:
    """What became of the throws, and the faults, from the tap and the journal's own tables."""
    with closing(sqlite3.connect(folder / "journal.sqlite3")) as journal:
        rows = journal.execute("SELECT boot, seq, die, face, dot, counted FROM throws").fetchall()
        (entries,) = journal.execute(
            "SELECT count(*) FROM records WHERE record ->> '$.command.type' = 'Throw'"
        ).fetchone()
    fates, faults = Counter[str](), Counter[str]()
    stored = set()
    for boot, seq, die, face, dot, counted in rows:
        faults["stored twice"] += (boot, seq) in stored
        faults["invented"] += tap.faces.get((boot, seq)) != (die, face, dot)
        fates["entered in a game" if counted else "shown as ignored"] += 1
        stored.add((boot, seq))
    faults["entries that match no throw"] = abs(entries - fates["entered in a game"])
    # Or a host that stores next to nothing would pass, with everything given up.
    faults["fewer than nine in ten stored"] = len(stored) < 0.9 * len(tap.faces)
    last_of_boot = dict(sorted(tap.faces))
    for boot, seq in tap.faces.keys() - stored:
        if tap.sends[boot, seq] >= SENDS_IN_FIVE_SECONDS:
            fates["given up after five seconds"] += 1
        elif seq == last_of_boot[boot]:
            fates["in flight when the board lost power"] += 1
        else:
            faults["lost"] += 1
    return fates, +faults
