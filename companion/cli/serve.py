"""`companion serve`."""

import threading
from contextlib import ExitStack
from pathlib import Path

import click

from companion.cli.common import data_option, json_option, print_json
from companion.cli.dice import dice_option
from companion.cli.service import (
    PORT,
    common_features,
    dashboard,
    open_table,
    port_option,
    stop_on_signal,
    warn,
)
from companion.devices.hardware import Hardware
from companion.engine.errors import BadInput, Refusal
from companion.table.dealer import OwnersBox
from companion.virtual.bot_seats import BotSeats
from web.bots import feature as bot_seats_feature
from web.server import listen


@click.command()
@click.option("--host", default="0.0.0.0", help="The address to listen on. Default: all.")
@port_option
@dice_option
@click.option(
    "--camera",
    "source",
    metavar="SOURCE",
    help="A camera number or device, picamera, a stream's URL, a video file or a folder.",
)
@click.option("--deck", default="my-box", show_default=True, help="The deck that the camera knows.")
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    default=1.2,
    show_default=True,
    metavar="SECONDS",
    help="How long bots take over a throw.",
)
@json_option
@data_option
def serve(
    host: str,
    port: int | None,
    dice_ports: tuple[str, ...],
    source: str | None,
    deck: str,
    pace: float,
    as_json: bool,
    data: Path,
) -> None:
    """Run a real table. The game that was last on it is resumed."""
    stop = threading.Event()
    stop_on_signal(stop)
    with ExitStack() as parts:
        enter = parts.enter_context
        table = enter(open_table(data))
        listener = enter(listen(host, PORT if port is None else port))
        if game_id := table.journal.last_opened():
            try:
                table.resume(game_id)
            except (BadInput, Refusal) as error:
                warn(str(error))
        hardware = enter(Hardware.real(table, data, dice_ports, warn=warn))
        bots = enter(BotSeats(table, pace))
        features = [bot_seats_feature(bots), *common_features(table, data, hardware)]
        dealer = OwnersBox(table, data, has_camera=source is not None)
        link = enter(dashboard(table, dealer, features, listener, as_json=as_json))
        if as_json:
            print_json({"link": link})
        stop.wait()
