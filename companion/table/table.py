"""The one writer: it takes commands one at a time, stores each, and only then tells anyone."""

import math
import secrets
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial, reduce
from time import monotonic

import msgspec

from companion.engine.commands import Command, Join, Leave, Throw
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import AnyGame, Setup
from companion.engine.private_lists import ListCommand
from companion.engine.words import say
from companion.storage.journal import Journal, NotStored, Serial, now
from companion.storage.private_lists import list_path, write_list
from companion.storage.records import (
    DICE,
    HOST,
    Details,
    HeadMoved,
    Note,
    Record,
    Sender,
    StoredGame,
)
from companion.table.history import Entry, History, replayed
from companion.table.private_lists import Cards, changed, opened_lists
from companion.table.revealing import ask_first, notes_for
from companion.table.rights import check_may_send
from companion.table.snapshot import LiveGame, Snapshot, Thrown
from companion.table.stale import check_still_meant
from companion.table.undo import Rewind, plan_jump, plan_redo, plan_undo


class Table:
    """Every method that changes the game raises a `Refusal`, or has stored the change.

    A `receipt` names a request: a second one with that name does nothing, also after a restart.
    With `ask`, a change that a person should agree to first raises `Unconfirmed` instead.
    With `seen`, the entry that the sender's page stood at, one that has changed its meaning since
    raises `Stale`. So does an undo or a redo of another `entry` than the one that it names.
    """

    def __init__(self, journal: Journal, *, virtual: bool = False) -> None:
        self.journal = journal
        self.virtual = virtual
        self._history: History | None = None
        self._lists: dict[int, Cards] = {}
        self._snapshot = Snapshot(0, None)
        self._throw_told_at = -math.inf
        self._writing = threading.Lock()
        self._queues: list[Callable[[Snapshot], object]] = []

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def subscribe(self, put: Callable[[Snapshot], object]) -> Callable[[], None]:
        """Have this snapshot and each later one put in a queue. Returns the way to stop.

        `put` runs while the sender waits, so it does nothing else: see `Listener`.
        """

        def unsubscribe() -> None:
            with self._writing:
                self._queues.remove(put)

        with self._writing:
            self._queues.append(put)
            put(self._snapshot)
        return unsubscribe

    def start(self, game: AnyGame, setup: Setup, receipt: str | None = None) -> str | None:
        """Put a new game on the table, and give its id. The one before it stays stored."""
        with self._writing:
            if self.journal.has_receipt(receipt):
                return None
            history = History(secrets.token_hex(4), game, setup)
            text = msgspec.json.encode(setup).decode()
            with self.journal.transaction():
                self.journal.add_game(StoredGame(history.id, game.id, text, now(), self.virtual))
                self.journal.add_receipt(receipt)
            self._open(history)
            return history.id

    def resume(self, game_id: str) -> None:
        with self._writing:
            history = self._replayed(game_id)
            if history.details.binned:
                raise Refusal.say("That game is in the bin. Restore it first.")
            if game_id != self.journal.last_opened():
                with self.journal.transaction():
                    self.journal.mark_opened(game_id)
            self._open(history)

    def submit(
        self,
        command: Command,
        sender: Sender = HOST,
        receipt: str | None = None,
        *,
        head: Entry | None = None,
        seen: int | None = None,
        ask: bool = False,
    ) -> Entry | None:
        """Enter a command; None for a repeat. With `head`, only if the game still stands there."""
        with self._writing:
            if self.journal.has_receipt(receipt):
                return None
            history, live = self._playing()
            live.check_stands_at(head)
            check_may_send(live, sender, command)
            if self.virtual and isinstance(command, Join | Leave):
                raise Refusal.say("At the virtual table the players are fixed. Start a new game.")
            if isinstance(command, ListCommand):
                self._change_list(live, command, receipt)
                return live.head
            check_still_meant(live, self._entry(seen), sender, command)
            entry = history.decided(sender, command)
            if ask:
                ask_first(live, live.game.status(entry.state), command)
            self._enter(entry, receipt)
            return entry

    def throw(
        self,
        throw: Throw,
        source: str,
        serial: Serial | None = None,
        sender: Sender = DICE,
        receipt: str | None = None,
        seen: int | None = None,
        heard_at: float | None = None,
    ) -> Thrown | None:
        """Submit a throw that has happened, due or not; None for a repeat.

        So it isn't refused but shown as ignored, and either way counts in its source's fairness.
        One that was `heard_at` a time before anybody was told of the last throw can't have
        followed it in turn: it is a bounce, or a second person's.
        """
        with self._writing:
            if self.journal.has_throw(serial) or self.journal.has_receipt(receipt):
                return None
            if seen is not None:
                check_still_meant(self._playing()[1], self._entry(seen), sender, throw)
            if sender.via == "seat":
                check_may_send(self._playing()[1], sender, throw)
            tally = partial(self.journal.add_throw, throw, source, serial, virtual=self.virtual)
            fits = None
            try:
                entry = self._thrown_entry(throw, sender)
                if heard_at is not None and heard_at < self._throw_told_at:
                    fits = self._snapshot.status
                    raise Refusal.say("It came together with the throw before.")
            except Refusal as refusal:
                with self.journal.transaction():
                    tally(counted=False)
                    self.journal.add_receipt(receipt)
                self._publish(sender, Thrown(throw, refusal.reason, fits))
            else:
                self._enter(entry, receipt, partial(tally, counted=True))
            return self._snapshot.thrown

    def undo(
        self,
        sender: Sender = HOST,
        receipt: str | None = None,
        *,
        entry: int | None = None,
        seen: int | None = None,
        ask: bool = False,
    ) -> bool:
        """False for a repeat, as with a redo or a jump."""
        return self._rewind(
            lambda live: plan_undo(live, sender, self._entry(seen), entry), sender, receipt, ask
        )

    def redo(
        self,
        sender: Sender = HOST,
        receipt: str | None = None,
        *,
        entry: int | None = None,
        ask: bool = False,
    ) -> bool:
        return self._rewind(lambda live: plan_redo(live, sender, entry), sender, receipt, ask)

    def jump(
        self,
        entry: int,
        sender: Sender = HOST,
        receipt: str | None = None,
        *,
        head: Entry | None = None,
        seen: int | None = None,
        ask: bool = False,
    ) -> bool:
        return self._rewind(
            lambda live: plan_jump(live, sender, self._entry(seen), entry, head),
            sender,
            receipt,
            ask,
        )

    def note(self, text: str, game_id: str | None = None) -> None:
        """Add a public line to the log of that game, live or stored, or else of the live one."""
        with self._writing:
            game_id = game_id or self._playing()[0].id
            with self.journal.transaction():
                self.journal.add_record(game_id, Note(text))
            if self._history and self._history.id == game_id:
                self._history.note(text)
                self._publish()

    def amend(
        self, changes: Mapping[str, Callable[[Details], Details]], receipt: str | None = None
    ) -> bool:
        """Change the details of these games, live or stored: of all, or of none."""
        with self._writing:
            if self.journal.has_receipt(receipt):
                return False
            with self.journal.transaction():
                for game_id, change in changes.items():
                    self._stored(game_id)
                    before = self.journal.details(game_id)
                    if (after := change(before)) != before:
                        self.journal.set_details(game_id, after)
                self.journal.add_receipt(receipt)
            if self._history and self._history.id in changes:
                self._follow_details(self._history)
            return True

    def _follow_details(self, history: History) -> None:
        details = self.journal.details(history.id)
        if details.binned:
            self._history, self._lists = None, {}
            self._publish(rewound=True)
        elif details.players != history.details.players:
            self._open(self._replayed(history.id))
        elif details != history.details:
            history.details = details
            self._publish()

    def _stored(self, game_id: str) -> StoredGame:
        if (stored := self.journal.game(game_id)) is None:
            raise Refusal.say("No game %(id)s is stored here.", id=game_id)
        return stored

    def _replayed(self, game_id: str) -> History:
        stored = self._stored(game_id)
        return replayed(self.journal.installed, stored, self.journal.records(game_id))

    def face_counts(self) -> dict[str, Counter[Throw]]:
        """How often each source has thrown each face."""
        return self.journal.face_counts(virtual=self.virtual)

    def _entry(self, number: int | None) -> Entry | None:
        entries = self._playing()[0].entries
        if number is not None and not 0 <= number < len(entries):
            raise Refusal.say("The log has no line %(number)s.", number=number)
        return None if number is None else entries[number]

    def _thrown_entry(self, throw: Throw, sender: Sender) -> Entry:
        history, live = self._playing()
        due = live.status.due
        if due is None:
            raise Refusal(live.status.why_no_die)
        if due != throw.die:
            raise Refusal.say("The %(die)s is due.", die=due)
        return history.decided(sender, throw)

    def _change_list(self, live: LiveGame, command: ListCommand, receipt: str | None) -> None:
        rules, seat, state = live.game.list_rules, command.seat, live.state_for(command.seat)
        assert rules
        after = rules.listed(live.game.play(state, command), seat)
        cards = changed(self._lists[seat], rules.listed(state, seat), after, live.head)
        with self.journal.transaction():
            self.journal.add_receipt(receipt)
            try:
                write_list(list_path(self.journal.path.parent, live.id, seat), cards)
            except BadInput as error:
                reason = say("The list is as it was. %(why)s", why=error.reason)
                raise NotStored(reason) from error
        self._lists = self._lists | {seat: cards}
        self._publish()

    def _enter(
        self, entry: Entry, receipt: str | None, store_too: Callable[[], None] = lambda: None
    ) -> None:
        """The one door: every new entry, whoever sent it, is stored and then published here."""
        history, live = self._playing()
        notes = notes_for(live, live.game.status(entry.state))
        with self.journal.transaction():
            self.journal.add_record(history.id, entry.stored())
            for note in notes:
                self.journal.add_record(history.id, note)
            self.journal.add_receipt(receipt)
            store_too()
        history.add(entry)
        for note in notes:
            history.replay(note)
        command = entry.command
        if isinstance(command, Throw):
            self._throw_told_at = monotonic()
        self._publish(entry.sender, Thrown(command) if isinstance(command, Throw) else None)

    def _rewind(
        self, plan: Callable[[LiveGame], Rewind], sender: Sender, receipt: str | None, ask: bool
    ) -> bool:
        with self._writing:
            if self.journal.has_receipt(receipt):
                return False
            history, live = self._playing()
            head, again = plan(live)
            events = (entry.events for entry in again)
            then = live.game.status(reduce(live.game.after, events, history.entries[head].state))
            if ask:
                ask_first(live, then)
            records: list[Record] = [HeadMoved(head, sender)]
            for number, entry in enumerate(again, live.entries + 1):
                records.append(msgspec.structs.replace(entry.stored(), number=number, parent=head))
                head = number
            records += notes_for(live, then)
            with self.journal.transaction():
                for record in records:
                    self.journal.add_record(history.id, record)
                self.journal.add_receipt(receipt)
            for record in records:
                history.replay(record)
            self._publish(sender, rewound=True)
            return True

    def _playing(self) -> tuple[History, LiveGame]:
        if self._history is None or self._snapshot.live is None:
            raise Refusal.say("No game is on the table.")
        return self._history, self._snapshot.live

    def _open(self, history: History) -> None:
        self._history, self._lists = history, opened_lists(self.journal.path.parent, history)
        self._publish(rewound=True)

    def _publish(
        self, sender: Sender | None = None, thrown: Thrown | None = None, *, rewound: bool = False
    ) -> None:
        before = self._snapshot
        live = LiveGame.of(self._history, self._lists) if self._history else None
        now = Snapshot(before.revision + 1, live, None, sender, before.rewinds + rewound)
        if now.follows(before):
            now = replace(now, thrown=thrown or before.thrown)
        self._snapshot = now
        for put in self._queues:
            put(now)
