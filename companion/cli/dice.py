"""`companion dice`: watch the electronic dice, or put the firmware on them."""

from contextlib import suppress
from pathlib import Path

import click

from companion.cli.common import Failure, data_option, json_option, print_json
from companion.devices.dice.all_dice import Dice
from companion.devices.dice.flash import flash_firmware, only_pico, wait_for_dice
from companion.devices.dice.port import Host
from companion.devices.dice.serial_ports import named_ports, plugged_in
from companion.devices.dice.watch import Watch
from companion.devices.health import Health
from companion.engine.commands import Throw

dice_option = click.option(
    "--dice",
    "dice_ports",
    multiple=True,
    metavar="PORT",
    help="A serial port with dice on it, or d6=PORT or d12=PORT for a die that prints a bare "
    "number. May be repeated. Default: find the dice on USB.",
)


@click.group()
def dice() -> None:
    """Watch the electronic dice, or put the firmware on them."""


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

    all_dice = Dice(named, Host(take=watch.take, report=report))
    # A throw can be printed, and Ctrl+C pressed, while the ports are still opening.
    with suppress(KeyboardInterrupt), all_dice:
        if named and (closed := [port for port in all_dice.ports if not port.has_opened]):
            raise Failure(str(closed[0].health))
        started = True
        for health in all_dice.health():
            report(health)
        watch.finished.wait()
    skipped = sum(port.skipped for port in all_dice.ports)
    click.echo(
        f"Throws: {watch.shown}. Repeats: {watch.repeats}. Lines skipped: {skipped}.", err=True
    )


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
