"""A tap names the entry that its page stood at, and counts only while it means what it did then."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct, structs

from companion.engine.commands import Command
from companion.engine.errors import Refusal
from companion.engine.words import Words, say
from companion.storage.records import Sender
from companion.table.history import Entry
from companion.table.snapshot import LiveGame


class Stale(Refusal):
    """The same tap on the page as it is now might well be taken."""


def moved_on(live: LiveGame, sender: Sender) -> Stale:
    latest: Words = live.latest(sender.seat).text
    return Stale(say("Not done, as the game had just moved on: %(latest)s", latest=latest))


def unseen(live: LiveGame, seen: Entry) -> Iterator[Entry]:
    later = takewhile(lambda entry: entry.number > seen.number, live.head.and_earlier())
    return (entry for entry in later if entry.first_number > seen.number)


def check_same_throw(live: LiveGame, seen: Entry | None, sender: Sender) -> None:
    if seen and seen.last_throw != live.head.last_throw:
        raise moved_on(live, sender)


def check_still_meant(live: LiveGame, seen: Entry | None, sender: Sender, command: Command) -> None:
    if seen is None or seen is live.head:
        return
    for entry in unseen(live, seen):
        if entry.command == command and not (command.repeats and entry.sender == sender):
            line = live.line(entry, sender.seat).text
            raise Stale(say("That had just been entered, and counts once: %(line)s", line=line))
    if command.reveals:
        check_same_throw(live, seen, sender)
    try:
        meant, now = (live.game.decide(entry.state, command) for entry in (seen, live.head))
    except Refusal:
        return  # Then it promised nothing, and now the rules give a better reason.
    means = list(map(_meaning, now))
    if any(_meaning(event) not in means for event in meant):
        raise moved_on(live, sender)


def _meaning(part: object) -> object:
    """Without what an event notes only for later, which a game marks as `incidental`."""
    if isinstance(part, Struct):
        fields = () if getattr(part, "incidental", False) else structs.astuple(part)
        return type(part), _meaning(fields)
    return tuple(map(_meaning, part)) if isinstance(part, tuple) else part
