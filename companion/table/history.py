"""One game's entries as a tree, with the state after each, so that going back costs nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import msgspec
from msgspec.json import Decoder

from companion.engine.commands import Command, Event, Throw
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import AnyGame, Games, Line, Setup
from companion.engine.names import quoted
from companion.engine.words import say
from companion.storage.records import HOST, HeadMoved, Note, Record, Sender, StoredEntry, StoredGame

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


class History:
    def __init__(self, game_id: str, game: AnyGame, setup: Setup) -> None:
        self.id = game_id
        self.game = game
        self.setup = setup
        self.head = Entry(
            0, None, HOST, None, (), game.begin(setup), Line(say("The game begins.")), 0
        )
        self.entries = [self.head]
        self.undone: list[Entry] = []
        """What redo would bring back, the next one last."""
        self.notes: tuple[tuple[int, str], ...] = ()
        """Each note, with how many entries there were when it was made."""
        self.newest_throw = 0

    def decided(self, sender: Sender, command: Command) -> Entry:
        """The next entry as the rules give it, or their refusal."""
        entry = self.next_entry(sender, command, self.game.decide(self.head.state, command))
        recap = self.game.recap
        if recap.round(entry.state) > max(MOST_ROUNDS, recap.round(self.head.state)):
            raise Refusal(
                say(
                    "A game has at most %(most)s %(round)ss. End this one.",
                    most=f"{MOST_ROUNDS:,}",
                    round=recap.round_name,
                )
            )
        return entry

    def next_entry(self, sender: Sender, command: Command, events: tuple[Event, ...]) -> Entry:
        """The entry that would follow the head. Nothing changes until it is added."""
        number, before = len(self.entries), self.head
        return Entry(
            number,
            before,
            sender,
            command,
            events,
            self.game.after(before.state, events),
            self.game.narrate(before.state, command, events),
            number if isinstance(command, Throw) else before.last_throw,
        )

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.head = entry
        self.undone = []
        self.newest_throw = max(self.newest_throw, entry.last_throw)

    def move(self, number: int) -> None:
        """Go on from another entry. Redo retraces the steps back that this takes."""
        target = self.entries[number]
        while self.undone and self.head.number < number:
            self.head = self.undone.pop()
        while self.head.parent is not None and self.head.number > number:
            self.undone.append(self.head)
            self.head = self.head.parent
        if self.head is not target:
            self.head, self.undone = target, []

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
                self.move(record.head)
            case Note():
                self.note(record.text)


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
        history = History(stored.id, *stored_setup(games, stored))
        for record in records:
            history.replay(record)
    except Exception as error:
        # Damage can surface as any error inside a game's `evolve`, and must cost one game only.
        raise BadInput(
            say(
                "Game %(id)s can't be replayed (%(why)s). It is left as it is.",
                id=stored.id,
                why=f"{type(error).__name__}: {error}",
            )
        ) from error
    return history
