"""What a game adds to `simulate`, beyond who wins and how long it takes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from companion.engine.commands import Event
from companion.virtual.balance.findings import Findings
from companion.virtual.play import Played
from companion.virtual.results import Result


class Temperament(Protocol):
    """A kind of purposeful bot."""

    @property
    def name(self) -> str: ...


@dataclass(frozen=True, kw_only=True)
class Study:
    findings: type[Findings] = Findings
    names: Mapping[str, object] = field(default_factory=dict)
    """For its template "balance.html", which extends the report."""
    mix: tuple[Temperament, ...] = ()
    """Set if its people take `temperaments`, a kind of bot for each seat."""
    noted: tuple[type[Event], ...] = ()
    extend: Callable[[Result, Any, Sequence[Played]], Result] = lambda result, people, noted: result
    """Adds its own figures, from the people and the steps that had a `noted` event."""
    sheet: Callable[[Any, Any], str] | None = None
    """The score sheet of a finished game, from the people and the state."""
