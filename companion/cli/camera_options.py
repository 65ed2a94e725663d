"""The options that name a camera and its deck, and the camera that they stand for."""

from pathlib import Path

import click

from companion.cli.service import warn
from companion.devices.camera import Camera
from companion.engine.errors import BadInput
from companion.kit.practice_deck import PRACTICE, enrol_practice_deck
from companion.table.table import Table
from vision.errors import VisionError

camera_option = click.option(
    "--camera",
    "camera_source",
    metavar="SOURCE",
    envvar="COMPANION_CAMERA",
    show_envvar=True,
    help="A camera's number or device, picamera, a stream's URL, a video or a folder of pictures.",
)

deck_option = click.option(
    "--deck",
    metavar="NAME",
    help=f"The deck to recognise; “{PRACTICE}” is built in. Default: as on the camera's page.",
)


def open_camera(table: Table, data: Path, source: str | None, deck: str | None) -> Camera:
    camera = Camera(table, data, source, deck, warn=warn)
    if deck == PRACTICE:
        try:
            enrol_practice_deck(camera.decks)
        except VisionError as error:
            raise BadInput(str(error)) from error
    return camera
