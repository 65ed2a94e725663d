"""Putting games right: names and colours, a note and the date, and the bin."""

from datetime import datetime

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.archive import keeping
from companion.engine.commands import ComeBack, Join, Leave
from companion.engine.errors import BadInput, Refusal
from companion.engine.names import quoted
from companion.engine.seats import Seat
from companion.engine.words import say, say_count, shown
from companion.table.table import Table
from web.asking import confirm
from web.history.dates import for_a_field
from web.history.games import in_the_bin, summary_or_404


def add_routes(pages: Blueprint, table: Table) -> None:
    journal = table.journal

    @pages.get("/seats/players")
    def live_players() -> ResponseReturnValue:
        live = g.snapshot.live
        return seating(live.id) if live else redirect(url_for("dashboard.table"))

    @pages.get("/games/<game_id>/players")
    def seating(game_id: str) -> str:
        game, live = summary_or_404(journal, game_id), g.snapshot.live
        playing = live and live.id == game_id and not (live.status.over or table.virtual)
        return render_template(
            "history/seating.html",
            game=game,
            steps=(Leave, ComeBack) if playing and live.game.takes(Leave) else None,
            joins=playing and live.game.takes(Join) and len(game.players) < live.game.players[-1],
        )

    @pages.get("/games/<game_id>/players/<int:seat>")
    def player(game_id: str, seat: Seat) -> str:
        game = summary_or_404(journal, game_id)
        if seat >= len(game.players):
            raise BadInput.say("There is no seat %(seat)s.", seat=seat)
        return render_template("history/player.html", game=game, seat=seat)

    @pages.post("/games/<game_id>/players/<int:seat>")
    def rename(game_id: str, seat: Seat) -> dict[str, object]:
        keeping.rename(table, game_id, seat, request.form["name"], request.form.get("colour"))
        return {"go": url_for("history.seating", game_id=game_id), "replace": True}

    @pages.post("/players")
    def merge() -> dict[str, object]:
        old, new = request.form["old"], request.form["new"]
        demo = table.virtual or bool(request.args.get("demo", 0, type=int))
        confirm(
            say(
                "%(old)s becomes %(new)s in every game. Two records that merge can be parted "
                "again only game by game.",
                old=quoted(old),
                new=quoted(new),
            )
        )
        count = keeping.merge(table, old, new, virtual=demo)
        done = say_count("Renamed in %(count)s game.", "Renamed in %(count)s games.", count)
        return {"go": url_for("history.players", demo=int(demo)), "message": shown(done)}

    @pages.get("/games/<game_id>/details")
    def details(game_id: str) -> str:
        game = summary_or_404(journal, game_id)
        return render_template("history/details.html", game=game, started=for_a_field(game.started))

    @pages.post("/games/<game_id>/details")
    def describe(game_id: str) -> dict[str, object]:
        game, typed = summary_or_404(journal, game_id), request.form["started"]
        started = None if typed == for_a_field(game.started) else _with_zone(typed)
        keeping.describe(table, game_id, request.form["note"], started)
        return {"go": url_for("history.game", game_id=game_id), "replace": True}

    @pages.post("/games/<game_id>/delete")
    def delete(game_id: str) -> dict[str, object]:
        game, live = summary_or_404(journal, game_id), g.snapshot.live
        if live and live.id == game_id:
            if table.virtual:
                raise Refusal.say("The virtual table is playing that game. Start a new one first.")
            if not live.status.over:
                confirm(say("That takes the game off the table. It can be restored from the bin."))
        keeping.set_binned(table, game_id, binned=True)
        go = url_for("history.stored", demo=int(game.virtual))
        return {"go": go, "message": shown(say("The game is in the bin."))}

    @pages.post("/games/<game_id>/undelete")
    def undelete(game_id: str) -> dict[str, object]:
        keeping.set_binned(table, game_id, binned=False)
        return {"go": url_for("history.game", game_id=game_id)}

    @pages.get("/games/bin")
    def binned() -> str:
        return render_template("history/bin.html", games=in_the_bin(table)[::-1])

    @pages.post("/games/bin")
    def empty() -> dict[str, object]:
        """Only those that the page showed: another may have been deleted since."""
        seen = request.form["games"].split()
        games = [game.id for game in in_the_bin(table) if game.id in seen]
        confirm(
            say_count(
                "That erases %(count)s game for good.",
                "That erases %(count)s games for good.",
                len(games),
            )
        )
        keeping.erase(journal, games)
        return {"go": url_for("history.stored")}


def _with_zone(typed: str) -> str:
    try:
        return datetime.fromisoformat(typed).astimezone().isoformat()
    except (ValueError, OverflowError):
        raise BadInput.say("Give the date and the time at which the game began.") from None
