"""Which of the deeds that a patch shows are entered, and which are only asked about. No I/O.

A card means each thing once for as long as it lies there. So what was undone, or what lay there
while nobody was watching, is a question and is never entered unasked.
"""

from dataclasses import dataclass
from typing import Any

from companion.engine.commands import Command
from companion.engine.errors import Refusal
from companion.engine.game import AnyGame
from companion.engine.patches import Groups, Meaning
from companion.engine.seats import Seat
from companion.engine.words import Words


@dataclass(frozen=True)
class Doubt:
    """A question that `command` says yes to, or else a remark."""

    seat: Seat
    words: Words
    command: Command | None = None


@dataclass(frozen=True)
class Weighed:
    spent: frozenset[Meaning]
    """To be given back with the next look at this patch."""
    command: Command | None = None
    doubts: tuple[Doubt, ...] = ()


def weigh(
    game: AnyGame, state: Any, seat: Seat, groups: Groups, spent: frozenset[Meaning] | None
) -> Weighed:
    """The next command to enter, if any. With `spent` None, nothing that lies there is news."""
    deeds = list(game.patch_rules.explain(state, seat, groups)) if game.patch_rules else []
    there = {each.card for group in groups for each in group}
    old = [deed.meanings for deed in deeds if spent is None or deed.command is None]
    spent = frozenset(each for each in spent or () if each[0] in there).union(*old)
    doubts = []
    for deed in deeds:
        try:
            if deed.command:
                game.decide(state, deed.command)
        except Refusal as refusal:
            doubts += [Doubt(seat, refusal.reason)] if deed.sure else []
            continue
        if deed.command and deed.sure and spent.isdisjoint(deed.meanings):
            return Weighed(spent | deed.meanings, deed.command)
        if deed.words:
            doubts.append(Doubt(seat, deed.words, deed.command))
    return Weighed(spent, None, tuple(dict.fromkeys(doubts)))
