"""“Check your box”: the short page on which an owner first corrects our Bagged & Boarded."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from flask import Blueprint, request, url_for

from companion.engine.words import say
from companion.games.bagged_boarded.edition.form import first_look
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.editions import owners_path
from companion.storage.owners_editions import EditionStore
from web.editions import form
from web.features import Feature

_LINK = (say("Check your box"), "box.page")


def feature(data: Path, *, ask_first: bool = True) -> Feature:
    """With `ask_first`, the page comes before the first game, until it is saved or skipped."""
    pages, store = Blueprint("box", __name__), EditionStore(data)
    own = owners_path(data, GAME.id)
    skipped_file = own.with_suffix(".skipped")
    skipped = not ask_first or skipped_file.exists()

    @pages.get("/box")
    def page() -> str:
        edition, first = store.in_use(GAME), "first" in request.args
        return form.render(f"{GAME.id}/box.html", GAME, edition, first_look(edition), first=first)

    @pages.post("/box")
    def save() -> dict[str, str]:
        store.revise(GAME, partial(form.edited, GAME))
        if "more" in request.form:
            return form.saved(url_for("editions.overview", game_id=GAME.id))
        return form.saved(skip()["go"] if "first" in request.args else url_for("dashboard.table"))

    @pages.post("/box/skip")
    def skip() -> dict[str, str]:
        nonlocal skipped
        skipped = True
        # A disk that refuses the note only means being asked again after a restart.
        with suppress(OSError):
            skipped_file.parent.mkdir(parents=True, exist_ok=True)
            skipped_file.touch()
        return {"go": url_for("new_game.seating", game_id=GAME.id, like=request.args.get("like"))}

    def before_game(game_id: str) -> str | None:
        due = game_id == GAME.id and not skipped and not own.exists()
        return url_for("box.page", first=1, like=request.args.get("like")) if due else None

    return Feature(pages, links=(_LINK,), home_links=(_LINK,), before_game=before_game)
