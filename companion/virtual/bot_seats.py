"""Bots that fill the empty seats at a real table."""

import logging
import secrets

from companion.engine.commands import FACES
from companion.engine.errors import Refusal
from companion.engine.game import Bot
from companion.engine.seats import Seat, Viewer
from companion.storage.records import Sender
from companion.table.history import Entry
from companion.table.snapshot import LiveGame
from companion.table.table import Table
from companion.virtual.table_thread import TableThread

log = logging.getLogger(__name__)


class BotSeats(TableThread):
    def __init__(self, table: Table, pace: float) -> None:
        super().__init__(table, "bots")
        self._pace = pace
        self._rng = secrets.SystemRandom()
        self._bots: dict[Seat, Bot[object]] = {}
        self._watched: Entry | None = None

    def _run(self) -> None:
        rewinds = self._table.snapshot().rewinds
        while not self._stop.is_set():
            snapshot = self._table.snapshot()
            live = snapshot.live
            if snapshot.rewinds != rewinds and live and live.next_redo:
                rewinds = snapshot.rewinds
                self._sleep(4 * self._pace)  # Time to see what was undone, or to undo more.
                continue
            try:
                if live and live.setup.seating.bots:
                    self._act(live)
            except Refusal as refusal:
                log.debug("A bot's move was refused: %s", refusal)
            except Exception:
                log.exception("A bot failed; its seat can be opened on the tablet")
            self._sleep(5)

    def _act(self, live: LiveGame) -> None:
        self._watch(live)
        due, thrower = live.status.due, live.status.thrower
        for seat, bot in self._bots.items():
            if seat != live.status.listening and (options := live.game.options(live.state, seat)):
                self._stop.wait(self._pace / len(self._bots))
                move = bot.choose(live.view(seat), options)
                self._table.submit(move, Sender("bot", seat), head=live.head)
                return
        if due and thrower in self._bots:
            # The next throw clears a challenge from the screen, and people need time to read it.
            self._stop.wait(self._pace * (4 if live.status.alarm else 1))
            throw = secrets.choice(FACES[due])
            self._table.submit(throw, Sender("bot", thrower), head=live.head)

    def _watch(self, live: LiveGame) -> None:
        """Show the bots each entry that they missed; after an undo, new bots see it all again."""
        assert live.game.bot is not None
        missed = []
        for entry in live.head.and_earlier():
            if entry is self._watched:
                break
            missed.append(entry)
        else:
            self._bots = {seat: live.game.bot(seat, self._rng) for seat in live.setup.seating.bots}
        for entry in reversed(missed):
            for seat, bot in self._bots.items():
                bot.watch(live.game.view(entry.state, Viewer(seat)))
        self._watched = live.head
