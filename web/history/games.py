"""The list of stored games, one game's result and charts, and the players' records."""

from flask import Blueprint, abort, render_template, request, url_for

from companion.archive.import_checks import check_playable
from companion.archive.past import NoSuchGame, open_past
from companion.archive.player_records import player_records
from companion.archive.summaries import Summary, summaries_of
from companion.engine.errors import Refusal
from companion.engine.words import shown
from companion.storage.journal import Journal
from companion.table.table import Table
from web.plots import plot

GAMES_A_PAGE = 25


def summary_or_404(journal: Journal, game_id: str) -> Summary:
    try:
        return summaries_of(journal, game_id)[0]
    except NoSuchGame as error:
        abort(404, shown(error.reason))


def in_the_bin(table: Table) -> list[Summary]:
    """The demo keeps away from real games."""
    games = summaries_of(table.journal)
    return [game for game in games if game.binned and (game.virtual or not table.virtual)]


def add_routes(pages: Blueprint, table: Table) -> None:
    journal = table.journal

    def listed() -> tuple[bool, list[Summary], int]:
        """Whether the demo's games are asked for, the games, and how many others there are."""
        demo = table.virtual or bool(request.args.get("demo", 0, type=int))
        games = [game for game in summaries_of(journal) if not game.binned]
        wanted = [game for game in games if game.virtual == demo]
        return demo, wanted, 0 if table.virtual else len(games) - len(wanted)

    @pages.get("/games")
    def stored() -> str:
        demo, games, others = listed()
        last = max(1, -(-len(games) // GAMES_A_PAGE))
        page = min(max(request.args.get("page", 1, type=int), 1), last)
        return render_template(
            "history/games.html",
            games=games[::-1][(page - 1) * GAMES_A_PAGE :][:GAMES_A_PAGE],
            demo=demo,
            others=others,
            binned=len(in_the_bin(table)),
            page=page,
            last=last,
        )

    @pages.get("/players")
    def players() -> str:
        demo, games, _ = listed()
        people = (n for g in games for seat, n in enumerate(g.players) if seat not in g.bots)
        names = sorted({name.casefold(): name for name in people}.items())
        records = {
            kind: player_records(g for g in games if g.game == kind) for kind in journal.installed
        }
        return render_template(
            "history/players.html", demo=demo, records=records, names=[name for _, name in names]
        )

    @pages.get("/games/<game_id>")
    def game(game_id: str) -> str:
        game = summary_or_404(journal, game_id)
        past = open_past(journal, game_id) if game.finished else None
        return render_template(
            "history/game.html",
            game=game,
            past=past,
            minutes=round(past.minutes) if past else 0,
            plots=[plot(chart) for chart in past.charts] if past else [],
        )

    @pages.post("/games/<game_id>/resume")
    def resume(game_id: str) -> dict[str, str]:
        if table.virtual:
            raise Refusal.say("The virtual table has put that game's cards away. Start a new one.")
        summary_or_404(journal, game_id)
        if not journal.was_opened(game_id):
            check_playable(open_past(journal, game_id))
        table.resume(game_id)
        return {"go": url_for("dashboard.table")}
