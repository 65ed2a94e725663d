"""Sketches compiled for an Uno and run on simavr, then paired and read over ptys in real time.

python -m benchmarks.dice_sketches [--throws N] [--seed S] [--baud B] [STYLE]...

Needs Debian's gcc, libsimavr-dev, libelf-dev, gcc-avr, avr-libc and arduino-core-avr.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from random import Random
from time import sleep

from companion.devices.dice.all_dice import Dice
from companion.devices.dice.port import DicePort
from companion.devices.dice.serial_ports import NamedPort
from companion.devices.dice.sketches.lesson import Lesson
from companion.devices.dice.source import Host
from companion.engine.commands import FACES, Die, Throw
from companion.engine.errors import Refusal
from tests.support.dice.sketch_board import Script, SketchBoard

SOURCES = Path(__file__).with_name("sketches")
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
CORE = ARDUINO / "cores/arduino"
AVR = f"-mmcu=atmega328p -DF_CPU=16000000L -std=gnu++11 -Os -w -ffunction-sections -fdata-sections -I{CORE} -I{ARDUINO}/variants/standard".split()  # noqa: E501 # fmt: skip
CORE_PARTS = "main.cpp wiring.c wiring_digital.c hooks.c HardwareSerial.cpp HardwareSerial0.cpp Print.cpp WMath.cpp abi.cpp"  # noqa: E501
STYLES: dict[str, Die] = {
    name: "d12" if sides == "12" else "d6"
    for name, sides in re.findall(
        r"(?m)^STYLE_OF\((\w+), (\d+)", (SOURCES / "styles.cpp").read_text()
    )
}
FOR_PAIRING, PER_RESET = 25, 20

Act = tuple[list[tuple[float, bytes]], int]
"""What a start-up or a throw printed, each piece after its wait, and the face: 0 for a start-up."""


def build_tools(folder: Path) -> None:
    run = partial(subprocess.run, check=True, cwd=folder)
    run(["gcc", "-O2", SOURCES / "uno.c", "-o", "uno", "-lsimavr", "-lelf"])
    run(["avr-gcc", *AVR, "-c", *(CORE / part for part in CORE_PARTS.split())])


def record(
    folder: Path, style: str, baud: int, seed: int, lives: list[int]
) -> tuple[int, list[Act]]:
    """The rate that the chip really makes, and all that it did."""
    run = partial(subprocess.run, check=True, cwd=folder, stdout=subprocess.PIPE, text=True)
    chosen = [f"-DSTYLE={style}", f"-DBAUD={baud}", SOURCES / "styles.cpp", *folder.glob("*.o")]
    run(["avr-gcc", *AVR, "-Wl,--gc-sections", *chosen, "-o", "sketch.elf"])
    log = run(["./uno", "sketch.elf", str(seed), *map(str, lives)]).stdout
    rate, before, acts, pieces = 0, 0.0, list[Act](), list[tuple[float, bytes]]()
    for at, what, value in re.findall(r"(?m)^([\d.]+) (\w+) (\d+)$", log):
        if what == "rate":
            rate = int(value)
        elif what == "face":
            acts.append((pieces, int(value)))
            pieces = []
        elif pieces and float(at) - before < 0.016:  # As a USB adapter gathers them.
            pieces[-1] = pieces[-1][0], pieces[-1][1] + bytes([int(value)])
        else:
            pieces.append((float(at) - before if pieces else 0, bytes([int(value)])))
            before = float(at)
    return rate, acts


def play(data: Path, die: Die, rate: int, acts: list[Act], rng: Random) -> tuple[int, Counter[str]]:
    """Pairs as on the Devices page, opens the port anew, and compares what is read."""
    lesson, read = Lesson(die), list[Throw]()
    host = Host(take=lambda throw, **_: read.append(throw), data=data, usb_ports=list)
    tally = Counter[str]()

    def tell(face: int) -> None:
        tally["throws to pair"] += 1
        with suppress(Refusal):
            lesson.tell(face)

    def pairing() -> Script:
        for pieces, face in acts[: FOR_PAIRING + 1]:
            yield from [(rng.uniform(1.5, 3) if face else 0.5, b""), *pieces]
            if face:
                yield 1.0, partial(tell, face)

    def throwing() -> Script:
        for pieces, _ in acts[FOR_PAIRING + 1 :]:
            yield from [(rng.uniform(0.6, 1.0), b""), *pieces]
        yield 2.0, b""

    with SketchBoard(rate, pairing) as board:
        port = DicePort(NamedPort(board.port), host)
        port.pair(lesson)
        lesson.over.wait()
        port.stop()
        board.script = throwing
        read.clear()
        sleep(1)
        board.finished.clear()
        with Dice([NamedPort(board.port)], host):
            board.finished.wait()
    thrown = [FACES[die][face - 1] for _, face in acts[FOR_PAIRING + 1 :] if face]
    same = sum(n for *_, n in SequenceMatcher(None, thrown, read, False).get_matching_blocks())
    tally.update({"thrown": len(thrown), "lost": len(thrown) - same, "extra": len(read) - same})
    if thrown != read:
        print(lesson.pairing or lesson.failure)
    return lesson.pairing.baud if lesson.pairing else 0, tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*", default=list(STYLES))
    parser.add_argument("--throws", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--baud", type=int, action="append")
    asked = parser.parse_args()
    runs = [(style, baud) for style in asked.styles for baud in asked.baud or (9600, 57600, 115200)]
    lives = [min(PER_RESET, left) for left in range(asked.throws, 0, -PER_RESET)]
    total = Counter[str]()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(runs)) as pool:
        folder = Path(scratch)
        build_tools(folder)
        recorded = [
            record(folder, *run, asked.seed * 1000 + n, [FOR_PAIRING, *lives])
            for n, run in enumerate(runs)
        ]
        playing = [
            pool.submit(play, folder / str(n), STYLES[style], *recorded[n], Random(n))
            for n, (style, _) in enumerate(runs)
        ]
        for (style, baud), result in zip(runs, playing, strict=True):
            found, tally = result.result()
            tally["wrong rates"] = found != baud
            total.update(tally)
            print(f"{style:>20} {baud:>6}  {dict(+tally)}", flush=True)
    print(f"{len(runs)} runs: {dict(total)}")
    sys.exit(bool(total["lost"] + total["extra"] + total["wrong rates"]))


if __name__ == "__main__":
    main()
