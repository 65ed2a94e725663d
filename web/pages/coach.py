"""Advice on a player's own page, if the table allows it, and the ticks of its grid."""

from typing import Annotated, Any

import msgspec
from flask import Blueprint, abort, render_template

from companion.engine.errors import BadInput
from companion.engine.words import Words, say, shown
from companion.plugin import Plugins
from companion.storage.note_pads import NotePads
from companion.table.snapshot import LiveGame
from companion.table.table import Table
from web.access import host_only, visitor
from web.pages.dashboard import live_game
from web.serving.bodies import posted


class _Allowing(msgspec.Struct):
    allowed: bool


class _Tick(msgspec.Struct):
    cell: Annotated[str, msgspec.Meta(pattern=r"\A[0-9]{1,2}-[0-9]{1,2}\Z")]
    on: bool


def blueprint(plugins: Plugins, table: Table, pads: NotePads) -> Blueprint:
    pages = Blueprint("coach", __name__)

    @pages.app_template_global()
    def has_coach(live: LiveGame) -> bool:
        return plugins[live.game.id].coach is not None

    @pages.app_template_global()
    def coach(live: LiveGame, view: Any) -> str:
        advise, seat = plugins[live.game.id].coach, visitor().seat
        if advise is None or seat is None:
            return ""
        fault: Words = ""
        try:
            ticks = frozenset(pads.read(_grid(live), seat).split())
        except BadInput as error:
            ticks, fault = frozenset(), error.reason
        advice = advise(view, live.game.options(live.state, seat))
        return render_template(
            "pages/coach.html", view=view, advice=advice, ticks=ticks, fault=fault
        )

    @pages.post("/coach")
    def allow() -> dict[str, object]:
        host_only()
        live = live_game()
        allowed = posted(_Allowing).allowed
        if allowed != live.details.coach:
            table.amend({live.id: lambda details: msgspec.structs.replace(details, coach=allowed)})
            table.note(str(say("The coach is allowed.") if allowed else say("The coach is off.")))
        return {}

    @pages.post("/coach/ticks")
    def tick() -> dict[str, object]:
        live, seat = live_game(), visitor().seat
        if seat is None or not live.details.coach:
            abort(403, shown(say("The coach opens only in a seat, and if the table allows it.")))
        sent = posted(_Tick)
        # A pad merges by lines, so this adds or takes out one, and leaves the others.
        was, now = ("", sent.cell) if sent.on else (sent.cell, "")
        pads.write(_grid(live), seat, was, now)
        return {}

    return pages


def _grid(live: LiveGame) -> str:
    """It is kept as a second note pad, with a line for each tick."""
    return f"{live.id}-grid"
