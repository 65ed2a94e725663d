"""Keeps a game in step with the camera, on a thread of its own that works off a queue."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.devices.camera.entering.reconcile import (
    Agreement,
    Findings,
    Sighting,
    cameras_rows,
    reconcile,
    tracked_rows,
)
from companion.engine.commands import Command
from companion.engine.errors import Refusal
from companion.engine.patches import Groups, Lying, Meaning
from companion.engine.seats import Seat
from companion.storage.records import CAMERA, HOST
from companion.table.history import Entry
from companion.table.listener import Listener
from companion.table.sightings import Doubt, weigh
from companion.table.snapshot import LiveGame, Snapshot
from companion.table.table import Table
from vision.readings import PatchReading, Reading


class Reconciler:
    """Sightings and snapshots wait in one queue. Each call returns when it has been dealt with."""

    def __init__(self, table: Table, repaint: Callable[[], object]) -> None:
        self.findings = Findings()
        self._table, self._repaint = table, repaint
        # Only the listener's thread touches these.
        self._sighting: Sighting | None = None
        self._agreement = Agreement()
        self._patches: dict[Seat, PatchReading] = {}
        self._spent: dict[Seat, frozenset[Meaning]] = {}
        self._snapshot = table.snapshot()
        self._listener = Listener(table, "reconciler", self._hear)

    def close(self) -> None:
        self._listener.close()

    def see(self, sighting: Sighting | None, *, unbroken: bool) -> None:
        """Take a still picture's slots, or None while the rows are out of sight."""
        self._listener.in_turn(partial(self._see, sighting, unbroken))
        self._listener.catch_up()

    def see_patch(self, seat: Seat, reading: PatchReading | None) -> None:
        """Take what lies in a player's patch, or None while that is out of sight."""
        self._listener.in_turn(partial(self._see_patch, seat, reading))
        self._listener.catch_up()

    def lose_track(self) -> None:
        """The next picture can't be taken to follow from the last."""
        self.see(None, unbroken=False)

    def take_cameras_rows(self, receipt: str | None = None) -> None:
        """Correct the game to what the camera sees."""
        self._listener.in_turn(partial(self._take_cameras_rows, receipt))
        self._listener.catch_up()

    def _hear(self, snapshot: Snapshot) -> None:
        self._agreement = self._agreement.after(self._snapshot, snapshot)
        # The camera goes back only over a card that was lifted from a row.
        if not snapshot.follows(self._snapshot) and snapshot.sender != CAMERA:
            self._spent = {}
        if (snapshot.live and snapshot.live.id) != (self._snapshot.live and self._snapshot.live.id):
            self._patches = {}  # Other people may sit there now.
        self._snapshot = snapshot
        self._reconcile()

    def _see(self, sighting: Sighting | None, unbroken: bool) -> None:
        self._sighting = sighting
        if not unbroken:
            self._agreement = self._agreement.ended()
        self._reconcile()

    def _see_patch(self, seat: Seat, reading: PatchReading | None) -> None:
        if reading is None:
            self._patches.pop(seat, None)
            self._spent.pop(seat, None)
        else:
            self._patches[seat] = reading
        self._reconcile()

    def _take_cameras_rows(self, receipt: str | None) -> None:
        snapshot = self._table.snapshot()
        live, plan = snapshot.live, reconcile(self._sighting, snapshot, self._agreement)
        rules, rows = tracked_rows(live)
        if not (live and rules and rows and plan.findings.differences):
            raise Refusal.say("The camera sees nothing that differs from the game.")
        correction = rules.adopt(live.state, cameras_rows(rows, plan.findings.differences))
        self._table.submit(correction, HOST, receipt, head=live.head)

    def _reconcile(self) -> None:
        if self._snapshot is not self._table.snapshot():
            return  # A newer one is in the queue.
        plan = reconcile(self._sighting, self._snapshot, self._agreement)
        self._agreement = plan.agreement
        try:
            self._enter(plan.steps)
            if not plan.steps and (doubts := self._follow_patches()) is not None:
                self._show(replace(plan.findings, patches=doubts))
        except Refusal as refusal:
            self._show(replace(plan.findings, reason=refusal.reason))

    def _follow_patches(self) -> tuple[Doubt, ...] | None:
        """None if something was entered, which will be heard of."""
        live, doubts = self._snapshot.live, list[Doubt]()
        for seat, reading in sorted(self._patches.items()):
            if live and not live.status.over and seat < len(live.players):
                groups, spent = _named(live, reading), self._spent.get(seat)
                weighed = weigh(live.game, live.state, seat, groups, spent)
                if weighed.command:
                    self._enter((weighed.command,))
                self._spent[seat] = weighed.spent
                if weighed.command:
                    return None
                doubts += weighed.doubts
        return tuple(doubts)

    def _enter(self, steps: tuple[Command | Entry, ...]) -> None:
        """Each step counts only if nobody else has moved the game since the one before it."""
        head = self._snapshot.live.head if self._snapshot.live else None
        for step in steps:
            if isinstance(step, Entry):
                self._table.jump(step.number, CAMERA, head=head)
                head = step
            else:
                head = self._table.submit(step, CAMERA, head=head) or head

    def _show(self, findings: Findings) -> None:
        if findings != self.findings:
            self.findings = findings
            self._repaint()


def _named(live: LiveGame, reading: PatchReading) -> Groups:
    """In the game's own names. A card that isn't in play can't be read."""
    rules = live.game.row_rules

    def lying(seen: Reading) -> Lying:
        card = rules.card_named(live.state, seen.card) if rules and seen.card else None
        return Lying(card, seen.token, seen.hidden)

    return tuple(tuple(map(lying, group)) for group in reading.groups)
