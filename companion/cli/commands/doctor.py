"""`companion doctor`: check each part of the table, and say how to mend it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import click
from msgspec.structs import asdict

from companion.cli.camera_options import camera_option
from companion.cli.commands.dice import dice_option
from companion.cli.common import data_option, json_option, print_json
from companion.devices.camera import check_camera
from companion.devices.checks import check_clock, check_dice, check_disk, check_gpio
from companion.devices.chosen import Chosen
from companion.devices.dice.serial_ports import named_ports
from companion.devices.health import Health
from companion.engine.errors import BadInput

MARKS = {"ok": ("ok", "green"), "absent": ("--", None), "trouble": ("!!", "red")}

# systemd makes this folder for as long as the service runs.
_SERVICE_RUNS = Path("/run/tabletop-companion")
_SERVICE = Health(
    "Service",
    "ok",
    "It is running, and holds the dice, the camera and the pins.",
    "Its Settings page shows them. To check them here: sudo systemctl stop tabletop-companion",
)


@click.command()
@dice_option
@camera_option
@json_option
@data_option
def doctor(
    dice_ports: tuple[str, ...], camera_sources: tuple[str, ...], as_json: bool, data: Path
) -> None:
    """Check the dice, camera, GPIO, disk and clock. Ends with 1 if any needs mending."""
    troubled = False
    for health in _checks(dice_ports, camera_sources, data):
        troubled |= health.condition == "trouble"
        if as_json:
            print_json({field: str(value) for field, value in asdict(health).items()})
            continue
        mark, colour = MARKS[health.condition]
        click.echo(f"{click.style(mark, fg=colour, bold=True)}  {health.part}: {health.state}")
        if health.cure:
            click.echo(f"    {health.cure}")
    raise SystemExit(int(troubled))


def _checks(dice_ports: tuple[str, ...], cameras: tuple[str, ...], data: Path) -> Iterator[Health]:
    chosen = Chosen(data, cameras, dice_ports)
    named = named_ports(chosen.dice)
    yield from chosen.troubles
    if _SERVICE_RUNS.exists():
        yield _SERVICE
    else:
        yield from check_dice(named, data=data)
        yield from map(_check_camera, chosen.cameras.values() or [None])
        yield check_gpio(data)
    yield check_disk(data)
    yield check_clock(data, datetime.now(UTC))


def _check_camera(source: str | None) -> Health:
    try:
        return check_camera(source)
    except BadInput as error:  # The other parts are still worth checking.
        return Health("Camera", "trouble", str(error))
