"""`companion demo`."""

import os
import secrets
import shutil
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.cli.common import data_option, json_option, print_json
from companion.cli.plugins import installed_plugins
from companion.cli.service import (
    HEED_SIGNALS,
    PORT,
    common_features,
    dashboard,
    open_table,
    port_option,
    stop_on_signal,
)
from companion.devices.camera import Camera
from companion.devices.hardware import Hardware
from companion.engine.errors import BadInput
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.plugin import practice_cards
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.listener import Listener
from companion.table.snapshot import Snapshot
from companion.virtual.camera import VirtualCamera
from companion.virtual.dice import VirtualDice
from companion.virtual.play import PLAYERS
from companion.virtual.table import VirtualTable
from web.features.demo import feature as demo_feature
from web.serving.server import listen
from web.serving.stream import Streams

LOOPBACK = "127.0.0.1"


@click.command()
@click.option(
    "--game",
    "game_id",
    type=click.Choice(list(installed_plugins()), case_sensitive=False),
    default=next(iter(installed_plugins()), None),
    show_default=True,
)
@click.option(
    "--level",
    type=click.Choice([level.value for level in Level], case_sensitive=False),
    default=Level.SCOREKEEPER.value,
    show_default=True,
)
@click.option("--players", default=4, show_default=True)
@click.option("--seed", type=int, help="The same seed plays the same game. Default: a random one.")
@port_option
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    metavar="SECONDS",
    help="The pause between steps. Default: 1.2, or with --exit none.",
)
@click.option("--exit", "ends", is_flag=True, help="End when the game does.")
@click.option("--open", "opens", is_flag=True, help="Open it in a browser, if there is a screen.")
@json_option
@data_option
def demo(
    game_id: str,
    level: str,
    players: int,
    seed: int | None,
    port: int | None,
    pace: float | None,
    ends: bool,
    opens: bool,
    as_json: bool,
    data: Path,
) -> None:
    """Watch bots play at a virtual table, through the real recogniser and the dice line."""
    game = installed_plugins()[game_id].game
    game.check_player_count(players)
    seating = Seating(Level(level), PLAYERS[:players], camera=game.row_rules is not None)
    seed = secrets.randbelow(10**6) if seed is None else seed
    pace = (0 if ends else 1.2) if pace is None else pace
    stop = threading.Event()
    stop_on_signal(stop)
    with ExitStack() as parts:
        enter = parts.enter_context
        table = enter(open_table(data, virtual=True))
        if as_json:
            enter(closing(Listener(table, "announcer", _Announcer())))
        streams = Streams(table)
        listener = enter(_listen(port))
        dice = enter(VirtualDice())
        hardware = enter(Hardware.virtual(table, dice.port, streams.repaint))
        plugins = installed_plugins()
        cards = practice_cards([plugins[game.id], *plugins.values()])
        overhead = (
            enter(VirtualCamera(table, data, cards, repaint=streams.repaint)) if cards else None
        )
        camera = overhead.camera if overhead else enter(Camera(table, data / "virtual", None))
        virtual = VirtualTable(
            installed_plugins(), table, dice, overhead, seed, pace, streams.repaint
        )
        virtual.start(game, seating, {}, None)
        own = _own_folder(data)
        features = [demo_feature(virtual), *common_features(table, own, hardware, camera)]
        # Its keys last for this run, and have nothing to do with the real table's.
        keys = Keys(enter(Journal(Path(enter(TemporaryDirectory(prefix="companion-"))))))
        link = enter(dashboard(table, streams, keys, virtual, features, listener, as_json=as_json))
        enter(virtual)
        if opens and _has_screen():
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        while not stop.wait(0.2 if ends else HEED_SIGNALS):
            if virtual.ended.is_set():
                break
    if ends and virtual.problem:
        raise click.ClickException(str(virtual.problem))
    live = table.snapshot().live
    if live and live.status.over:
        winners = " and ".join(live.players[seat] for seat in live.status.winners)
        caveat = live.game.recap.caveat(live.state)
        told = f"Game {live.id} was won by {winners or 'nobody'}. {caveat}"
        click.echo(told.rstrip(), err=as_json)


def _own_folder(data: Path) -> Path:
    """Where the demo's pages save. They start from a copy of the owner's editions and font."""
    own = data / "virtual"
    with suppress(OSError):
        shutil.copytree(data / "editions", own / "editions", dirs_exist_ok=True)
    with suppress(OSError):
        shutil.copyfile(data / "print.ttf", own / "print.ttf")
    return own


def _listen(port: int | None) -> socket.socket:
    try:
        return listen(LOOPBACK, PORT if port is None else port)
    except BadInput:
        if port is not None:
            raise
        return listen(LOOPBACK, 0)


def _has_screen() -> bool:
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


class _Announcer:
    """Prints each stored entry once."""

    def __init__(self) -> None:
        self._announced: dict[str, int] = {}

    def __call__(self, snapshot: Snapshot) -> None:
        if live := snapshot.live:
            for entry in range(self._announced.get(live.id, 0) + 1, live.entries + 1):
                print_json({"game": live.id, "entry": entry})
            self._announced[live.id] = live.entries
