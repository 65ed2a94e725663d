"""One game's entries as a tree, with the state after each, so that going back costs nothing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec.json import Decoder
from msgspec.structs import replace

from companion.engine.commands import Command, Event, Join, Joined, Throw
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import AnyGame, Games, Line, Setup
from companion.engine.names import quoted
from companion.engine.seats import Seat, tidy_names
from companion.storage.records import (
    HOST,
    Details,
    HeadMoved,
    Note,
    Record,
    Sender,
    StoredEntry,
    StoredGame,
)

MOST_ROUNDS = 5000
"""A state may list every round, so memory grows with their square: more could not be imported."""


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A command with what came of it. Entry 0 is the set-up, and has no command."""

    number: int
    parent: "Entry | None" = field(repr=False)
    sender: Sender
    command: Command | None
    events: tuple[Event, ...]
    state: Any
    line: Line
    last_throw: int
    """The number of the latest throw on the way here; 0 before the first."""
    first_number: int
    """The number that it was made with. An undo from under it enters it again, with a new one."""
    seated: tuple[str, ...]
    """The names under which the players sat down, latecomers included."""
    players: tuple[str, ...]
    """What they are called now."""

    @property
    def is_final(self) -> bool:
        """Whether it is the host's alone to undo."""
        return self.command is None or self.command.reveals or self.command.corrects

    def and_earlier(self) -> Iterator["Entry"]:
        """This entry, its parent, and so on back to the set-up."""
        entry: Entry | None = self
        while entry is not None:
            yield entry
            entry = entry.parent

    def stored(self) -> StoredEntry:
        assert self.parent is not None
        command, events = (
            msgspec.Raw(msgspec.json.encode(part)) for part in (self.command, self.events)
        )
        return StoredEntry(self.number, self.parent.number, self.sender, command, events)


@dataclass(frozen=True, slots=True, eq=False)
class Trace:
    """What an undo, a redo or a jump did."""

    number: int
    sender: Sender
    kind: Literal["undo", "redo", "jump"]
    entry: Entry
    """The oldest that went or came back; for a jump to another branch, where it led."""
    count: int
    seats: frozenset[Seat | None]
    """Whose entries they were."""
    place: tuple[int, int]
    """How many entries and notes there were afterwards."""
    earlier: "Trace | None" = field(repr=False)
    by: str
    """The sender's name, if a seat sent it."""

    def and_earlier(self) -> Iterator["Trace"]:
        trace: Trace | None = self
        while trace is not None:
            yield trace
            trace = trace.earlier


class History:
    """The game is told throughout under the names in `details`, as if it had begun with them."""

    def __init__(
        self, game_id: str, game: AnyGame, setup: Setup, details: Details | None = None
    ) -> None:
        self.id = game_id
        self.game = game
        self.details = details or Details()
        self._noted_under = Details()
        seated = setup.seating.players
        players = self.details.names(seated)
        self.setup = replace(setup, seating=replace(setup.seating, players=players))
        state, line = game.begin(self.setup), Line.say("The game begins.")
        self.head = Entry(0, None, HOST, None, (), state, line, 0, 0, seated, players)
        self.entries = [self.head]
        self.undone: list[Entry] = []
        """What redo would bring back, the next one last."""
        self.notes: tuple[tuple[int, str], ...] = ()
        """Each note, with how many entries there were when it was made."""
        self.newest_throw = 0
        self.trace: Trace | None = None
        self.taken_out: tuple[Entry, ...] = ()
        """Undone entries that can be entered again although others have played on, oldest first."""
        self._again: list[Entry] = []
        """What lay over a seat's undone entry, and is about to be entered again."""

    def decided(self, sender: Sender, command: Command) -> Entry:
        """The next entry as the rules give it, or their refusal."""
        if isinstance(command, Join):
            command = replace(command, name=tidy_names([*self.head.players, command.name])[-1])
        entry = self.next_entry(sender, command, self.game.decide(self.head.state, command))
        recap = self.game.recap
        if recap.round(entry.state) > max(MOST_ROUNDS, recap.round(self.head.state)):
            raise Refusal.say(
                "A game has at most %(rounds)s. End this one.", rounds=recap.rounds(MOST_ROUNDS)
            )
        return entry

    def next_entry(self, sender: Sender, command: Command, events: tuple[Event, ...]) -> Entry:
        """The entry that would follow the head. Nothing changes until it is added."""
        number, before = len(self.entries), self.head
        again = self._again and self._again[-1].command == command
        seated, players, told = before.seated, before.players, events
        for place, event in enumerate(events):
            if isinstance(event, Joined):
                seated += (event.name,)
                players = self.details.names(seated)
                told = (*told[:place], Joined(players[-1]), *told[place + 1 :])
        return Entry(
            number,
            before,
            sender,
            command,
            events,
            self.game.after(before.state, told),
            self.game.narrate(before.state, command, told),
            number if isinstance(command, Throw) else before.last_throw,
            self._again[-1].first_number if again else number,
            seated,
            players,
        )

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.head = entry
        self.undone = []
        self.newest_throw = max(self.newest_throw, entry.last_throw)
        if entry.first_number != entry.number:
            self._again.pop()
            return
        self._again = []
        own = [each for each in self.taken_out if each.sender == entry.sender]
        spent = own[-1:] if own and own[-1].command == entry.command else own
        self._forget(self.taken_out if entry.is_final else spent)

    def move(self, number: int, sender: Sender) -> None:
        """Go on from another entry. Redo retraces the steps back that this takes."""
        target, gone, back = self.entries[number], list[Entry](), list[Entry]()
        while self.undone and self.head.number < number:
            self.head = self.undone.pop()
            back.append(self.head)
        while self.head.parent is not None and self.head.number > number:
            gone.append(self.head)
            self.head = self.head.parent
        self.undone += gone
        self._again = []
        if self.head is not target:
            self.head, self.undone, self.taken_out = target, [], ()
            self._leave_trace(sender, "jump", [target, *gone])
        elif back:
            self._forget(back)
            self._leave_trace(sender, "redo", back)
        elif gone:
            *over, oldest = gone
            if sender.via == "seat":
                self._again, gone = over, [oldest]
            alone = sender.via == "seat" or self.setup.seating.bots
            self.taken_out = (*self.taken_out, oldest) if alone and not oldest.is_final else ()
            self._leave_trace(sender, "undo", gone[::-1])

    def _forget(self, entries: Sequence[Entry]) -> None:
        self.taken_out = tuple(each for each in self.taken_out if each not in entries)

    def _leave_trace(
        self, sender: Sender, kind: Literal["undo", "redo", "jump"], entries: list[Entry]
    ) -> None:
        if sender.via == "camera":
            return  # It only puts one reading of its own in the place of another.
        seats = frozenset(
            seat
            for entry in entries
            for seat in (
                entry.sender.seat,
                getattr(entry.command, "seat", None),
                *entry.line.known_to,
            )
        )
        place = len(self.entries) + len(self._again), len(self.notes)
        number = self.trace.number + 1 if self.trace else 1
        by = dict(enumerate(entries[0].players)).get(sender.seat or 0, "")
        self.trace = Trace(
            number, sender, kind, entries[0], len(entries), seats, place, self.trace, by
        )

    def note(self, text: str) -> None:
        self.notes += ((len(self.entries), text),)

    def replay(self, record: Record) -> None:
        match record:
            case StoredEntry():
                if (record.number, record.parent) != (len(self.entries), self.head.number):
                    raise ValueError(f"entry {record.number} is out of order")
                commands, events = _decoders(self.game.command_type, self.game.event_type)
                command = commands.decode(record.command)
                self.add(self.next_entry(record.sender, command, events.decode(record.events)))
            case HeadMoved():
                self.move(record.head, record.sender)
            case Note():
                self.note(record.text)
            case Details():
                self._rename_in_notes(record)

    def _rename_in_notes(self, details: Details) -> None:
        """Notes are stored as sentences. One about a seat begins with "Ana's"."""
        before, self._noted_under = self._noted_under, details
        for player in details.players:
            old, new = f"{before.player(player.seat, player.seated).name}'s ", f"{player.name}'s "
            self.notes = tuple(
                (count, new + text.removeprefix(old) if text.startswith(old) else text)
                for count, text in self.notes
            )


@cache
def _decoders(command_type: Any, event_type: Any) -> tuple[Decoder[Any], Decoder[Any]]:
    """Making a decoder for a union takes far longer than using it."""
    return Decoder(command_type), Decoder(tuple[event_type, ...])


def stored_setup(games: Games, stored: StoredGame) -> tuple[AnyGame, Setup]:
    game = games[stored.game]
    return game, msgspec.json.decode(stored.setup, type=game.setup_type)


def replayed(games: Games, stored: StoredGame, records: Iterable[Record]) -> History:
    if stored.game not in games:
        raise BadInput(
            f"Game {stored.id} needs the plug-in for {quoted(stored.game)}, which isn't installed. "
            "It is left as it is."
        )
    try:
        records = list(records)
        details = next((each for each in reversed(records) if isinstance(each, Details)), None)
        history = History(stored.id, *stored_setup(games, stored), details)
        for record in records:
            history.replay(record)
    except Exception as error:
        # Damage can surface as any error inside a game's `evolve`, and must cost one game only.
        raise BadInput.say(
            "Game %(id)s can't be replayed (%(why)s). It is left as it is.",
            id=stored.id,
            why=f"{type(error).__name__}: {error}",
        ) from error
    return history
