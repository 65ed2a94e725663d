"""What any dice are to the table, and the table to them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol
from zlib import crc32

from companion.devices.dice.line import PING_EVERY, Serial
from companion.devices.dice.serial_ports import UsbPorts, plugged_in
from companion.devices.health import Health
from companion.engine.commands import Die, Throw
from companion.engine.words import Words


class ThrowTaker(Protocol):
    def __call__(
        self, throw: Throw, *, source: str, serial: Serial | None, heard_at: float
    ) -> object:
        """Store a throw or turn it down, once however often it comes. Raise if neither is done."""


@dataclass(frozen=True)
class Question:
    """A throw may have been lost. Only a person can say."""

    die: Die
    text: Words
    shows: Throw | None = None
    lasting: bool = False
    """The die is still out of touch, so the question comes again with each of its turns."""


@dataclass(frozen=True, kw_only=True)
class Host:
    """What dice need of the program that reads them."""

    take: ThrowTaker
    data: Path | None = None
    """The folder where pairings are kept."""
    due: Callable[[], Die | None] = lambda: None
    report: Callable[[Health], object] = lambda health: None
    """Called when the health of a part changes."""
    ask: Callable[[str, Question | None], object] = lambda source, question: None
    """Replaces or withdraws that source's question."""
    usb_ports: UsbPorts = plugged_in
    retry_after: float = 0.5
    answer_within: float = 2.5 * PING_EVERY


@dataclass(frozen=True)
class Offer:
    """A button on the Devices page."""

    label: Words
    do: Callable[[], object]


@dataclass(frozen=True)
class Part:
    """A row on the Devices page and in `doctor`."""

    health: Health
    offers: tuple[Offer, ...] = ()
    skipped: int = 0
    """Damaged, unknown and impossible lines."""
    settled: bool = True
    """False while the dice haven't yet had their time to answer."""

    def key(self, offer: Offer) -> int:
        """It changes with the state, so that a second tap or a stale page does nothing."""
        return crc32(f"{self.health.part}\n{self.health.state}\n{offer.label}".encode())


class Source(ABC):
    """Where throws come from: a port, or all the dice of one kind. It has its own threads."""

    invitation: ClassVar[Words]
    """A kind's button on the Devices page, which starts it if need be and calls `look`."""

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def stop(self) -> None: ...

    @abstractmethod
    def parts(self) -> list[Part]: ...

    def look(self) -> None:  # noqa: B027
        """Look for new dice, unless that goes on all the time."""

    def fault(self) -> Health | None:
        """Why somebody who named it will wait for a throw in vain."""
        return None
