"""Says what was found damaged at the start, and what was done about it."""

from collections.abc import Sequence
from pathlib import Path

from flask import Blueprint, render_template, url_for

from companion.engine.words import Words, shown
from companion.storage.recovery import set_aside
from web.features import Feature


def feature(data: Path, troubles: Sequence[Words]) -> Feature:
    routes = Blueprint("damage", __name__, url_prefix="/damage")
    notices = list(troubles)

    @routes.post("/dismiss")
    def dismiss() -> dict[str, object]:
        set_aside.mark_read(data)
        notices.clear()
        return {"go": url_for("dashboard.table")}

    def notice() -> str:
        told = [shown(each).replace(f"{data}/", "") for each in notices]
        return render_template("damage.html", troubles=told) if told else ""

    return Feature(routes, notice=notice, panel=notice)
