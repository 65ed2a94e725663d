"""Past games: their results, replays and exports, and the players' records."""

from flask import Blueprint, abort, g, render_template, request

from companion.archive.past import NoSuchGame
from companion.archive.summaries import summaries_of
from companion.engine.errors import Refusal
from companion.engine.words import say, shown
from companion.table.table import Table
from web.features import Feature
from web.history import games, keeping, replay, sharing
from web.history.dates import when


def feature(table: Table) -> Feature:
    pages = Blueprint("history", __name__)
    games.add_routes(pages, table)
    keeping.add_routes(pages, table)
    replay.add_routes(pages, table.journal)
    sharing.add_routes(pages, table)
    pages.context_processor(lambda: {"installed": table.journal.installed, "when": when})

    @pages.before_request
    def keep_the_demo_from_real_games() -> None:
        if not table.virtual:
            return
        if request.endpoint == "history.bring_in":
            raise Refusal.say("The demo imports no games. Import it at a real table.")
        stored = table.journal.game((request.view_args or {}).get("game_id", ""))
        if stored and not stored.virtual:
            abort(404, shown(NoSuchGame(stored.id).reason))

    def panel() -> str:
        live = g.snapshot.live
        if live is None or not live.status.over:
            return ""
        # Summed up as it ends, so that the list never has a year of games to replay at once.
        (game,) = summaries_of(table.journal, live.id)
        return render_template("history/panel.html", game=game)

    link = ((say("Stored games"), "history.stored"),)
    players = ((say("Players"), "history.live_players"),)
    return Feature(pages, links=players + link, home_links=link, panel=panel)
