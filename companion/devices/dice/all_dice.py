"""All the dice of a table: those on the named ports or, with none named, those that we find."""

import threading
from collections.abc import Sequence
from time import monotonic
from typing import Self

from companion.devices.dice.port import DicePort, Host
from companion.devices.dice.serial_ports import PICO, NamedPort
from companion.devices.health import Health
from companion.engine.words import say

NO_DICE = Health(
    say("Dice"),
    "absent",
    say("No electronic dice are plugged in."),
    say("Plug them in at any time, or throw on the screen."),
)


class Dice:
    def __init__(self, named: Sequence[NamedPort], host: Host) -> None:
        self._host = host
        self._searching = not named
        self._ports = {port.path: DicePort(port, host) for port in named}
        self._probed_at: dict[str, float] = {}
        self._stop = threading.Event()
        self._searcher = threading.Thread(target=self._search, name="dice search", daemon=True)

    def __enter__(self) -> Self:
        for port in self.ports:
            port.start()
        if self._searching:
            self._look()
            self._searcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        if self._searching:
            self._searcher.join()
        for port in self.ports:
            port.stop()

    @property
    def ports(self) -> list[DicePort]:
        return list(self._ports.values())

    def health(self) -> list[Health]:
        return [port.health for port in self.ports] or [NO_DICE]

    def _search(self) -> None:
        while not self._stop.wait(2 * self._host.retry_after):
            self._look()

    def _look(self) -> None:
        picos = [usb.path for usb in self._host.usb_ports() if usb.usb_id == PICO]
        # Replaced whole, since pages read it meanwhile.
        ports = {path: port for path, port in self._ports.items() if port.running or path in picos}
        lost = len(ports) < len(self._ports)
        for path in picos:
            if path not in ports or self._worth_another_try(ports[path]):
                self._probed_at[path] = monotonic()
                probe = DicePort(NamedPort(path), self._host, named=False)
                if path in ports:
                    probe.health = ports[path].health  # The same trouble is no news.
                ports[path] = probe
                probe.start()
        self._ports = ports
        if lost:
            self._host.report(self.health()[0])

    def _worth_another_try(self, port: DicePort) -> bool:
        if port.running:
            return False
        if port.health.condition != "absent":
            return True
        # Somebody else's Pico, or one about to be flashed: leave it free most of the time.
        return monotonic() - self._probed_at[port.path] > 6 * self._host.answer_within
