"""The table at one moment: immutable, so that pages and devices read it outside the lock."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from heapq import merge
from itertools import islice, takewhile
from typing import Any

from companion.engine.commands import Throw
from companion.engine.errors import Refusal
from companion.engine.game import AnyGame, Setup, Status
from companion.engine.options import Option
from companion.engine.seats import Seat, Viewer
from companion.engine.words import Words, say, say_count, stored
from companion.storage.records import Details, Sender
from companion.table.history import Entry, History, Trace
from companion.table.private_lists import Cards, still_hidden


@dataclass(frozen=True)
class Thrown:
    """The latest throw from any source. `ignored` says why it didn't count, if it didn't."""

    throw: Throw
    ignored: Words = ""
    fits: Status | None = None
    """Of one that came together with the last: while this is the status, a tap can count it."""


@dataclass(frozen=True)
class LogLine:
    text: Words
    entry: int | None = None
    """None for a note or a trace."""
    correction: bool = False
    via: str = ""
    trace: bool = False


@dataclass(frozen=True)
class LiveGame:
    id: str
    game: AnyGame
    setup: Setup
    head: Entry
    next_redo: Entry | None
    redo_to: int
    """Where redoing that leads: past the bots' moves that followed it."""
    taken_out: tuple[Entry, ...]
    trace: Trace | None
    entries: int
    """How many are stored, undone ones included."""
    status: Status
    reopened: Entry | None
    """While a later throw stands undone, the entry that play went on from."""
    notes: tuple[tuple[int, str], ...]
    details: Details
    lists: Mapping[Seat, Cards] = field(default_factory=dict)

    @classmethod
    def of(cls, history: History, lists: Mapping[Seat, Cards] | None = None) -> "LiveGame":
        head, bots = history.head, history.setup.seating.bots
        redone = history.undone[-1:]
        redone += takewhile(
            lambda e: e.sender.seat in bots, islice(reversed(history.undone), 1, None)
        )
        older = (e for e in head.and_earlier() if e.first_number < history.newest_throw)
        return cls(
            history.id,
            history.game,
            history.setup,
            head,
            redone[0] if redone else None,
            redone[-1].number if redone else head.number,
            history.taken_out,
            history.trace,
            len(history.entries) - 1,
            history.game.status(head.state),
            next(older) if head.last_throw < history.newest_throw else None,
            history.notes,
            history.details,
            lists or {},
        )

    @property
    def state(self) -> Any:
        return self.head.state

    @property
    def players(self) -> tuple[str, ...]:
        return self.head.players

    @property
    def colours(self) -> tuple[str, ...]:
        return self.details.colours(self.head.seated, self.setup.seating.colours)

    @property
    def looking_back(self) -> bool:
        return self.reopened is not None

    def check_stands_at(self, head: Entry | None) -> None:
        if head is not None and head is not self.head:
            raise Refusal.say("The game has moved on since then.")

    def view(self, seat: Seat | None) -> Any:
        viewer = Viewer(seat, self.looking_back, self.reopened and self.reopened.state)
        return self.game.view(self.state_for(seat), viewer)

    def options(self, seat: Seat) -> list[Option]:
        """All that a seat may do, its private list included."""
        rules = self.game.list_rules
        listing = rules.options(self.state_for(seat), seat) if rules else ()
        return [*self.game.options(self.state, seat), *listing]

    def state_for(self, seat: Seat | None) -> Any:
        """With this seat's private list in it."""
        rules = self.game.list_rules
        if rules is None or seat is None or seat not in self.lists:
            return self.state
        return rules.with_list(self.state, seat, still_hidden(rules, self.lists[seat], self.head))

    def line(self, entry: Entry, seat: Seat | None) -> LogLine:
        return LogLine(
            entry.line.told_to(Viewer(seat), over=self.status.over),
            entry.number,
            entry.command is not None and entry.command.corrects,
            entry.sender.via,
        )

    def latest(self, seat: Seat | None) -> LogLine:
        """What last happened to the game."""
        if self.trace and self.trace.place[0] > self.entries:
            return self.traced(self.trace, seat)
        return self.line(self.head, seat)

    def traces(self) -> Iterator[Trace]:
        return self.trace.and_earlier() if self.trace else iter(())

    def traced(self, trace: Trace, seat: Seat | None) -> LogLine:
        sender, line = trace.sender, self.line(trace.entry, seat).text
        who: Words = say("The host") if sender.seat is None else trace.by
        if trace.kind == "jump":
            text = say("%(who)s went back to: %(line)s", who=who, line=line)
        elif trace.kind == "undo":
            text = say_count(
                "%(who)s took back: %(line)s",
                "%(who)s took back %(count)s entries, beginning with: %(line)s",
                trace.count,
                who=who,
                line=line,
            )
        else:
            text = say_count(
                "%(who)s brought back: %(line)s",
                "%(who)s brought back %(count)s entries, beginning with: %(line)s",
                trace.count,
                who=who,
                line=line,
            )
        return LogLine(text, trace=True)

    def log(self, seat: Seat | None) -> Iterator[LogLine]:
        """Newest first, as this seat may read it."""
        notes = [((count, n), LogLine(stored(text))) for n, (count, text) in enumerate(self.notes)]
        traces = ((trace.place, self.traced(trace, seat)) for trace in self.traces())
        entries = (((e.number + 1, -1), self.line(e, seat)) for e in self.head.and_earlier())
        placed = merge(reversed(notes), traces, entries, key=lambda pair: pair[0], reverse=True)
        return (line for _, line in placed)


@dataclass(frozen=True)
class Snapshot:
    revision: int
    live: LiveGame | None
    thrown: Thrown | None = None
    sender: Sender | None = None
    """Whose entry, throw or move of the head made this revision."""
    rewinds: int = 0
    """How often the head has been put elsewhere: by an undo, a redo, a jump or another game."""

    def follows(self, before: "Snapshot") -> bool:
        """Whether play went straight on from the snapshot before: no rewind, no correction."""
        if self.rewinds != before.rewinds:
            return False
        if not (self.live and before.live) or self.live.head is before.live.head:
            return True
        return not (self.live.head.command and self.live.head.command.corrects)

    @property
    def status(self) -> Status | None:
        return self.live.status if self.live else None
