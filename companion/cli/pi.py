"""`companion pi`: set up a Raspberry Pi to boot into the game."""

import os
import re
import shlex
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from click.core import ParameterSource
from msgspec import structs

from companion.cli.common import Failure, data_option
from companion.cli.service import own_address
from companion.devices.camera.check import source_named
from companion.devices.serial_ports import named_ports
from companion.pi import install as installer
from companion.pi.choices import Choices, load_choices
from companion.pi.lid_card import Code, codes_for, lid_card
from companion.pi.system import System
from web.access import path_for

_LASTING_CAMERA = re.compile(r"[0-9]+|picamera|/dev/.+|\w+://.+")


@contextmanager
def _file_errors_in_words() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"{error.filename or 'A file'}: {error.strerror or error}.") from error


@click.group()
@click.pass_context
def pi(context: click.Context) -> None:
    """Set up a Raspberry Pi to boot into the game."""
    context.obj = context.obj or System.this_one()


@pi.command()
@click.option(
    "--hotspot/--no-hotspot",
    default=None,
    help="Open a Wi-Fi of its own where no known one is in reach. At first: no.",
)
@click.option("--camera", metavar="SOURCE", help='A number, device, picamera or URL; "" for none.')
@click.option("--dice", multiple=True, metavar="PORT", help='As for serve; "" to find them on USB.')
@click.option("--port", type=click.IntRange(1024, 65535), help="The dashboard's. At first: 8000.")
@click.option("--new-link", is_flag=True, help="Give the host a new link; the old one ends.")
@data_option
@click.pass_obj
@_file_errors_in_words()
def install(
    system: System,
    hotspot: bool | None,
    camera: str | None,
    dice: tuple[str, ...],
    port: int | None,
    new_link: bool,
    data: Path,
) -> None:
    """Install or update the table as a service. An option that is left out stays as it was.

    The service keeps its games in /var/lib/tabletop-companion. The first time, it starts with a
    copy of those in --data.
    """
    if camera:
        if not (camera.isprintable() and _LASTING_CAMERA.fullmatch(camera)):
            raise Failure(f"{camera!r} is no camera number, /dev device, picamera or stream's URL.")
        source_named(camera)  # What `serve` would refuse must be refused now.
    ports = tuple(str(port) for port in named_ports([port for port in dice if port]))
    _need_root(system)
    given = {"hotspot": hotspot, "camera": camera, "dice": ports if dice else None, "port": port}
    choices = structs.replace(
        load_choices(system), **{name: value for name, value in given.items() if value is not None}
    )
    installer.install(system, choices, data, click.echo, new_link=new_link)

    click.echo("\nThe table is running, and starts with the Pi.")
    for code in _codes(choices, system.path(installer.DATA)):
        shown = code.content if code.content.startswith("http") else ", ".join(code.caption)
        click.echo(f"  {code.heading}: {shown}")
    click.echo("For the card in the box lid: sudo companion pi card --out card.pdf")


@pi.command()
@data_option
@click.pass_obj
@_file_errors_in_words()
def remove(system: System, data: Path) -> None:
    """Remove the service and its hotspot. No games are touched, there or in --data."""
    _need_root(system)
    installer.remove(system)
    click.echo(f"The service is removed. Its games are still in {installer.DATA}.")


@pi.command()
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    metavar="FILE.pdf",
    help="Where to write it.",
)
@data_option
@click.pass_context
@_file_errors_in_words()
def card(context: click.Context, out: Path, data: Path) -> None:
    """Make the card for the box lid, with QR codes for the Wi-Fi and the host's link.

    It is for the installed service, unless --data names another table.
    """
    system: System = context.obj
    choices = load_choices(system)
    if context.get_parameter_source("data") is not ParameterSource.COMMANDLINE:
        if not system.path(installer.UNIT).exists():
            raise Failure("No table is installed here. Run `sudo companion pi install` first.")
        data = system.path(installer.DATA)
    if not (data / "journal.sqlite3").exists():
        raise Failure(f"{data}: no table has run there, so it has no link yet.")
    pdf = lid_card(_codes(choices, data))
    out.touch(0o600)
    out.write_bytes(pdf)
    with suppress(KeyError, PermissionError):  # So that whoever typed sudo can fetch it.
        os.chown(out, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))
    click.echo(f"{out} is ready to print. Whoever has its link is the host.")


def _codes(choices: Choices, data: Path) -> list[Code]:
    hostname = socket.gethostname().partition(".")[0]
    return codes_for(choices, path_for(installer.host_key(data)), hostname, own_address())


def _need_root(system: System) -> None:
    if not system.is_root:
        again = shlex.join([sys.executable, "-m", "companion", *sys.argv[1:]])
        raise Failure(f"This changes the system, so it takes root: sudo {again}")
