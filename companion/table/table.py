"""The one writer: it takes commands one at a time, stores each, and only then tells anyone."""

import logging
import secrets
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, reduce

import msgspec

from companion.engine.commands import Command, Throw
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import AnyGame, Setup
from companion.engine.private_lists import ListCommand
from companion.storage.journal import Journal, NotStored, Serial, now
from companion.storage.private_lists import list_path, write_list
from companion.storage.records import DICE, HOST, Move, Note, Record, Sender, StoredGame
from companion.table.history import Entry, History, replayed
from companion.table.private_lists import Cards, changed, opened_lists
from companion.table.revealing import ask_first, notes_for
from companion.table.rights import check_may_send
from companion.table.snapshot import LiveGame, Snapshot, Thrown
from companion.table.undo import Rewind, plan_jump, plan_redo, plan_undo

log = logging.getLogger(__name__)


class Table:
    """Every method that changes the game raises a `Refusal`, or has stored the change.

    A `receipt` names a request: a second one with that name does nothing, also after a restart.
    With `ask`, a change that a person should agree to first raises `Unconfirmed` instead.
    """

    def __init__(self, journal: Journal, *, virtual: bool = False) -> None:
        self.journal = journal
        self.virtual = virtual
        self._history: History | None = None
        self._lists: dict[int, Cards] = {}
        self._snapshot = Snapshot(0, None)
        self._writing = threading.Lock()
        self._changed = threading.Condition()
        self._subscribers: tuple[Callable[[int], None], ...] = ()

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def subscribe(self, subscriber: Callable[[int], None]) -> Callable[[], None]:
        """Have each new revision number, on the thread that made it. Returns the way to stop."""

        def unsubscribe() -> None:
            with self._changed:
                self._subscribers = tuple(s for s in self._subscribers if s is not subscriber)

        with self._changed:
            self._subscribers += (subscriber,)
        return unsubscribe

    def wait(self, revision: int, timeout: float) -> Snapshot:
        """The table once it has moved on from this revision, or as it is at the timeout."""
        with self._changed:
            self._changed.wait_for(lambda: self._snapshot.revision != revision, timeout)
        return self._snapshot

    def touch(self) -> None:
        """Something beside the game changed, such as a device's state: have pages look again."""
        with self._change():
            self._publish()

    def start(self, game: AnyGame, setup: Setup, receipt: str | None = None) -> None:
        """Put a new game on the table. The one before it stays stored."""
        with self._change():
            if self.journal.has_receipt(receipt):
                return
            history = History(secrets.token_hex(4), game, setup)
            text = msgspec.json.encode(setup).decode()
            with self.journal.transaction():
                self.journal.add_game(StoredGame(history.id, game.id, text, now(), self.virtual))
                self.journal.add_receipt(receipt)
            self._open(history)

    def resume(self, game_id: str) -> None:
        with self._change():
            stored = next((game for game in self.journal.games() if game.id == game_id), None)
            if stored is None:
                raise Refusal(f"No game {game_id} is stored here.")
            history = replayed(stored, self.journal.records(game_id))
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
        ask: bool = False,
    ) -> Entry | None:
        """Enter a command; None for a repeat. With `head`, only if the game still stands there."""
        with self._change():
            if self.journal.has_receipt(receipt):
                return None
            history, live = self._playing()
            live.check_stands_at(head)
            check_may_send(live, sender, command)
            if isinstance(command, ListCommand):
                self._change_list(live, command, receipt)
                return live.head
            entry = history.decided(sender, command)
            if ask:
                ask_first(live, live.game.status(entry.state), command)
            with self._storing(entry):
                self.journal.add_receipt(receipt)
            self._publish(upset=command.corrects)
            return entry

    def throw(
        self,
        throw: Throw,
        source: str,
        serial: Serial | None = None,
        sender: Sender = DICE,
        receipt: str | None = None,
    ) -> Thrown | None:
        """Enter a throw, or show it as ignored; None for a repeat. Either way it is stored."""
        with self._change():
            if self.journal.has_throw(serial) or self.journal.has_receipt(receipt):
                return None
            if sender.via == "seat":
                check_may_send(self._playing()[1], sender, throw)
            try:
                entry, thrown = self._thrown_entry(throw, sender), Thrown(throw, source)
            except Refusal as refusal:
                entry, thrown = None, Thrown(throw, source, str(refusal))
            with self._storing(entry) if entry else self.journal.transaction():
                self.journal.add_throw(
                    throw, source, serial, counted=entry is not None, virtual=self.virtual
                )
                self.journal.add_receipt(receipt)
            self._publish(thrown=thrown)
            return thrown

    def undo(self, sender: Sender = HOST, receipt: str | None = None, *, ask: bool = False) -> None:
        self._rewind(plan_undo, sender, receipt, ask)

    def redo(self, sender: Sender = HOST, receipt: str | None = None, *, ask: bool = False) -> None:
        self._rewind(plan_redo, sender, receipt, ask)

    def jump(
        self,
        entry: int,
        sender: Sender = HOST,
        receipt: str | None = None,
        *,
        head: Entry | None = None,
        ask: bool = False,
    ) -> None:
        self._rewind(partial(plan_jump, entry=entry, head=head), sender, receipt, ask)

    def note(self, text: str) -> None:
        """Add a public line to the log."""
        with self._change():
            history, _ = self._playing()
            with self.journal.transaction():
                self.journal.add_record(history.id, Note(text))
            history.note(text)
            self._publish()

    def face_counts(self) -> dict[str, Counter[Throw]]:
        """How often each source has thrown each face."""
        return self.journal.face_counts(virtual=self.virtual)

    def _thrown_entry(self, throw: Throw, sender: Sender) -> Entry:
        history, live = self._playing()
        due = live.status.due
        if due is None:
            raise Refusal("No die is due.")
        if due != throw.die:
            raise Refusal(f"The {due} is due.")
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
                raise NotStored(f"The list is as it was. {error}") from error
        self._lists = self._lists | {seat: cards}
        self._publish()

    @contextmanager
    def _storing(self, entry: Entry) -> Iterator[None]:
        """Store the entry together with what is written inside, and then go on from it."""
        history, live = self._playing()
        notes = notes_for(live, live.game.status(entry.state))
        with self.journal.transaction():
            self.journal.add_record(history.id, entry.stored())
            for note in notes:
                self.journal.add_record(history.id, note)
            yield
        history.add(entry)
        for note in notes:
            history.replay(note)

    def _rewind(
        self,
        plan: Callable[[LiveGame, Sender], Rewind],
        sender: Sender,
        receipt: str | None,
        ask: bool,
    ) -> None:
        with self._change():
            if self.journal.has_receipt(receipt):
                return
            history, live = self._playing()
            head, again = plan(live, sender)
            events = (entry.events for entry in again)
            then = live.game.status(reduce(live.game.after, events, history.entries[head].state))
            if ask:
                ask_first(live, then)
            records: list[Record] = [Move(head, sender)]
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
            self._publish(upset=True)

    def _playing(self) -> tuple[History, LiveGame]:
        if self._history is None or self._snapshot.live is None:
            raise Refusal("No game is on the table.")
        return self._history, self._snapshot.live

    def _open(self, history: History) -> None:
        self._history, self._lists = history, opened_lists(self.journal.path.parent, history)
        self._publish(upset=True)

    def _publish(self, *, upset: bool = False, thrown: Thrown | None = None) -> None:
        before = self._snapshot
        self._snapshot = replace(
            before,
            revision=before.revision + 1,
            live=LiveGame.of(self._history, self._lists) if self._history else None,
            thrown=None if upset else thrown or before.thrown,
            upsets=before.upsets + upset,
        )

    @contextmanager
    def _change(self) -> Iterator[None]:
        """Hold the table; afterwards, outside the lock, announce what was published."""
        with self._writing:
            before = self._snapshot
            yield
            after = self._snapshot
        if after is before:
            return
        with self._changed:
            self._changed.notify_all()
        for subscriber in self._subscribers:
            try:
                subscriber(after.revision)
            except Exception:
                # The entry is stored: a failing lamp must not make it look refused.
                log.exception("A subscriber to the table failed")
