"""The one control for bots who sit in at a real table."""

from typing import Any

from flask import Blueprint, g, render_template

from companion.virtual.bot_seats import BotSeats
from web.features import Feature


def feature(bots: BotSeats) -> Feature:
    routes = Blueprint("bots", __name__, url_prefix="/bots")

    @routes.post("/play-on")
    def play_on() -> dict[str, Any]:
        bots.play_on()
        return {}

    def panel() -> str:
        return render_template("bots_panel.html") if bots.held(g.snapshot) else ""

    return Feature(routes, panel=panel)
