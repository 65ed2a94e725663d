"""The table at one moment: immutable, so that pages and devices read it outside the lock."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from heapq import merge
from typing import Any

from companion.engine.commands import Throw
from companion.engine.errors import Refusal
from companion.engine.game import AnyGame, Setup, Status
from companion.engine.options import Option
from companion.engine.seats import Seat, Viewer
from companion.engine.words import Words, say
from companion.storage.records import Sender
from companion.table.history import Entry, History
from companion.table.private_lists import Cards, still_hidden


@dataclass(frozen=True)
class Thrown:
    """The latest throw from any source. `ignored` says why it didn't count, if it didn't."""

    throw: Throw
    ignored: Words = ""


@dataclass(frozen=True)
class LogLine:
    text: Words
    entry: int | None = None
    """None for a note."""
    correction: bool = False
    via: str = ""


@dataclass(frozen=True)
class LiveGame:
    id: str
    game: AnyGame
    setup: Setup
    head: Entry
    next_redo: Entry | None
    entries: int
    """How many are stored, undone ones included."""
    status: Status
    looking_back: bool
    notes: tuple[tuple[int, str], ...]
    lists: Mapping[Seat, Cards] = field(default_factory=dict)

    @classmethod
    def of(cls, history: History, lists: Mapping[Seat, Cards] | None = None) -> "LiveGame":
        head = history.head
        return cls(
            history.id,
            history.game,
            history.setup,
            head,
            history.undone[-1] if history.undone else None,
            len(history.entries) - 1,
            history.game.status(head.state),
            head.last_throw < history.newest_throw,
            history.notes,
            lists or {},
        )

    @property
    def state(self) -> Any:
        return self.head.state

    @property
    def players(self) -> tuple[str, ...]:
        return self.setup.seating.players

    def check_stands_at(self, head: Entry | None) -> None:
        if head is not None and head is not self.head:
            raise Refusal(say("The game has moved on since then."))

    def view(self, seat: Seat | None) -> Any:
        return self.game.view(self.state_for(seat), Viewer(seat, self.looking_back))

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

    def log(self, seat: Seat | None) -> Iterator[LogLine]:
        """Newest first, as this seat may read it."""
        entries = ((entry.number + 1, self.line(entry, seat)) for entry in self.head.and_earlier())
        notes = ((count, LogLine(text)) for count, text in reversed(self.notes))
        return (line for _, line in merge(notes, entries, key=lambda pair: -pair[0]))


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
