"""“Check your box”: a short form, for an owner who would rather not be asked during play."""

from functools import partial
from pathlib import Path

from flask import Blueprint, request, url_for

from companion.engine.words import say
from companion.games.bagged_boarded.edition.form import first_look
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.owners_editions import EditionStore
from web.editions import form
from web.features import Feature

_LINK = (say("Check your box"), "box.page")


def feature(data: Path) -> Feature:
    pages, store = Blueprint("box", __name__), EditionStore(data)

    @pages.get("/box")
    def page() -> str:
        edition = store.in_use(GAME)
        return form.render(f"{GAME.id}/box/check.html", GAME, edition, first_look(edition))

    @pages.post("/box")
    def save() -> dict[str, str]:
        store.revise(GAME, partial(form.edited, GAME))
        if "more" in request.form:
            return form.saved(url_for("editions.overview", game_id=GAME.id))
        return form.saved(url_for("dashboard.table"))

    return Feature(pages, links=(_LINK,), home_links=(_LINK,))
