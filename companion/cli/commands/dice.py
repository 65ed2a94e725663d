"""`companion dice`: watch or pair the electronic dice, or put the firmware on them."""

import re
from contextlib import suppress
from pathlib import Path

import click

from companion.cli.common import Failure, data_option, json_option, print_json
from companion.devices.dice.all_dice import KINDS, Dice
from companion.devices.dice.flash import flash_firmware, only_pico, wait_for_dice
from companion.devices.dice.port import DicePort
from companion.devices.dice.serial_ports import named_ports, plugged_in
from companion.devices.dice.sketches.lesson import THROWS, Lesson
from companion.devices.dice.source import Host, Question
from companion.devices.dice.watch import Watch
from companion.devices.health import Health
from companion.engine.commands import FACES, Throw
from companion.engine.errors import Refusal

dice_option = click.option(
    "--dice",
    "dice_ports",
    multiple=True,
    metavar="PORT",
    help="A serial port with dice on it, d6=PORT or d12=PORT for a die that prints a bare number, "
    "PORT@9600 for another rate, or pixels for the paired Pixels dice. May be repeated. "
    "Default: the dice on USB, and all that are paired.",
)


@click.group()
def dice() -> None:
    """Watch or pair the electronic dice, or put the firmware on them."""


@dice.command()
@dice_option
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="Stop after N throws.")
@json_option
@data_option
def watch(dice_ports: tuple[str, ...], count: int | None, as_json: bool, data: Path) -> None:
    """Print throws as they come."""
    named = named_ports(dice_ports)
    watch = Watch(data, _print_as_json if as_json else click.echo, count)
    started = False

    def report(health: Health) -> None:
        if started and not watch.finished.is_set():
            click.echo(health, err=True)

    def ask(source: str, question: Question | None) -> None:
        if question:
            click.echo(f"{source}: {question.text}", err=True)

    all_dice = Dice(named, Host(take=watch.take, data=data, report=report, ask=ask))
    # A throw can be printed, and Ctrl+C pressed, while the ports are still opening.
    with suppress(KeyboardInterrupt), all_dice:
        if named and (faults := all_dice.faults()):
            raise Failure(str(faults[0]))
        started = True
        for health in all_dice.health():
            report(health)
        watch.finished.wait()
    skipped = sum(part.skipped for part in all_dice.parts())
    click.echo(
        f"Throws: {watch.shown}. Repeats: {watch.repeats}. Lines skipped: {skipped}.", err=True
    )


@dice.command()
@click.option("--dice", "port", required=True, metavar="d6=PORT", help="The die and its port.")
@click.option("--faces", metavar="4,1,6", help="What the throws will show. Default: ask.")
@json_option
@data_option
def pair(port: str, faces: str | None, as_json: bool, data: Path) -> None:
    """Learn from three throws how a die with a sketch of its own prints them."""
    (named,) = named_ports([port])
    if named.path in KINDS:
        raise Failure(f"--dice {port}: pair those on the Devices page. This pairs a serial port.")
    if not named.die:
        raise Failure(f"--dice {port}: say which die it is, as d6={port} or d12={port}.")
    if faces is not None and not re.fullmatch(r"\s*([0-9]{1,2}([,;\s]+|$)){1,20}", faces):
        raise Failure(f"--faces {faces}: give the faces as numbers, such as 4,1,6.")
    foretold = [int(face) for face in re.findall("[0-9]+", faces or "")]
    lesson = Lesson(named.die, named.baud, foretold)
    board = DicePort(named, Host(take=lambda *_, **__: None, data=data))
    try:
        board.pair(lesson)
        if foretold and board.has_opened and not as_json:
            click.echo(f"Throw {faces}, and start again if this goes on waiting.")
        while not foretold and not lesson.over.wait(6 if len(lesson.faces) >= THROWS else 0):
            _ask_for_a_face(lesson)
        lesson.over.wait()
    finally:
        board.stop()
    if not lesson.pairing:
        raise Failure(f"{named.path}: {lesson.failure}")
    if as_json:
        print_json({"die": named.die, "baud": lesson.pairing.baud})
    else:
        click.echo(f"The {named.die} on {named.path} is paired, at {lesson.pairing.baud} baud.")


def _ask_for_a_face(lesson: Lesson) -> None:
    faces = click.IntRange(1, len(FACES[lesson.die]))
    face = click.prompt("Throw the die. What did it show?", type=faces, err=True)
    try:
        lesson.tell(face)
    except Refusal as refusal:
        click.echo(str(refusal), err=True)


@dice.command()
@click.option(
    "--dice", "port", metavar="PORT", help="The Pico's port. Default: the only one on USB."
)
@data_option
def flash(port: str | None, data: Path) -> None:
    """Put the firmware on a Pico that runs MicroPython, or update it."""
    named = named_ports([port or only_pico(plugged_in)])[0]
    click.echo(f"Copying the firmware to {named.path}.")
    for remark in flash_firmware(named.path):
        click.echo(remark)
    if not (ready := wait_for_dice(named)):
        raise Failure(
            f"{named.path}: the firmware is copied, but the dice haven't answered since. "
            "Plug them in again and run `companion doctor`."
        )
    click.echo(ready)


def _print_as_json(throw: Throw) -> None:
    print_json({"die": throw.die, "face": throw.face} | ({"dot": throw.dot} if throw.dot else {}))
