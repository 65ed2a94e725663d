"""The virtual table: it stands where a real one would, and reaches the game by the real inputs."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from companion.engine.commands import EndGame, Throw
from companion.engine.errors import Refusal
from companion.engine.game import AnyGame, Rows, Seating
from companion.engine.options import Pick, PickSeveral
from companion.engine.seats import Seat
from companion.engine.words import Words, say
from companion.plugin import Plugins
from companion.storage.records import Sender
from companion.table.history import Entry
from companion.table.snapshot import LiveGame
from companion.table.table import Table
from companion.virtual.camera import VirtualCamera
from companion.virtual.dice import VirtualDice
from companion.virtual.people import MoveCards, Patches, People, Step
from companion.virtual.play import MOST_COMMANDS, can_be_ended
from companion.virtual.table_thread import TableThread

log = logging.getLogger(__name__)

BOT = Sender("bot")


class VirtualTable(TableThread):
    """Bots play at a pace that can be watched. A person may pause them, or take their seats."""

    has_camera = True
    editions = None

    def __init__(
        self,
        plugins: Plugins,
        table: Table,
        dice: VirtualDice,
        camera: VirtualCamera | None,
        seed: int,
        pace: float,
        repaint: Callable[[], object] = lambda: None,
    ) -> None:
        self._plugins = plugins
        super().__init__(table, "virtual table")
        self._dice = dice
        self._camera = camera
        self._seed = seed
        self._pace = pace
        self._repaint = repaint
        self.paused = False
        self.taken: frozenset[Seat] = frozenset()
        self.problem: Words = ""
        self.ended = threading.Event()
        """Set when the game is over, or a `problem` stops it."""
        self._people: People | None = None
        self._left_at: Entry | None = None
        """The head after the bots' last step. Any other is somebody else's doing."""
        self._showing: Rows | None = None
        self._patches: Patches = ()
        self._resumed_at = 0
        self._stepping = threading.Lock()

    def questions(self, game: AnyGame) -> Sequence[Pick | PickSeveral]:
        """None: the virtual table deals for itself."""
        return ()

    def start(
        self,
        game: AnyGame,
        seating: Seating,
        answers: Mapping[str, Any],
        receipt: str | None,
        taken: frozenset[Seat] = frozenset(),
    ) -> None:
        with self._stepping:
            if self._table.journal.has_receipt(receipt):
                return
            people = self._plugins[game.id].people(replace(seating, bots=()), self._seed)
            self._table.start(game, people.setup, receipt)
            self._seed += 1
            self._people, self._showing = people, None
            self._left_at = list(self._live().head.and_earlier())[-1]
            self.taken = taken
            self.ended.clear()
        self.pause(False)

    def pause(self, paused: bool) -> None:
        if self.problem:
            self._left_at = None
        self.paused, self.problem = paused, ""
        self._resumed_at = self._table.snapshot().rewinds
        self._woken.set()
        self._repaint()

    def take(self, seats: frozenset[Seat]) -> None:
        """Leave these seats to people, and all the others to the bots."""
        self.taken = seats
        self.pause(False)

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                with self._stepping:
                    stepped = self._step()
            except Exception as error:
                if self._stop.is_set():
                    return
                log.exception("The virtual table stopped")
                self.paused = True
                self.problem = say("The virtual table stopped: %(why)s", why=str(error))
                self.ended.set()
                self._repaint()
                continue
            if stepped:
                self._stop.wait(self._pace)
            else:
                self._sleep(1)

    def _step(self) -> bool:
        snapshot, people = self._table.snapshot(), self._people
        live = snapshot.live
        if people is None or live is None or self.problem:
            return False
        if live.next_redo and snapshot.rewinds != self._resumed_at and not self.paused:
            # Otherwise the bots would bury what was undone before it could be redone.
            self.pause(True)
        if live.head is not self._left_at or self._showing is None:
            if live.head is not self._left_at:
                people.catch_up(live.state)
            self._left_at = live.head
            self._lay_out(live)
            return False
        if live.status.over:
            self.ended.set()
        if self.paused or live.status.over:
            return False
        if live.head.number >= MOST_COMMANDS and can_be_ended(live.game, live.state):
            self._table.submit(EndGame(), BOT)
            return True
        step = people.next_step(live.state, set(range(len(live.players))) - self.taken)
        if step is None:
            return False
        self._carry_out(step, live)
        return True

    def _lay_out(self, live: LiveGame) -> None:
        """Put the virtual cards where the game has them."""
        rules = live.game.row_rules
        rows = rules.rows(live.state) if rules else None
        if rows and self._showing is None and self._camera and live.game.patch_rules:
            self._patches = ()
            self._camera.seat(len(live.players))
        if rows and rows != self._showing:
            self._show(rows)
        self._showing = rows or ()
        self._woken.set()

    def _carry_out(self, step: Step, before: LiveGame) -> None:
        if isinstance(step, MoveCards):
            self._patches = step.patches
            self._show(step.rows)
            self._showing = step.rows
        elif isinstance(step, Throw) and not step.corrects:
            self._dice.throw(step)
        else:
            try:
                self._table.submit(step, BOT, head=before.head)
            except Refusal:
                if self._live().head is before.head:
                    raise
        self._left_at = self._own_doing(before.head)

    def _own_doing(self, since: Entry) -> Entry | None:
        """The head, unless a person has had a hand in the game since that entry."""
        head = self._live().head
        for entry in head.and_earlier():
            if entry is since:
                return head
            if entry.sender.via in ("host", "seat", "button"):
                break
        return None

    def _live(self) -> LiveGame:
        live = self._table.snapshot().live
        assert live is not None
        return live

    def _show(self, rows: Rows) -> None:
        assert self._camera, "A game with rows declares its cards."
        self._camera.show(rows, self._patches)
