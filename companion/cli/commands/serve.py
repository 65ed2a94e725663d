"""`companion serve`."""

import threading
from contextlib import ExitStack
from pathlib import Path

import click

from companion.archive.sticks import Sticks
from companion.cli.camera_options import camera_option, deck_option, open_camera
from companion.cli.commands.dice import dice_option
from companion.cli.common import data_option, json_option, print_json
from companion.cli.service import (
    HEED_SIGNALS,
    PORT,
    RECENT,
    common_features,
    dashboard,
    open_table,
    own_address,
    port_option,
    stop_on_signal,
    warn,
)
from companion.cli.spared import spared
from companion.devices.chosen import Chosen, Devices
from companion.devices.hardware import Hardware
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import Words
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.virtual.bot_seats import BotSeats
from web import phone, settings
from web.features.backup import feature as backup_feature
from web.features.damage import feature as damage_feature
from web.serving.server import listen
from web.serving.stream import Streams


@click.command()
@click.option(
    "--host",
    default="0.0.0.0",
    envvar="COMPANION_HOST",
    help="The address to listen on. Default: all.",
)
@port_option
@dice_option
@camera_option
@deck_option
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    default=1.2,
    show_default=True,
    metavar="SECONDS",
    help="How long bots take over a throw.",
)
@click.option(
    "--sticks",
    "mounts",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="COMPANION_STICKS",
    metavar="DIR",
    help="Where USB sticks are mounted. Each gets a backup after every game.",
)
@click.option("--new-link", is_flag=True, help="Give the host a new link; the old one ends.")
@json_option
@data_option
def serve(
    host: str,
    port: int | None,
    dice_ports: tuple[str, ...],
    camera_sources: tuple[str, ...],
    deck: str | None,
    pace: float,
    mounts: Path | None,
    new_link: bool,
    as_json: bool,
    data: Path,
) -> None:
    """Run a real table. The game that was last on it is resumed."""
    stop = threading.Event()
    stop_on_signal(stop)
    troubles: list[Words] = []

    def tell(trouble: Words) -> None:
        warn(trouble)
        troubles.append(trouble)

    with ExitStack() as parts:
        enter = parts.enter_context
        table = enter(open_table(data, tell=tell))
        listener = enter(listen(host, PORT if port is None else port))
        keys = Keys(table.journal)
        if new_link:
            keys.renew()
        try:
            if game_id := table.journal.last_opened():
                table.resume(game_id)
        except (BadInput, Refusal) as error:
            tell(error.reason)
        streams = Streams(table)
        camera = enter(open_camera(table, data, camera_sources, deck, streams.repaint))
        chosen = Chosen(data, camera_sources, dice_ports)
        hardware = enter(Hardware.real(table, data, chosen.dice, warn, streams.repaint))
        devices = Devices(chosen, camera, hardware)
        devices.take_effect()
        for trouble in chosen.troubles:
            warn(str(trouble))
        enter(BotSeats(table, pace))
        sticks = enter(Sticks(table, mounts, streams.repaint)) if mounts else None
        features = [
            damage_feature(data, troubles),
            *common_features(table, data, hardware, camera),
            backup_feature(table, spared(table.journal.installed), sticks, devices.restored),
            settings.feature(table, keys, devices, RECENT, streams.repaint),
        ]
        if camera.counts:
            phone_link = enter(phone.PhoneLink(camera, data, listener, own_address, warn))
            features.append(phone.feature(phone_link))
        dealer = OwnersBox(table, data, has_camera=lambda: camera.attached)
        link = enter(dashboard(table, streams, keys, dealer, features, listener, as_json=as_json))
        if as_json:
            print_json({"link": link})
        while not stop.wait(HEED_SIGNALS):
            pass
