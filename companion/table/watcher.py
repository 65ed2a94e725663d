"""Keeps a game's rows in step with what the camera sees, and says so when it can't.

A change is entered only if the game and the table agreed before it. An undo, a correction, a
restart or a spell of blindness ends that agreement, so what was undone is never entered again.
"""

import threading
from dataclasses import dataclass, replace
from typing import Any

from companion.engine.errors import Refusal
from companion.engine.game import RowRules, Rows
from companion.table.history import Entry
from companion.table.records import CAMERA, HOST
from companion.table.snapshot import LiveGame, Snapshot
from companion.table.table import Table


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
    reason: str = ""
    """Why the game can't explain the differences, if it was asked to."""
    in_step: bool = False
    """The differences will be entered as soon as they make sense."""


class Watcher:
    def __init__(self, table: Table) -> None:
        self.findings = Findings()
        self._table = table
        self._sighting: Sighting | None = None
        self._agreed: tuple[Rows, int] | None = None
        self._last_agreed: Rows = ()
        self._lock = threading.RLock()
        self._entering = False

    def see(self, sighting: Sighting | None) -> None:
        """Take a still picture's slots, or None while the rows are out of sight."""
        with self._lock:
            self._sighting = sighting
            self.reconsider()

    def lose_track(self) -> None:
        """The next picture can't be taken to follow from the last."""
        with self._lock:
            self._agreed = None
            self.see(None)

    def reconsider(self) -> None:
        """Compare the last picture with the game as it stands now."""
        with self._lock:
            if self._entering:
                return
            self._entering = True
            try:
                findings = self._compare(self._table.snapshot())
            finally:
                self._entering = False
            changed, self.findings = findings != self.findings, findings
        if changed:
            self._table.touch()

    def take_cameras_rows(self, receipt: str | None = None) -> None:
        """Correct the game to what the camera sees. An unsure slot keeps the game's card."""
        with self._lock:
            live = self._table.snapshot().live
            rules, rows = tracked_rows(live)
            if not (live and rules and rows and self.findings.differences):
                raise Refusal("The camera sees nothing that differs from the game.")
            seen = {(each.row, each.slot): each.camera for each in self.findings.differences}
            taken = tuple(
                tuple(
                    seen.get((row, slot), None if card in seen.values() else card)
                    for slot, card in enumerate(cards)
                )
                for row, cards in enumerate(rows)
            )
            self._table.submit(rules.adopt(live.state, taken), HOST, receipt, head=live.head)

    def _compare(self, snapshot: Snapshot) -> Findings:
        live, sighting = snapshot.live, self._sighting
        rules, rows = tracked_rows(live)
        if sighting and all(slot.sure and not slot.card for row in sighting for slot in row):
            self._last_agreed = ()
        if not (live and rules and rows and sighting) or _shape(rows) != _shape(sighting):
            return Findings()
        seen, unsure = _named(sighting, rules, live.state, rows)
        if (seen == rows and not unsure) or self._is_first_deal(live, rules, seen):
            self._agreed = (rows, snapshot.upsets)
        elif self._agreed != (rows, snapshot.upsets):
            self._agreed = None
        reason = ""
        # Half a row could be told as the wrong story, so a row waits for all of its names.
        waiting = {slot.row for slot in unsure}
        settled = tuple(rows[row] if row in waiting else seen[row] for row in range(len(rows)))
        if self._agreed and settled != rows:
            try:
                self._enter(live, rules, settled, snapshot.upsets)
            except Refusal as refusal:
                reason = str(refusal)
            rows = tracked_rows(self._table.snapshot().live)[1] or seen
        if self._agreed:
            self._last_agreed = rows
        differences = tuple(
            Difference(row, slot, game, camera)
            for row, pair in enumerate(zip(rows, seen, strict=False))
            for slot, (game, camera) in enumerate(zip(*pair, strict=False))
            if game != camera
        )
        return Findings(unsure, differences, reason, self._agreed is not None)

    def _is_first_deal(self, live: LiveGame, rules: RowRules[Any], seen: Rows) -> bool:
        """No card has ever lain in this game's rows, and the last game's have been cleared away."""
        if not _placed(self._last_agreed).isdisjoint(_placed(seen)):
            return False
        return live.entries == live.head.number and not any(
            _cards(rules.rows(entry.state) or ()) for entry in live.head.and_earlier()
        )

    def _enter(self, live: LiveGame, rules: RowRules[Any], seen: Rows, upsets: int) -> None:
        head = live.head
        if before := _before_it_was_lifted(head, rules, seen):
            self._table.jump(before.number, CAMERA, head=head)
            self._agreed = (seen, upsets + 1)
            return
        for command in rules.explain(live.state, seen):
            head = self._table.submit(command, CAMERA, head=head) or head
            upsets += command.corrects
            self._agreed = (rules.rows(head.state) or (), upsets)
        if rules.rows(head.state) != seen:
            self._agreed = None


def tracked_rows(live: LiveGame | None) -> tuple[RowRules[Any] | None, Rows | None]:
    rules = live.game.row_rules if live and not live.status.over else None
    return rules, rules.rows(live.state) if live and rules else None


def _shape(rows: Rows | Sighting) -> list[int]:
    return [len(row) for row in rows]


def _before_it_was_lifted(head: Entry, rules: RowRules[Any], seen: Rows) -> Entry | None:
    """Where the game stood with these rows, if since then the camera has only seen cards go."""
    while head.sender == CAMERA and head.parent:
        now, before = rules.rows(head.state) or (), rules.rows(head.parent.state) or ()
        if _cards(now) - _cards(before):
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
