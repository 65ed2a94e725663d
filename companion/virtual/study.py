"""What a game adds to `simulate`, beyond who wins and how long it takes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from companion.virtual.balance.findings import Findings
from companion.virtual.balance.measures import Measure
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
    """Set if its people take and keep `temperaments`, a kind of bot for each seat."""
    extend: Callable[[Result, Sequence[Any]], Result] = lambda result, states: result
    """Adds its own figures, from every state in turn, at any level."""
    measures: tuple[Measure, ...] = ()
    """What editions are compared by, and bots with people."""
    pace: float | None = None
    """The minutes that a round is assumed to take, until stored games tell."""
    sheet: Callable[[Any, Any], str] | None = None
    """The score sheet of a finished game, from the people and the state."""
