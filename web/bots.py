"""The controls for bots: those at the virtual table, and those who sit in at a real one."""

from typing import Any

from flask import Blueprint, g, render_template

from companion.engine.seats import Seat
from companion.virtual.bot_seats import BotSeats
from companion.virtual.table import VirtualTable
from web.dashboard import live_game
from web.features import Feature


def demo_feature(virtual: VirtualTable) -> Feature:
    routes = Blueprint("demo", __name__, url_prefix="/demo")

    @routes.post("/<any(pause, play):verb>")
    def pause(verb: str) -> dict[str, Any]:
        virtual.pause(verb == "pause")
        return {}

    @routes.post("/take")
    @routes.post("/take/<int:seat>")
    def take(seat: Seat | None = None) -> dict[str, Any]:
        everyone = frozenset(range(len(live_game().players)))
        virtual.take(everyone if seat is None else virtual.taken | (everyone & {seat}))
        return {}

    @routes.post("/hand-back")
    def hand_back() -> dict[str, Any]:
        virtual.take(frozenset())
        return {}

    @routes.get("/seats")
    def seats() -> str:
        return render_template("sheets/take_over.html", demo=virtual)

    return Feature(routes, panel=lambda: render_template("demo_panel.html", demo=virtual))


def bot_seats_feature(bots: BotSeats) -> Feature:
    routes = Blueprint("bots", __name__, url_prefix="/bots")

    @routes.post("/play-on")
    def play_on() -> dict[str, Any]:
        bots.play_on()
        return {}

    def panel() -> str:
        return render_template("bots_panel.html") if bots.held(g.snapshot) else ""

    return Feature(routes, panel=panel)
