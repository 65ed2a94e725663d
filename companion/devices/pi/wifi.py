"""Joining a Wi-Fi through NetworkManager, without ever leaving the Pi out of reach."""

import re
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from companion.devices.pi.programs import run
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import Words, joined, say

HOTSPOT = "tabletop-companion"
"""The installer's connection. Those made here have this name, a space and the network's."""

_LAST_WORDS = 2.0
"""The tablet's answer has to cross the network that is about to go."""
_PASSWORD = re.compile(r"|[ -~]{8,63}|[0-9a-fA-F]{64}")
_nmcli = partial(run, "nmcli", "--wait", "40")


class Connection(NamedTuple):
    uuid: str
    active: bool
    name: str


class Surroundings(NamedTuple):
    on: Connection | None
    hotspot: Connection | None
    networks: dict[str, str]
    """The names in reach, strongest first, each with its security."""
    network: str = ""
    """The name of the one that the Pi is on."""


def _rows(fields: str, *command: str) -> list[list[str]]:
    """Only the last field may hold a colon."""
    listed = _nmcli("--terse", "--escape", "no", "--fields", fields, *command)
    rows = (line.split(":", fields.count(",")) for line in listed.split("\n"))
    return [row for row in rows if len(row) > fields.count(",")]


def _connections() -> list[Connection]:
    return [
        Connection(id_, bool(device.strip("-")), name)
        for kind, id_, device, name in _rows("TYPE,UUID,DEVICE,NAME", "connection", "show")
        if kind == "802-11-wireless"
    ]


def surroundings() -> Surroundings:
    known = _connections()
    on = next((each for each in known if each.active), None)
    hotspot = next((each for each in known if each.name == HOTSPOT), None)
    # The one radio can't look round while it is the hotspot.
    rescan = "no" if on and on == hotspot else "auto"
    heard = _rows("IN-USE,SECURITY,SSID", "device", "wifi", "list", "--rescan", rescan)
    networks = {name: security.strip() for _, security, name in heard if name}
    network = next((name for in_use, _, name in heard if in_use == "*"), on.name if on else "")
    return Surroundings(on, hotspot, networks, network)


class Wifi:
    def __init__(self, repaint: Callable[[], object]) -> None:
        self.news: Words = ""
        """How the last try went, for the tablet when it is back."""
        self._repaint = repaint
        self._joining = threading.Lock()

    def check(self, name: str, password: str) -> Surroundings:
        if not (name.strip() and name.isprintable() and len(name.encode()) <= 32):
            raise BadInput.say("Give the network's name, of at most 32 letters.")
        if not _PASSWORD.fullmatch(password):
            raise BadInput.say("A Wi-Fi's password has 8 to 63 plain letters, digits or signs.")
        around = surroundings()
        security = around.networks.get(name, "")
        if "802.1X" in security or "WEP" in security:
            raise Refusal.say("Only a network with one WPA password, or with none, can be joined.")
        if "WPA" in security and not password:
            raise BadInput.say("%(network)s needs its password.", network=name)
        return around

    def join(self, name: str, password: str, around: Surroundings) -> None:
        """Returns at once."""
        if not self._joining.acquire(blocking=False):
            raise Refusal.say("The Pi is still trying the last network.")
        self.news = say("Trying %(network)s…", network=name)
        arguments = name, password, around
        threading.Thread(target=self._join, args=arguments, name="wifi", daemon=True).start()

    def _join(self, name: str, password: str, around: Surroundings) -> None:
        new, title = str(uuid.uuid4()), f"{HOTSPOT} {name}"
        time.sleep(_LAST_WORDS)
        try:
            _connect(new, title, name, password, around.networks.get(name))
        except Refusal as refusal:
            _forget(new)
            failed = say("%(network)s could not be joined. Is its password right?", network=name)
            self.news = joined([failed, _fall_back(around), refusal.reason])
        else:
            with suppress(Refusal):
                for old in _connections():
                    if old.name == title and old.uuid != new:
                        _forget(old.uuid)
            self.news = say("The Pi has joined %(network)s, and remembers it.", network=name)
        finally:
            self._joining.release()
            self._repaint()


def _connect(id_: str, title: str, name: str, password: str, security: str | None) -> None:
    """As a connection of its own, so that a wrong password spoils none that works."""
    facts = ["type", "wifi", "connection.uuid", id_, "con-name", title, "ssid", name]
    # At the next boot it goes before the networks that were known earlier.
    facts += ["connection.autoconnect-priority", "1"]
    if security is None:
        facts += ["wifi.hidden", "yes"]
    if password:
        facts += ["wifi-sec.key-mgmt", "sae" if security == "WPA3" else "wpa-psk"]
    _nmcli("radio", "wifi", "on")
    _nmcli("connection", "add", *facts)
    escaped = password.replace("\\", "\\\\").replace(" ", "\\040")
    secret = f"802-11-wireless-security.psk:{escaped}\n" if password else ""
    _nmcli("connection", "up", "uuid", id_, "passwd-file", "/dev/stdin", given=secret)


def _forget(id_: str) -> None:
    with suppress(Refusal):
        _nmcli("connection", "delete", "uuid", id_)


def _fall_back(around: Surroundings) -> Words:
    """First to where the tablet is waiting."""
    for way in filter(None, (around.on, around.hotspot)):
        with suppress(Refusal):
            _nmcli("connection", "up", "uuid", way.uuid)
            if way == around.hotspot:
                return say("The Pi has opened its hotspot.")
            return say("The Pi is back on its last network.")
    return say("The Pi is on no Wi-Fi.")
