"""What `serve` and `demo` share: the data, the dashboard, its address, and stopping."""

import io
import logging
import re
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import click
import ifaddr
import segno

from companion.archive.past import playable
from companion.cli.plugins import (
    installed_features,
    installed_games,
    installed_kits,
    installed_plugins,
    plugin_called,
)
from companion.cli.spared import spared
from companion.devices.camera import Camera
from companion.devices.hardware import Hardware
from companion.engine.words import Words
from companion.storage.journal import Journal, NotStored
from companion.storage.keys import Keys
from companion.storage.lock import sole_server
from companion.storage.recovery import set_aside
from companion.storage.recovery.backups import AutomaticBackups
from companion.storage.recovery.restoring import mend_journal
from companion.storage.recovery.spares import mend_files
from companion.table.dealer import Dealer
from companion.table.table import Table
from web import editions, history
from web.access import path_for
from web.app import create_app
from web.balance import trying
from web.camera import features as camera_features
from web.features import Feature, dice, printing
from web.serving.server import serving
from web.serving.stream import Streams
from web.settings.report import Recent

PORT = 8000
HEED_SIGNALS = 1.0 if sys.platform == "win32" else None
"""The longest wait for the stop: on Windows, Ctrl+C doesn't break into one."""
_NO_NETWORK = re.compile(r"(?i)virtual|vmware|vpn|\btap\b|tunnel|bluetooth")
"""On Windows, only its description tells such an adapter from the Wi-Fi."""

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    envvar="COMPANION_PORT",
    help=f"The dashboard's port; 0 takes any free one. Default: {PORT}.",
)


RECENT = Recent()


def warn(message: Words) -> None:
    RECENT.note(str(message))
    # The output may go to the very disk that is full, and a device's thread must outlive that.
    with suppress(OSError):
        click.echo(str(message), err=True)


@contextmanager
def open_table(
    data: Path, *, virtual: bool = False, tell: Callable[[Words], object] = warn
) -> Iterator[Table]:
    """Whatever is damaged is mended first. `tell` hears of that, and of what stays wrong."""
    logging.basicConfig(format="%(levelname)s: %(message)s")
    logging.getLogger().addHandler(RECENT)
    games = installed_games()
    files = spared(games)
    with sole_server(data):
        mend_journal(data, partial(playable, games))
        troubles = mend_files(data, files)
        for notice in (*set_aside.unread(data), *troubles):
            tell(notice)
        with Journal(data, games) as journal:
            table = Table(journal, virtual=virtual)
            with AutomaticBackups(journal, files, lambda: _occasion(table)):
                yield table


def _occasion(table: Table) -> object:
    """A game that ends, begins, is imported or is deleted is worth a backup at once."""
    status = table.snapshot().status
    with suppress(NotStored):
        journal = table.journal
        return status is not None and status.over, journal.count_games(), journal.amendments
    return None


@contextmanager
def dashboard(
    table: Table,
    streams: Streams,
    keys: Keys,
    dealer: Dealer,
    features: Sequence[Feature],
    listener: socket.socket,
    *,
    as_json: bool,
) -> Iterator[str]:
    """Serves it, and prints and yields the tablet's link."""
    host, port = listener.getsockname()[:2]
    link = f"http://{_reachable(host)}:{port}{path_for(keys.host())}"
    with serving(
        create_app(installed_plugins(), table, keys, dealer, streams, features), streams, listener
    ):
        code = io.StringIO()
        segno.make(link).terminal(code, compact=True, border=2)
        click.echo(f"The table is open at {link}", err=as_json)
        # A QR code is a nicety, and not worth a crash where the terminal isn't UTF-8.
        click.echo(code.getvalue().encode(), err=as_json)
        click.echo("Whoever has this link is the host. Ctrl+C stops the table.", err=as_json)
        yield link


def stop_on_signal(stop: threading.Event) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())


def _reachable(host: str) -> str:
    """An address for another device on the network, if the server listens on all of them."""
    if host not in ("0.0.0.0", "::"):
        return f"[{host}]" if ":" in host else host
    return own_address()


def own_address() -> str:
    addresses = [
        # Wi-Fi and Ethernet before bridges and tunnels, and a real lease before a self-made one.
        (
            not adapter.name.startswith(("wl", "e")),
            bool(_NO_NETWORK.search(adapter.nice_name)),
            ip.ip.startswith("169.254."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith("127.")
    ]
    return min(addresses)[-1] if addresses else "127.0.0.1"


def common_features(table: Table, data: Path, hardware: Hardware, camera: Camera) -> list[Feature]:
    plugins = installed_plugins()
    return [
        history.feature(table),
        *installed_features(data, virtual=table.virtual),
        editions.feature(table, data),
        trying.feature(table.journal, data, plugin_called),
        printing.feature(data, installed_kits()),
        *camera_features(camera, data, plugins),
        dice.feature(table, hardware, plugins, others=[camera.health]),
    ]
