"""What is seen and what the game holds go in; commands or questions come out. No I/O.

A change is entered only if the game and the table agreed before it. An undo, a correction, a
restart or a spell of blindness ends that agreement, so what was undone is never entered again.
"""

from dataclasses import dataclass, replace
from typing import Any

from companion.engine.commands import Command
from companion.engine.errors import Refusal
from companion.engine.game import RowRules, Rows
from companion.engine.words import Words
from companion.storage.records import CAMERA
from companion.table.history import Entry
from companion.table.sightings import Doubt
from companion.table.snapshot import LiveGame, Snapshot


@dataclass(frozen=True)
class Slot:
    """What the camera makes of one slot. One that is sure and has no card is empty or face down."""

    card: str | None = None
    sure: bool = True
    guesses: tuple[str, ...] = ()
    serial: int = 0
    """Names the thing that lies there, for as long as it does."""


Sighting = tuple[tuple[Slot, ...], ...]


@dataclass(frozen=True)
class Unsure:
    """A slot that asks for its name. `stranger` is what it looks like, if that isn't in play."""

    row: int
    slot: int
    serial: int
    guesses: tuple[str, ...]
    stranger: str = ""


@dataclass(frozen=True)
class Difference:
    row: int
    slot: int
    game: str | None
    camera: str | None


@dataclass(frozen=True)
class Findings:
    unsure: tuple[Unsure, ...] = ()
    differences: tuple[Difference, ...] = ()
    reason: Words = ""
    """Why the game can't explain the differences, if it was asked to."""
    in_step: bool = False
    """The differences will be entered as soon as they make sense."""
    patches: tuple[Doubt, ...] = ()


@dataclass(frozen=True)
class Agreement:
    """The rows on which the game and the table last agreed."""

    rows: Rows = ()
    holds: bool = False

    def ended(self) -> "Agreement":
        return Agreement(self.rows)

    def after(self, before: Snapshot, now: Snapshot) -> "Agreement":
        """The camera's own step keeps the agreement, even if it is a correction or a jump."""
        if now.sender == CAMERA:
            return replace(self, rows=tracked_rows(now.live)[1] or self.rows)
        return self if now.follows(before) else self.ended()


@dataclass(frozen=True)
class Plan:
    agreement: Agreement
    findings: Findings = Findings()
    steps: tuple[Command | Entry, ...] = ()
    """Commands to enter, or an entry to go back to."""


def reconcile(sighting: Sighting | None, snapshot: Snapshot, before: Agreement) -> Plan:
    live = snapshot.live
    rules, rows = tracked_rows(live)
    bare = sighting and all(slot.sure and not slot.card for row in sighting for slot in row)
    left_over = Agreement() if bare else before.ended()
    if not (live and rules and rows and sighting) or _shape(rows) != _shape(sighting):
        return Plan(left_over if bare else before)
    seen, unsure = _named(sighting, rules, live.state, rows)
    differences = tuple(
        Difference(row, slot, game, camera)
        for row, pair in enumerate(zip(rows, seen, strict=True))
        for slot, (game, camera) in enumerate(zip(*pair, strict=True))
        if game != camera
    )
    agreement, alike = Agreement(rows, holds=True), not (differences or unsure)
    out_of_step = Plan(left_over, Findings(unsure, differences))
    if not (alike or before == agreement or _is_first_deal(live, rules, seen, left_over.rows)):
        return out_of_step
    findings = Findings(unsure, differences, in_step=True)
    # Half a row could be told as the wrong story, so a row waits for all of its names.
    waiting = {slot.row for slot in unsure}
    settled = tuple(rows[row] if row in waiting else seen[row] for row in range(len(rows)))
    if settled == rows:
        return Plan(agreement, findings)
    if entry := _before_it_was_lifted(live.head, rules, settled):
        return Plan(agreement, findings, (entry,))
    try:
        commands = rules.explain(live.state, settled)
    except Refusal as refusal:
        return Plan(agreement, replace(findings, reason=refusal.reason))
    return Plan(agreement, findings, commands) if commands else out_of_step


def cameras_rows(rows: Rows, differences: tuple[Difference, ...]) -> Rows:
    """An unsure slot keeps the game's card, unless that is seen elsewhere."""
    seen = {(each.row, each.slot): each.camera for each in differences}
    return tuple(
        tuple(
            seen.get((row, slot), None if card in seen.values() else card)
            for slot, card in enumerate(cards)
        )
        for row, cards in enumerate(rows)
    )


def tracked_rows(live: LiveGame | None) -> tuple[RowRules[Any] | None, Rows | None]:
    rules = live.game.row_rules if live and not live.status.over else None
    return rules, rules.rows(live.state) if live and rules else None


def _shape(rows: Rows | Sighting) -> list[int]:
    return [len(row) for row in rows]


def _is_first_deal(live: LiveGame, rules: RowRules[Any], seen: Rows, left_over: Rows) -> bool:
    """No card has ever lain in this game's rows, and the last game's have been cleared away."""
    return (
        _placed(left_over).isdisjoint(_placed(seen))
        and live.entries == live.head.number
        and not any(_cards(rules.rows(entry.state) or ()) for entry in live.head.and_earlier())
    )


def _before_it_was_lifted(head: Entry, rules: RowRules[Any], seen: Rows) -> Entry | None:
    """Where the game stood with these rows, if since then the camera has only seen cards go."""
    while head.sender == CAMERA and head.parent:
        now, before = rules.rows(head.state) or (), rules.rows(head.parent.state) or ()
        if now == before or _cards(now) - _cards(before):
            break
        if before == seen:
            return head.parent
        head = head.parent
    return None


def _cards(rows: Rows) -> set[str]:
    return {card for row in rows for card in row if card}


def _placed(rows: Rows) -> set[tuple[int, int, str]]:
    return {(r, s, card) for r, row in enumerate(rows) for s, card in enumerate(row) if card}


def _named(
    sighting: Sighting, rules: RowRules[Any], state: Any, rows: Rows
) -> tuple[Rows, tuple[Unsure, ...]]:
    """The rows in the game's own names, with the game's card wherever the camera is unsure."""

    def in_play(name: str | None) -> str | None:
        return rules.card_named(state, name) if name else None

    named = [[in_play(slot.card) for slot in slots] for slots in sighting]
    in_sight = [card for cards in named for card in cards if card]
    unsure = []
    for row, slots in enumerate(sighting):
        for place, slot in enumerate(slots):
            card = named[row][place]
            if slot.sure and (slot.card is None or in_sight.count(card or "") == 1):
                continue
            likely = dict.fromkeys(map(in_play, slot.guesses))
            guesses = (card,) if card else tuple(g for g in likely if g and g not in in_sight)
            asked = Unsure(row, place, slot.serial, guesses)
            unsure.append(asked if card else replace(asked, stranger=slot.card or ""))
            named[row][place] = rows[row][place]
    return tuple(map(tuple, named)), tuple(unsure)
