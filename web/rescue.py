"""Offers the backup after a damaged journal has been set aside."""

from pathlib import Path
from typing import Any

from flask import Blueprint, render_template, url_for

from companion.table import rescue
from companion.table.keys import Keys
from companion.table.table import Table
from web.features import Feature


def feature(table: Table, keys: Keys, data: Path, trouble: str = "") -> Feature:
    """`trouble` is why the last game could not be resumed, if it couldn't."""
    routes = Blueprint("rescue", __name__, url_prefix="/rescue")

    @routes.post("/restore")
    def restore() -> dict[str, Any]:
        for folder in rescue.waiting(data):
            rescue.restore(table.journal, folder)
        keys.reload()
        table.touch()
        return {"go": url_for("history.stored")}

    @routes.post("/dismiss")
    def dismiss() -> dict[str, Any]:
        for folder in rescue.waiting(data):
            rescue.dismiss(folder)
        table.touch()
        return {"go": url_for("dashboard.table")}

    def notice() -> str:
        return render_template("rescue.html", folders=rescue.waiting(data), trouble=trouble)

    return Feature(routes, notice=notice)
