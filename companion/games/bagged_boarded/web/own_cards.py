"""“Not here”: a superpower or an endgame card is typed in when it first comes up."""

from functools import partial
from pathlib import Path
from typing import Any

from flask import Blueprint, g, render_template, request, url_for

from companion.engine.editions.form import Field, Listing, Part
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import Words, say, shown
from companion.games.bagged_boarded.edition.form import ENDGAME_CARDS, SUPERPOWERS
from companion.games.bagged_boarded.edition.parts import EndgameCard, Superpower
from companion.games.bagged_boarded.model.commands import NameEndgameCard, NameSuperpower
from companion.games.bagged_boarded.model.holdings import DealtCard
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules.box.own_cards import checked_with
from companion.games.bagged_boarded.rules.ending import dealing
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.owners_editions import EditionStore
from web.access import visitor
from web.api.play import receipt_for
from web.editions import form
from web.editions.fields import from_text
from web.features import Feature
from web.menus import as_json
from web.pages.dashboard import live_game


def feature(data: Path) -> Feature:
    pages, store = Blueprint("own_cards", __name__, url_prefix="/own-card"), EditionStore(data)
    page = partial(render_template, f"{GAME.id}/box/own_card.html", game=GAME)

    @pages.get("/superpower")
    def superpower() -> str:
        _state()
        blank = {"kind": "ongoing", "effect": "by_hand"}
        return page(title=say("Name a superpower"), fields=_columns(SUPERPOWERS), blank=blank)

    @pages.get("/endgame")
    def endgame_card() -> str:
        fields = _endgame_fields(_state())
        return page(title=say("Name an endgame card"), fields=fields, blank={"kind": "by_hand"})

    @pages.post("/superpower")
    def keep() -> dict[str, str]:
        card = Superpower(**_typed(_columns(SUPERPOWERS)))
        seat, hero = request.args.get("seat", -1, type=int), request.args.get("hero", "")
        return enter(NameSuperpower(seat, hero, card))

    @pages.post("/endgame")
    def deal() -> dict[str, str]:
        typed = _typed(_endgame_fields(_state()))
        publisher, prizes = typed.pop("publisher"), tuple(typed.pop("prizes"))
        card = EndgameCard(**typed, prizes=prizes, of_publisher=publisher is not None)
        old = request.args.get("card")
        instead_of = DealtCard(old, request.args.get("publisher") or None) if old else None
        return enter(NameEndgameCard(card, publisher, instead_of))

    def enter(command: NameSuperpower | NameEndgameCard) -> dict[str, str]:
        if request.form.get("game") != live_game().id:
            raise Refusal.say("Another game is on the table now.")
        receipt = receipt_for(request.form.get("id"), as_json(command))
        g.table.submit(command, visitor().sender, receipt)
        saved = form.saved(url_for("dashboard.table"))
        try:
            store.revise(GAME, partial(checked_with, card=command.card))
        except (BadInput, Refusal) as error:
            why = say("This game has the card, but later games won't. %(why)s", why=error.reason)
            saved["message"] = shown(why)
        return saved

    return Feature(pages)


def _state() -> State:
    state = live_game().state
    if not isinstance(state, State):
        raise Refusal.say("Another game is on the table now.")
    return state


def _columns(part: Part) -> tuple[Field, ...]:
    (listing,) = part.fields
    assert isinstance(listing, Listing)
    return listing.columns


def _endgame_fields(state: State) -> tuple[Field, ...]:
    """The token that lies on the card says that it takes one."""
    tokens: dict[str | None, Words] = {None: say("any publisher")}
    tokens |= {name: name for name in dealing.tokens(state)}
    token = Field(("publisher",), say("From"), "choice", tokens)
    return tuple(token if f.place == ("of_publisher",) else f for f in _columns(ENDGAME_CARDS))


def _typed(fields: tuple[Field, ...]) -> dict[str, Any]:
    named = {str(field.place[0]): field for field in fields}
    return {key: from_text(field, request.form.get(key, "")) for key, field in named.items()}
