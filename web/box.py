"""“Check your box”: the owner compares our Bagged & Boarded edition with what is printed."""

from contextlib import suppress
from pathlib import Path

from flask import Blueprint, render_template, request, url_for

from companion.engine.editions import Mark, owners_edition, owners_path, save_edition
from companion.games import GAMES
from companion.games.bagged_boarded.edition import GAME_ID, MOST_SLOTS
from web.box_form import edition_from
from web.features import Feature

_LINK = ("Check your box", "box.page")


def feature(data: Path, *, ask_first: bool = True) -> Feature:
    """With `ask_first`, the page comes before the first game, until it is saved or skipped."""
    pages = Blueprint("box", __name__)
    own = owners_path(data, GAME_ID)
    skipped_file = own.with_suffix(".skipped")
    skipped = not ask_first or skipped_file.exists()

    @pages.get("/box")
    def page() -> str:
        return render_template(
            "bagged-and-boarded/box.html",
            edition=owners_edition(data, GAMES[GAME_ID]),
            first="first" in request.args,
            slot_counts=range(2, MOST_SLOTS + 1),
            Mark=Mark,
        )

    @pages.post("/box")
    def save() -> dict[str, str]:
        save_edition(own, edition_from(request.form, owners_edition(data, GAMES[GAME_ID])))
        if "first" in request.args:
            return {"go": url_for("new_game.seating", game_id=GAME_ID)}
        return {"go": url_for("dashboard.table")}

    @pages.post("/box/skip")
    def skip() -> dict[str, str]:
        nonlocal skipped
        skipped = True
        # A disk that refuses the note only means being asked again after a restart.
        with suppress(OSError):
            skipped_file.parent.mkdir(parents=True, exist_ok=True)
            skipped_file.touch()
        return {"go": url_for("new_game.seating", game_id=GAME_ID)}

    def before_game(game_id: str) -> str | None:
        due = game_id == GAME_ID and not skipped and not own.exists()
        return url_for("box.page", first=1) if due else None

    return Feature(pages, links=(_LINK,), home_links=(_LINK,), before_game=before_game)
