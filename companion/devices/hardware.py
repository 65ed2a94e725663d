"""The dice, lamps and buttons of one table, joined to its game. None of them can stop it."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from companion.devices.dice.all_dice import Dice
from companion.devices.dice.questions import Questions
from companion.devices.dice.serial_ports import NamedPort, UsbPorts, named_ports, plugged_in
from companion.devices.dice.source import Host, Part, Question
from companion.devices.gpio.panel import Panel, Wiring
from companion.devices.gpio.settings import load_settings
from companion.devices.health import Health
from companion.engine.commands import Die
from companion.engine.errors import BadInput
from companion.engine.words import Words
from companion.table.table import Table

PIXELS = NamedPort("pixels")


class Hardware:
    def __init__(
        self,
        table: Table,
        ports: Sequence[NamedPort],
        wiring: Wiring | None = None,
        *,
        warn: Callable[[str], object] = lambda message: None,
        repaint: Callable[[], object] = lambda: None,
        usb_ports: UsbPorts = plugged_in,
        data: Path | None = None,
    ) -> None:
        """With no ports the dice are looked for. `warn` hears of trouble, and its end."""
        self._table = table
        self._wiring = wiring
        self._warn, self._repaint = warn, repaint
        self._troubled: set[Words] = set()
        self._running = ExitStack()
        self.questions = Questions(table)
        host = Host(
            take=table.throw,
            data=data,
            due=self._due,
            report=self._report,
            ask=self._ask,
            usb_ports=usb_ports,
        )
        self.dice = Dice(ports, host)

    @classmethod
    def real(
        cls,
        table: Table,
        data: Path,
        dice_ports: Sequence[str],
        warn: Callable[[str], object],
        repaint: Callable[[], object],
    ) -> Self:
        """For `serve`. With settings that can't be read, no pin is touched."""
        ports, wiring = named_ports(dice_ports), None
        if ports and PIXELS not in ports:  # Naming a port shuts out only the other ports.
            ports += (PIXELS,)
        with suppress(BadInput):
            wiring = Wiring(load_settings(data).gpio)
        return cls(table, ports, wiring, warn=warn, repaint=repaint, data=data)

    @classmethod
    def virtual(cls, table: Table, port: str, repaint: Callable[[], object] = lambda: None) -> Self:
        """For the demo: the virtual dice's port, and neither USB nor pins."""
        return cls(table, [NamedPort(port)], repaint=repaint, usb_ports=list)

    def __enter__(self) -> Self:
        with ExitStack() as starting:
            if self._wiring:
                starting.enter_context(self._wiring)
                starting.enter_context(Panel(self._table, self._wiring, self._report))
                self._report(self._wiring.health)
            starting.enter_context(self.dice)
            self._running = starting.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def parts(self) -> list[Part]:
        return self.dice.parts() + ([Part(self._wiring.health)] if self._wiring else [])

    def health(self) -> list[Health]:
        return [part.health for part in self.parts()]

    def _due(self) -> Die | None:
        status = self._table.snapshot().status
        return status.due if status else None

    def _ask(self, source: str, question: Question | None) -> None:
        self.questions.ask(source, question)
        self._repaint()

    def _report(self, health: Health) -> None:
        if health.condition == "trouble":
            self._troubled.add(health.part)
            self._warn(str(health))
        elif health.condition == "ok" and health.part in self._troubled:
            self._troubled.discard(health.part)
            self._warn(str(health))
        self._repaint()
