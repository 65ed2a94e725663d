"""The dice on USB: each Pico that answers as dice do, and each board that has been paired."""

import threading
from contextlib import suppress
from time import monotonic

from companion.devices.dice.port import DicePort, paired_ports
from companion.devices.dice.serial_ports import PICO, NamedPort
from companion.devices.dice.source import Host, Part, Source
from companion.engine.errors import BadInput
from companion.engine.words import say


class UsbSearch(Source):
    invitation = say("Look for dice on USB")

    def __init__(self, host: Host) -> None:
        self._host = host
        self._ports: dict[str, DicePort] = {}
        self._probed_at: dict[str, float] = {}
        self._stop = threading.Event()
        self._searcher = threading.Thread(target=self._search, name="dice search", daemon=True)

    def start(self) -> None:
        self._go_round()
        self._searcher.start()

    def stop(self) -> None:
        self._stop.set()
        self._searcher.join()
        for port in self._ports.values():
            port.stop()

    def parts(self) -> list[Part]:
        return [part for port in self._ports.values() for part in port.parts()]

    def _search(self) -> None:
        while not self._stop.wait(2 * self._host.retry_after):
            self._go_round()

    def _go_round(self) -> None:
        plugged = {usb.path: usb for usb in self._host.usb_ports()}
        paired = {}
        with suppress(BadInput):
            paired = paired_ports(self._host).all() if plugged else {}
        before = self._ports
        # Replaced whole, since pages read it meanwhile.
        self._ports = {
            path: before.get(path) or DicePort(NamedPort(path), self._host, named=False)
            for path in (*plugged, *(path for path, port in before.items() if port.running))
        }
        for path, usb in plugged.items():
            port = self._ports[path]
            # Opening a port restarts an Arduino, which may be running a printer.
            if usb.identity in paired or (usb.usb_id == PICO and self._worth_a_try(port)):
                self._probed_at[path] = monotonic()
                port.start()
        for path in before.keys() ^ self._ports.keys():
            health = (self._ports.get(path) or before[path]).health
            self._host.report(health)

    def _worth_a_try(self, port: DicePort) -> bool:
        if port.running:
            return False
        if port.health.condition != "absent" or not port.has_opened:
            return True
        # Somebody else's Pico, or one about to be flashed: leave it free most of the time.
        return monotonic() - self._probed_at.get(port.path, 0) > 6 * self._host.answer_within


KIND = UsbSearch
