"""`companion pi`: set up a Raspberry Pi to boot into the game."""

import os
import re
import shlex
import shutil
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from click.core import ParameterSource
from msgspec import structs

from companion.cli.common import Failure, data_option
from companion.cli.output_file import check_output, is_stream, write_output
from companion.cli.plugins import installed_games
from companion.cli.service import own_address
from companion.devices.camera.check import source_named
from companion.devices.dice.serial_ports import named_ports
from companion.pi import install as installer
from companion.pi.choices import Choices, load_choices, new_password
from companion.pi.lid_card import Code, codes_for, guests_card, hosts_card
from companion.pi.owners_games import holds_anything
from companion.pi.system import System
from web.access import path_for

_ASK = "ask"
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
@click.option(
    "--camera",
    metavar="SOURCE",
    help=f'A number, device, picamera or URL; {_ASK} to type a URL unseen; "" for none.',
)
@click.option("--dice", multiple=True, metavar="PORT", help='As for serve; "" to find them on USB.')
@click.option("--port", type=click.IntRange(1024, 65535), help="The dashboard's. At first: 8000.")
@click.option(
    "--new-link",
    is_flag=True,
    help="A new link and Wi-Fi password; the old ones and their cards end.",
)
@data_option
@click.pass_context
@_file_errors_in_words()
def install(
    context: click.Context,
    hotspot: bool | None,
    camera: str | None,
    dice: tuple[str, ...],
    port: int | None,
    new_link: bool,
    data: Path,
) -> None:
    """Install or update the table as a service. An option that is left out stays as it was.

    The service keeps its games in /var/lib/tabletop-companion. The first time, it starts with a
    copy of yours. Later, --data adds those of a folder.
    """
    system: System = context.obj
    installer.check_machine(system)
    if camera == _ASK:
        _need_root(system)
        camera = click.prompt("The camera's address", hide_input=True).strip()
    if camera and not (camera.isprintable() and _LASTING_CAMERA.fullmatch(camera)):
        raise Failure("--camera: that is no camera number, /dev device, picamera or URL.")
    ports = tuple(str(port) for port in named_ports([port for port in dice if port]))
    source = context.get_parameter_source("data")
    # sudo drops the variables that say where the owner's games are.
    by_variable = source is ParameterSource.ENVIRONMENT or (
        source is ParameterSource.DEFAULT and "XDG_DATA_HOME" in os.environ
    )
    _need_root(system, *(["--data", str(data)] if by_variable and holds_anything(data) else []))
    games = _games_to_bring(system, data, source)
    given = {"hotspot": hotspot, "camera": camera, "dice": ports if dice else None, "port": port}
    choices = structs.replace(
        load_choices(system), **{name: value for name, value in given.items() if value is not None}
    )
    if choices.camera:
        source_named(choices.camera)  # What `serve` would refuse must be refused now.
    if new_link:
        choices = structs.replace(choices, password=new_password())
    leaks = installer.old_leaks(system, new_link=new_link)
    installer.install(system, installed_games(), choices, games, click.echo, new_link=new_link)

    click.echo("\nThe table is running, and starts with the Pi.")
    for code in _codes(choices, system.path(installer.DATA)):
        shown = code.content if code.content.startswith("http") else ", ".join(code.caption)
        click.echo(f"  {code.heading}: {shown}")
    click.echo("For the guests' card and the host's: sudo companion pi card --out card.pdf")
    for leak in leaks:
        click.echo(leak)
    if new_link and choices.hotspot:
        installer.reopen_hotspot(system, click.echo)


def _games_to_bring(system: System, data: Path, source: ParameterSource | None) -> Path | None:
    services = system.path(installer.DATA)
    if data.resolve() == services.resolve():
        return None
    if source is ParameterSource.DEFAULT:
        if services.exists():
            return None
        with suppress(KeyError, RuntimeError):
            home = system.path(str(Path(f"~{os.environ['SUDO_USER']}").expanduser()))
            data = home / ".local/share" / data.name
    if holds_anything(data):
        return data
    if source is ParameterSource.COMMANDLINE:
        raise Failure(f"--data: {data} holds no games, decks or editions.")
    click.echo(f"There are no games in {data} to copy. --data adds those of another folder.")
    return None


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
    help="Where to write the guests' card. The host's goes beside it, as FILE-host.pdf.",
)
@data_option
@click.pass_context
@_file_errors_in_words()
def card(context: click.Context, out: Path, data: Path) -> None:
    """Make the guests' card for the box lid, with the Wi-Fi, and the host's, with the link.

    They are for the installed service, unless --data names another table.
    """
    system: System = context.obj
    choices = load_choices(system)
    if context.get_parameter_source("data") is not ParameterSource.COMMANDLINE:
        if not system.path(installer.UNIT).exists():
            raise Failure("No table is installed here. Run `sudo companion pi install` first.")
        data = system.path(installer.DATA)
    if is_stream(out):
        raise Failure(f"--out: there are two cards, so name a file, and not {out}.")
    hosts = out.with_stem(f"{out.stem}-host")
    cards = {out: guests_card(choices), hosts: hosts_card(_codes(choices, data))}
    for path in cards:
        check_output(path)
    for path, pdf in cards.items():
        write_output(path, pdf, private=True)
        with suppress(KeyError, PermissionError):  # So that whoever typed sudo can fetch it.
            shutil.chown(path, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))
    click.echo(f"{out} is the guests' card, for the box lid.")
    click.echo(f"{hosts} is yours to keep: whoever has its link is the host.")


def _codes(choices: Choices, data: Path) -> list[Code]:
    hostname = socket.gethostname().partition(".")[0]
    return codes_for(choices, path_for(installer.host_key(data)), hostname, own_address())


def _need_root(system: System, *more: str) -> None:
    if not system.is_root:
        # sudo logs its command line, and a camera's address may hold a password.
        typed = re.sub(r"(--camera[=\0])[^\0]*://[^\0]*", rf"\1{_ASK}", "\0".join(sys.argv))
        again = shlex.join([sys.executable, "-m", "companion", *typed.split("\0")[1:], *more])
        raise Failure(f"This changes the system, so it takes root: sudo {again}")
