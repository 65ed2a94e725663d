"""Where undo, redo and a jump lead, and who may take them."""

from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from companion.engine.commands import same_facts
from companion.engine.errors import Refusal
from companion.engine.words import say
from companion.storage.records import Sender
from companion.table.history import Entry
from companion.table.snapshot import LiveGame
from companion.table.stale import check_same_throw, moved_on, unseen

FURTHEST_OWN_ENTRY = 40
"""How far back a seat's entry may lie, under other players', and still be its own to undo."""


class Rewind(NamedTuple):
    head: int
    again: tuple[Entry, ...] = ()
    """Entries that are entered again unchanged, oldest first."""


def to_undo(live: LiveGame, sender: Sender) -> Entry | None:
    """The entry that an undo would take back, going by public facts alone."""
    recent = islice(live.head.and_earlier(), FURTHEST_OWN_ENTRY)
    if sender.via == "seat":
        open_to_it = takewhile(lambda entry: not (entry.is_final or live.status.over), recent)
        return next((entry for entry in open_to_it if entry.sender == sender), None)
    # Bots would only make their moves again, so those go with the person's entry before them.
    bots = live.setup.seating.bots
    persons = (entry for entry in recent if entry.parent and entry.sender.seat not in bots)
    return next(persons, live.head if live.head.parent else None)


def to_redo(live: LiveGame, sender: Sender) -> Entry | None:
    round_of = live.game.recap.round
    fresh = (e for e in reversed(live.taken_out) if round_of(e.state) == round_of(live.state))
    for entry in (live.next_redo, *fresh):
        if entry and (sender.via != "seat" or (entry.sender == sender and not entry.is_final)):
            return entry
    return None


def plan_undo(live: LiveGame, sender: Sender, seen: Entry | None, named: int | None) -> Rewind:
    entry = to_undo(live, sender)
    _check_named(live, sender, entry, named)
    check_same_throw(live, seen, sender)
    if entry is None or entry.parent is None:
        raise Refusal(
            say(
                "You can undo only an entry of yours, made since the last throw or reveal. "
                "The host can undo anything."
            )
            if sender.via == "seat"
            else say("There is nothing to undo.")
        )
    if sender.via != "seat":
        return Rewind(entry.parent.number)
    later = tuple(takewhile(lambda each: each is not entry, live.head.and_earlier()))[::-1]
    if not _unchanged_after(live, entry.parent, later):
        raise Refusal.say("A later entry depends on yours. The host can undo both.")
    return Rewind(entry.parent.number, later)


def plan_redo(live: LiveGame, sender: Sender, named: int | None) -> Rewind:
    entry = to_redo(live, sender)
    _check_named(live, sender, entry, named)
    if entry is None:
        raise Refusal(
            say("Only the host can redo that.")
            if live.next_redo
            else say("There is nothing to redo.")
        )
    if entry is live.next_redo:
        return Rewind(entry.number if sender.via == "seat" else live.redo_to)
    if not _unchanged_after(live, live.head, [entry]):
        raise Refusal.say("That wouldn't come out the same now. Enter it anew.")
    return Rewind(live.head.number, (entry,))


def plan_jump(
    live: LiveGame, sender: Sender, seen: Entry | None, entry: int, head: Entry | None
) -> Rewind:
    live.check_stands_at(head)
    if sender.via == "seat":
        raise Refusal.say("Only the host can jump to a line of the log.")
    if not 0 <= entry <= live.entries:
        raise Refusal.say("The log has no line %(number)s.", number=entry)
    if seen and any(each.sender.via != "bot" for each in unseen(live, seen)):
        raise moved_on(live, sender)
    return Rewind(entry)


def _check_named(live: LiveGame, sender: Sender, entry: Entry | None, named: int | None) -> None:
    if named not in (None, entry and entry.first_number):
        raise moved_on(live, sender)


def _unchanged_after(live: LiveGame, start: Entry, entries: Sequence[Entry]) -> bool:
    state = start.state
    for entry in entries:
        try:
            if not same_facts(live.game.decide(state, entry.command), entry.events):
                return False
        except Refusal:
            return False
        state = live.game.after(state, entry.events)
    return True
