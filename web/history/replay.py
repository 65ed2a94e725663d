"""A finished game at any moment: its own shared screen with nothing to tap, and every secret."""

import logging
from dataclasses import replace
from functools import lru_cache

from flask import Blueprint, abort, render_template, request

from companion.archive.past import NoSuchGame, PastGame, open_past
from companion.engine.words import shown
from companion.storage.journal import Journal
from companion.storage.keys import Visitor
from web.menus import Menu

log = logging.getLogger(__name__)


def add_routes(pages: Blueprint, journal: Journal) -> None:
    @lru_cache(maxsize=1)
    def replayed(game_id: str, stamp: str) -> PastGame:
        """Kept while the slider moves. The stamp changes if the game is taken up again."""
        return open_past(journal, game_id)

    @pages.get("/games/<game_id>/replay")
    def replay(game_id: str) -> str:
        stamp = journal.stamps().get(game_id) or abort(404, shown(NoSuchGame(game_id).reason))
        past = replayed(game_id, stamp)
        played, end = past.played, past.end
        at = min(max(request.args.get("at", 0, type=int), 0), len(played) - 1)
        recap, state = end.game.recap, played[at].state
        rounds = [recap.round(entry.state) for entry in played]
        starts = [n for n in range(len(played)) if n == 0 or rounds[n] != rounds[n - 1]]
        return render_template(
            "history/replay.html",
            past=past,
            players=end.players,
            at=at,
            last=len(played) - 1,
            round=rounds[at],
            round_starts=starts,
            line=end.line(played[at], None),
            secrets=[recap.secrets(state, seat) for seat in range(len(played[at].players))],
            board=_board(past, at),
        )


def _board(past: PastGame, at: int) -> str:
    entry, end = past.played[at], past.end
    status = end.game.status(entry.state)
    then = replace(end, head=entry, next_redo=None, status=status, reopened=None)
    try:
        return render_template(
            "history/board.html",
            live=then,
            view=then.view(None),
            status=status,
            players=entry.players,
            me=None,
            thrown=None,
            visitor=lambda: Visitor(host=False),
            menu=lambda seat: Menu((), seat),
            corrections=Menu((), None, corrections=True),
            replaying=True,
        )
    except Exception as error:
        # An imported game may hold a position that no rule of this release leads to.
        log.warning("Entry %s of game %s can't be drawn: %r", entry.number, end.id, error)
        return ""
