"""The demo's controls: pause, play, take over and hand back."""

from flask import Blueprint, render_template, url_for
from msgspec.structs import replace

from companion.engine.seats import Level, Seat
from companion.engine.words import say
from companion.virtual.table import VirtualTable
from web.asking import confirm
from web.features import Feature
from web.pages.dashboard import live_game


def feature(virtual: VirtualTable) -> Feature:
    routes = Blueprint("demo", __name__, url_prefix="/demo")

    @routes.post("/<any(pause, play):verb>")
    def pause(verb: str) -> dict[str, object]:
        virtual.pause(verb == "pause")
        return {}

    @routes.post("/take")
    @routes.post("/take/<int:seat>")
    def take(seat: Seat | None = None) -> dict[str, object]:
        live = live_game()
        everyone = frozenset(range(len(live.players)))
        if seat is None:
            virtual.take(everyone)
        elif live.status.level is Level.REFEREE or Level.REFEREE not in live.game.levels:
            virtual.take(virtual.taken | (everyone & {seat}))
        else:
            confirm(say("Only a referee waits for one player, so that starts a new game with one."))
            seating = replace(live.setup.seating, level=Level.REFEREE)
            virtual.start(live.game, seating, {}, None, everyone & {seat})
            return {"go": url_for("dashboard.table"), "replace": True}
        return {}

    @routes.post("/hand-back")
    def hand_back() -> dict[str, object]:
        virtual.take(frozenset())
        return {}

    @routes.get("/seats")
    def seats() -> str:
        return render_template("sheets/take_over.html", demo=virtual)

    return Feature(routes, panel=lambda: render_template("demo_panel.html", demo=virtual))
