"""A good entered on the shared screen, by a shopper with no phone."""

from flask import Blueprint, render_template, request

from companion.engine.errors import Refusal
from companion.games.bag_or_basket.rules import shopping
from companion.games.bag_or_basket.rules.game import GAME
from web.features import Feature
from web.pages.dashboard import live_game


def feature() -> Feature:
    pages = Blueprint("took", __name__)

    @pages.get("/took")
    def sheet() -> str:
        live, seat = live_game(), request.args.get("seat", -1, type=int)
        if live.game is not GAME or seat not in live.state.in_store or live.status.over:
            raise Refusal.say("That isn't possible any more: the game has moved on.")
        throws = shopping.open_throws(live.state, seat)
        throw = request.args.get("throw", live.state.throw, type=int)
        return render_template(
            f"{GAME.id}/took.html",
            view=live.view(None),
            seat=seat,
            throw=throw,
            throws=throws,
            offers=shopping.any_take(live.state, seat, throw) if throw in throws else {},
        )

    return Feature(pages)
