"""The demo's controls: pause, play, take over and hand back."""

from flask import Blueprint, render_template

from companion.engine.seats import Seat
from companion.virtual.table import VirtualTable
from web.dashboard import live_game
from web.features import Feature


def feature(virtual: VirtualTable) -> Feature:
    routes = Blueprint("demo", __name__, url_prefix="/demo")

    @routes.post("/<any(pause, play):verb>")
    def pause(verb: str) -> dict[str, object]:
        virtual.pause(verb == "pause")
        return {}

    @routes.post("/take")
    @routes.post("/take/<int:seat>")
    def take(seat: Seat | None = None) -> dict[str, object]:
        everyone = frozenset(range(len(live_game().players)))
        virtual.take(everyone if seat is None else virtual.taken | (everyone & {seat}))
        return {}

    @routes.post("/hand-back")
    def hand_back() -> dict[str, object]:
        virtual.take(frozenset())
        return {}

    @routes.get("/seats")
    def seats() -> str:
        return render_template("sheets/take_over.html", demo=virtual)

    return Feature(routes, panel=lambda: render_template("demo_panel.html", demo=virtual))
