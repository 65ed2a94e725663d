"""The options that name a camera and its deck, and the camera that they stand for."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from companion.cli.plugins import installed_plugins
from companion.cli.service import warn
from companion.devices.camera import Camera
from companion.devices.camera.cards import PRACTICE, enrol_practice_deck
from companion.engine.errors import BadInput
from companion.plugin import practice_cards
from companion.table.table import Table

_VARIABLE = "COMPANION_CAMERA"


class _OneALine(click.types.StringParamType):
    envvar_list_splitter = "\n"  # A path may hold spaces.


def _out_of_the_process_list(
    _: click.Context, __: click.Parameter, sources: tuple[str, ...]
) -> tuple[str, ...]:
    """Every user can read a command line, so start again with an address in the environment."""
    rest, found = re.subn(r"\x00--camera[\x00=][^\x00]*", "", "\0".join(sys.orig_argv))
    # Windows shows it to no other user, and has no true exec.
    if found and any("://" in source for source in sources) and sys.platform != "win32":
        arguments = [sys.executable, *rest.split("\0")[1:]]
        os.execve(sys.executable, arguments, {**os.environ, _VARIABLE: "\n".join(sources)})
    return sources


camera_option = click.option(
    "--camera",
    "camera_sources",
    multiple=True,
    type=_OneALine(),
    metavar="SOURCE",
    envvar=_VARIABLE,
    callback=_out_of_the_process_list,
    show_envvar=True,
    help="A camera's number or device, picamera, a stream's URL, a video or a folder of pictures. "
    "Repeat it for several.",
)

deck_option = click.option(
    "--deck",
    metavar="NAME",
    help=f"The deck to recognise; “{PRACTICE}” is built in. Default: as on the camera's page.",
)


def open_camera(
    table: Table,
    data: Path,
    sources: Sequence[str],
    deck: str | None,
    repaint: Callable[[], object],
) -> Camera:
    cards = practice_cards(installed_plugins().values())
    if sources and not cards:
        raise BadInput("--camera: no game that is installed has cards for a camera to read.")
    camera = Camera(table, data, sources, deck, warn, repaint, cards.slots if cards else ())
    if cards and deck == PRACTICE:
        enrol_practice_deck(camera.decks, cards)
    return camera
