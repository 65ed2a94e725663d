"""“Score a finished game”: the score sheet, tapped in on the tablet."""

from pathlib import Path
from typing import Any

import msgspec
from flask import Blueprint, current_app, render_template, request

from companion.engine.editions import owners_edition
from companion.engine.errors import BadInput
from companion.engine.typed_files import Misfit, Place
from companion.games import GAMES
from companion.games.bagged_boarded.edition import GAME_ID, Edition
from companion.games.bagged_boarded.edition_parts import PLAYERS
from companion.games.bagged_boarded.endgame_cards import card_text
from companion.games.bagged_boarded.score_sheet import MOST_ENDGAME_CARDS, sheet_from
from companion.games.bagged_boarded.scoring import final_score
from web.features import Feature

_LINK = ("Score a finished game", "score.page")
_FIELDS = {"cash": "cash", "endgame": "endgame money", "slab": "slab"}


def feature(data: Path) -> Feature:
    pages = Blueprint("score", __name__)

    @pages.get("/score")
    def page() -> str:
        return render_template(
            "bagged-and-boarded/score.html",
            edition=owners_edition(data, GAMES[GAME_ID]),
            seats=range(PLAYERS[-1]),
            endgame_slots=range(MOST_ENDGAME_CARDS),
            card_text=card_text,
            photos="photos" in current_app.blueprints,
        )

    @pages.post("/score")
    def add_up() -> dict[str, str]:
        edition: Edition = owners_edition(data, GAMES[GAME_ID])
        try:
            typed = msgspec.json.decode(request.form["sheet"], type=dict[str, Any])
            sheet = sheet_from(typed, edition)
        except RecursionError:
            raise BadInput("The sheet is nested too deeply.") from None
        except Misfit as error:
            raise BadInput(f"{_whose(typed, error.place)}{error}") from None
        final = final_score(edition, sheet.players, sheet.dealt)
        page = render_template("bagged-and-boarded/score_result.html", final=final)
        return {"sheet": page}

    return Feature(pages, links=(_LINK,), home_links=(_LINK,))


def _whose(typed: dict[str, Any], place: Place) -> str:
    """Messages about cards name their player already; those about an amount don't."""
    match place:
        case ("players", int(seat), *_, str(field)) if field in _FIELDS:
            return f"{typed['players'][seat].get('name')}'s {_FIELDS[field]}: "
    return ""
