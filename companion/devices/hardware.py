"""The dice, lamps and buttons of one table, joined to its game. None of them can stop it."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from companion.devices.dice.all_dice import Dice
from companion.devices.dice.questions import Questions
from companion.devices.dice.serial_ports import NamedPort, UsbPorts, named_ports, plugged_in
from companion.devices.dice.source import Host, Part, Question
from companion.devices.gpio.panel import PART, Panel, Wiring
from companion.devices.gpio.settings import Pins, load_settings
from companion.devices.health import Health
from companion.engine.commands import Die
from companion.engine.errors import BadInput
from companion.engine.words import Words, say
from companion.table.table import Table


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
        self._wiring, self._data = wiring, data
        self._panel: Panel | None = None
        self._wired = ExitStack()
        self._rewiring = threading.Lock()
        self._warn, self._repaint = warn, repaint
        self._troubled: set[Words] = set()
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
        """For `serve`, which calls `rewire` for the pins."""
        return cls(table, named_ports(dice_ports), warn=warn, repaint=repaint, data=data)

    @classmethod
    def virtual(cls, table: Table, port: str, repaint: Callable[[], object] = lambda: None) -> Self:
        """For the demo: the virtual dice's port, and neither USB nor pins."""
        return cls(table, [NamedPort(port)], repaint=repaint, usb_ports=list)

    def __enter__(self) -> Self:
        self._wire(self._wiring)
        self.dice.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self.dice.__exit__()
        with self._rewiring:
            self._wire(None)

    @property
    def pins(self) -> Pins:
        return self._wiring.pins if self._wiring else Pins()

    def rewire(self) -> None:
        """As the settings say. With settings that can't be read, no pin is touched."""
        assert self._data
        with self._rewiring:
            try:
                wiring = Wiring(load_settings(self._data).gpio)
            except BadInput as error:
                cure = say("They are off until the pins are saved anew in Settings.")
                off = Health(PART, "trouble", error.reason, cure)
                wiring = Wiring(Pins(enabled=False), off=off)
            old = self._wiring
            if not (old and old.health.condition == "ok" and old.pins == wiring.pins):
                self._wire(wiring)

    def try_lamps(self) -> Health:
        with self._rewiring:
            assert self._panel
            return self._panel.try_out()

    def _wire(self, wiring: Wiring | None) -> None:
        self._wired.close()
        self._wiring = wiring
        if wiring:
            self._wired.enter_context(wiring)
            self._panel = self._wired.enter_context(Panel(self._table, wiring, self._report))
            self._report(wiring.health)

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
