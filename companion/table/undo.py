"""Where undo, redo and a jump lead, and who may take them."""

from itertools import islice
from typing import NamedTuple

from companion.engine.errors import Refusal
from companion.engine.words import say
from companion.storage.records import Sender
from companion.table.history import Entry
from companion.table.snapshot import LiveGame

FURTHEST_OWN_ENTRY = 40
"""How far back a seat's entry may lie, under other players', and still be its own to undo."""


class Rewind(NamedTuple):
    head: int
    again: tuple[Entry, ...] = ()
    """Other players' later entries, oldest first, which are entered again unchanged."""


def plan_undo(live: LiveGame, sender: Sender) -> Rewind:
    if sender.via == "seat":
        return _own_entry_out(live, sender)
    if live.head.parent is None:
        raise Refusal(say("There is nothing to undo."))
    return Rewind(live.head.parent.number)


def plan_redo(live: LiveGame, sender: Sender) -> Rewind:
    entry = live.next_redo
    if entry is None:
        raise Refusal(say("There is nothing to redo."))
    if not may_redo(live, sender):
        raise Refusal(say("Only the host can redo that."))
    return Rewind(entry.number)


def may_redo(live: LiveGame, sender: Sender) -> bool:
    entry = live.next_redo
    return entry is not None and (
        sender.via != "seat" or (entry.sender == sender and not _is_final(entry))
    )


def plan_jump(live: LiveGame, sender: Sender, entry: int, head: Entry | None) -> Rewind:
    live.check_stands_at(head)
    if sender.via == "seat":
        raise Refusal(say("Only the host can jump to a line of the log."))
    if not 0 <= entry <= live.entries:
        raise Refusal(say("The log has no line %(number)s.", number=entry))
    return Rewind(entry)


def own_latest(live: LiveGame, sender: Sender) -> Entry | None:
    """The entry that a seat's undo would take out, going by public facts alone."""
    if not live.status.over:
        for entry in islice(live.head.and_earlier(), FURTHEST_OWN_ENTRY):
            if _is_final(entry):
                break
            if entry.sender == sender:
                return entry
    return None


def _own_entry_out(live: LiveGame, sender: Sender) -> Rewind:
    own = own_latest(live, sender)
    if own is None or own.parent is None:
        raise Refusal(
            say(
                "You can undo only an entry of yours, made since the last throw or reveal. "
                "The host can undo anything."
            )
        )
    later: list[Entry] = []
    for entry in live.head.and_earlier():
        if entry is own:
            break
        later.insert(0, entry)
    state = own.parent.state
    for entry in later:
        try:
            unchanged = live.game.decide(state, entry.command) == entry.events
        except Refusal:
            unchanged = False
        if not unchanged:
            raise Refusal(say("A later entry depends on yours. The host can undo both."))
        state = live.game.after(state, entry.events)
    return Rewind(own.parent.number, tuple(later))


def _is_final(entry: Entry) -> bool:
    return entry.command is None or entry.command.reveals or entry.command.corrects
