"""What the camera was taught: in words, and as a step among the game's that Undo can take back."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine.words import Words, joined, listed, say, say_count
from companion.table.history import Entry
from vision.deck import store
from vision.deck.store import Change, Kind

_UNNAMED = {Kind.BACK: say("a face-down card"), Kind.EMPTY: say("an empty slot")}
_MOST_NAMED = 4


@dataclass(frozen=True)
class Lesson:
    """A person's answer to "What is in this slot?", or a yes to what was read in several."""

    number: int
    line: Words
    cards: tuple[str | None, ...]
    change: Change | None
    before: Entry
    after: Entry
    """Where the game stood once the camera had entered what followed from the answer."""


def pictures_named(entries: Sequence[store.Entry]) -> Words:
    names: list[Words] = [_UNNAMED.get(entry.kind, entry.id) for entry in entries]
    if (more := len(names) - _MOST_NAMED) > 1:
        names[_MOST_NAMED:] = [say_count("%(count)s more", "%(count)s more", more)]
    return listed(names)


def told(change: Change | None) -> Words:
    if change is None:
        return say("The deck is as it was.")
    learnt, replaced, forgot = map(
        pictures_named, (change.learnt, change.replaced, change.forgotten)
    )
    digests = [[entry.digest for entry in each] for each in (change.learnt, change.forgotten)]
    if change.learnt and digests[0] == digests[1]:
        return say("Renamed %(old)s to %(new)s.", old=forgot, new=learnt)
    return joined(
        [
            say("Learnt %(cards)s.", cards=learnt) if change.learnt else "",
            say("Replaced %(cards)s.", cards=replaced) if change.replaced else "",
            say("Forgot %(cards)s.", cards=forgot) if change.forgotten else "",
        ]
    )


def taken_back(line: Words) -> Words:
    return say("Taken back: %(line)s", line=line)


def brought_back(line: Words) -> Words:
    return say("Brought back: %(line)s", line=line)
