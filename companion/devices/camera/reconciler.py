"""Keeps a game's rows in step with the camera, on a thread of its own that works off a queue."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from companion.devices.camera.reconcile import (
    Agreement,
    Findings,
    Plan,
    Sighting,
    cameras_rows,
    reconcile,
    tracked_rows,
)
from companion.engine.errors import Refusal
from companion.storage.records import CAMERA, HOST
from companion.table.history import Entry
from companion.table.snapshot import Snapshot
from companion.table.table import Table

log = logging.getLogger(__name__)


class Reconciler:
    """`wake` returns at once. The other calls return when their turn in the queue is over."""

    def __init__(self, table: Table, on_waking: Callable[[], None]) -> None:
        self.findings = Findings()
        self._table, self._on_waking = table, on_waking
        self._queue = ThreadPoolExecutor(1, "reconciler")
        # Only the queue's thread touches these.
        self._sighting: Sighting | None = None
        self._agreement = Agreement()

    def close(self) -> None:
        self._queue.shutdown()

    def wake(self) -> None:
        """The game has changed."""
        self._queue.submit(self._wake)

    def see(self, sighting: Sighting | None, *, unbroken: bool) -> None:
        """Take a still picture's slots, or None while the rows are out of sight."""
        self._queue.submit(self._see, sighting, unbroken).result()

    def lose_track(self) -> None:
        """The next picture can't be taken to follow from the last."""
        self.see(None, unbroken=False)

    def take_cameras_rows(self, receipt: str | None = None) -> None:
        """Correct the game to what the camera sees."""
        self._queue.submit(self._take_cameras_rows, receipt).result()

    def _wake(self) -> None:
        try:
            self._reconcile()
            self._on_waking()
        except Exception:  # Nobody waits for this turn, so nobody else would tell.
            log.exception("The camera failed to follow the game")

    def _see(self, sighting: Sighting | None, unbroken: bool) -> None:
        self._sighting = sighting
        if not unbroken:
            self._agreement = self._agreement.ended()
        self._reconcile()

    def _take_cameras_rows(self, receipt: str | None) -> None:
        snapshot = self._table.snapshot()
        live, plan = snapshot.live, reconcile(self._sighting, snapshot, self._agreement)
        rules, rows = tracked_rows(live)
        if not (live and rules and rows and plan.findings.differences):
            raise Refusal("The camera sees nothing that differs from the game.")
        correction = rules.adopt(live.state, cameras_rows(rows, plan.findings.differences))
        self._table.submit(correction, HOST, receipt, head=live.head)
        self._reconcile()

    def _reconcile(self) -> None:
        snapshot = self._table.snapshot()
        plan = reconcile(self._sighting, snapshot, self._agreement)
        self._agreement, findings = plan.agreement, plan.findings
        if plan.steps:
            try:
                self._enter(plan, snapshot)
            except Refusal as refusal:
                findings = replace(findings, reason=str(refusal))
            else:
                after = self._table.snapshot()
                findings = reconcile(self._sighting, after, self._agreement).findings
        if findings != self.findings:
            self.findings = findings
            self._table.touch()

    def _enter(self, plan: Plan, snapshot: Snapshot) -> None:
        """Each step counts only if nobody else has moved the game since the one before it."""
        assert snapshot.live
        assert snapshot.live.game.row_rules
        head, rules = snapshot.live.head, snapshot.live.game.row_rules
        for step in plan.steps:
            if isinstance(step, Entry):
                self._table.jump(step.number, CAMERA, head=head)
                head = step
            else:
                head = self._table.submit(step, CAMERA, head=head) or head
            self._agreement = self._agreement.carried_to(head, rules, self._table.snapshot())
