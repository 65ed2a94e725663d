"""“Score a finished game”: the score sheet, tapped in on the tablet."""

from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from flask import Blueprint, current_app, render_template, request, url_for

from companion.engine.editions.fixes import Fact, FixEdition, judge, with_facts
from companion.engine.editions.form import Guess
from companion.engine.errors import BadInput
from companion.engine.typed_files import Misfit
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.facts import Edition, LearningEdition
from companion.games.bagged_boarded.edition.mending import with_hero
from companion.games.bagged_boarded.edition.parts import PLAYERS
from companion.games.bagged_boarded.rules.box.sheet_questions import Question, answered, questions
from companion.games.bagged_boarded.rules.ending.endgame_cards import card_text, prizes_assumed
from companion.games.bagged_boarded.rules.ending.guesses import giving_way
from companion.games.bagged_boarded.rules.ending.score_sheet import (
    MOST_ENDGAME_CARDS,
    Sheet,
    sheet_from,
)
from companion.games.bagged_boarded.rules.ending.scoring import FinalScore, final_score
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.rules.wording import publisher_name
from companion.storage.owners_editions import EditionStore
from web.editions import checking
from web.features import Feature

_LINK = (say("Score a finished game"), "score.page")
_FIELDS = {"cash": say("cash"), "endgame": say("endgame money"), "slab": say("slab")}


def feature(data: Path) -> Feature:
    pages, store = Blueprint("score", __name__), EditionStore(data)

    @pages.get("/score")
    def page() -> str:
        return render_template(
            "bagged-and-boarded/score/form.html",
            edition=LearningEdition.of(stored := store.in_use(GAME)),
            guessed=stored.catalogue,
            publisher_name=publisher_name,
            seats=range(PLAYERS[-1]),
            endgame_slots=range(MOST_ENDGAME_CARDS),
            card_text=card_text,
            prizes_assumed=prizes_assumed,
            photos="photos" in current_app.blueprints,
        )

    @pages.post("/score/hero")
    def name_hero() -> dict[str, str]:
        name, used = request.form["name"], request.form.getlist("used")
        store.revise(GAME, lambda edition: with_hero(edition, name, used))
        return {"go": url_for("score.page")}

    @pages.post("/score")
    def add_up() -> dict[str, str]:
        """The score, once each assumption that it rests on has been answered or put off."""
        put_off, place = request.form.get("put_off", "").split(), request.form.get("place")
        edition, sheet, final = _score(store.in_use(GAME))
        question = next((each for each in questions(edition, sheet) if each.key == place), None)
        if question and "later" in request.form:
            put_off.append(question.key)
        elif question:
            name = request.form.get("answer") or request.form.get("name", "")
            store.revise(GAME, partial(_told, sheet, question, name))
        elif guess := checking.asked(GAME, edition, final.assumed):
            if fact := checking.answer(guess, edition):
                store.revise(GAME, partial(_answered, guess, fact))
            else:
                put_off.append(guess.place)
        edition, sheet, final = _score(store.in_use(GAME))
        guesses = checking.guesses(GAME, edition, final.assumed)
        page = render_template(
            "bagged-and-boarded/score/form_result.html",
            final=final,
            guesses=guesses,
            question=next((q for q in questions(edition, sheet) if q.key not in put_off), None),
            # A publisher's heroes are asked for one by one, where the answer can be another.
            due=[each for each in guesses if each.mendable and each.place not in put_off],
            fields={"sheet": request.form["sheet"], "put_off": " ".join(put_off)},
        )
        return {"sheet": page}

    return Feature(pages, links=(_LINK,), home_links=(_LINK,))


def _score(stored: Edition) -> tuple[Edition, Sheet, FinalScore]:
    edition = LearningEdition.of(stored)
    try:
        typed = msgspec.json.decode(request.form["sheet"], type=dict[str, Any])
        sheet = sheet_from(typed, edition)
    except RecursionError:
        raise BadInput.say("The sheet is nested too deeply.") from None
    except Misfit as error:
        raise BadInput(_with_whose(typed, error)) from None
    return edition, sheet, final_score(edition, sheet.players, sheet.dealt)


def _told(sheet: Sheet, question: Question, name: str, edition: Edition) -> Edition:
    new = answered(edition, sheet, question.about, name)
    _score(new)  # An answer that makes one card of two is refused, and not kept.
    return new


def _answered(guess: Guess, fact: Fact, edition: Edition) -> Edition:
    moved = tuple(giving_way(edition, [fact]))
    return with_facts(edition, judge(edition, [guess.part], FixEdition((fact,)), moved).facts)


def _with_whose(typed: dict[str, Any], error: Misfit) -> Words:
    """Messages about cards name their player already; those about an amount don't."""
    match error.place:
        case ("players", int(seat), *_, str(field)) if field in _FIELDS:
            name = typed["players"][seat].get("name")
            return say(
                "%(name)s's %(amount)s: %(cause)s",
                name=name,
                amount=_FIELDS[field],
                cause=error.reason,
            )
    return error.reason
