"""Says what was found damaged at the start, and what was done about it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from flask import Blueprint, render_template, url_for

from companion.storage import set_aside
from web.features import Feature


def feature(data: Path, troubles: Sequence[str]) -> Feature:
    routes = Blueprint("damage", __name__, url_prefix="/damage")
    notices = [trouble.replace(f"{data}/", "") for trouble in troubles]

    @routes.post("/dismiss")
    def dismiss() -> dict[str, Any]:
        set_aside.mark_read(data)
        notices.clear()
        return {"go": url_for("dashboard.table")}

    def notice() -> str:
        return render_template("damage.html", troubles=notices) if notices else ""

    return Feature(routes, notice=notice, panel=notice)
