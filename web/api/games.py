"""The public routes about a game as a whole, and the description of all public routes."""

import threading
from collections.abc import Mapping, Sequence
from typing import Any

from flask import Blueprint, current_app
from msgspec import Struct

from companion.archive import keeping
from companion.engine.errors import BadInput
from companion.engine.game import Seating
from companion.engine.names import quoted, suggestion
from companion.engine.options import Pick, PickSeveral
from companion.engine.seats import Level, Seat, tidy_names
from companion.engine.words import joined, say
from companion.table.dealer import Dealer
from companion.table.table import Table
from web.access import host_only
from web.api.answers import Done, Started
from web.api.openapi import description, public
from web.api.play import Request, receipt_for, receipt_of
from web.menus import as_json
from web.pages.dashboard import live_game


class NewGameRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    """`bots` are seats, and `colours` go by seat. `answers` are to the set-up page's questions.
    Unless `camera` is false, a camera that is attached follows the game."""

    game: str
    level: Level
    players: tuple[str, ...]
    colours: tuple[str, ...] = ()
    bots: tuple[Seat, ...] = ()
    camera: bool = True
    answers: dict[str, Any] = {}
    id: str | None = None


class RenameRequest(Request):
    """A player who has that `colour` already gets this player's."""

    seat: Seat
    name: str
    colour: str | None = None


def blueprint(table: Table, dealer: Dealer) -> Blueprint:
    api = Blueprint("api_games", __name__, url_prefix="/api")
    games, starting = table.journal.installed, threading.Lock()

    @api.post("/games")
    @public()
    def new_game(asked: NewGameRequest) -> Started:
        """Put a new game on the table. The one before it stays stored. For the host only."""
        host_only()
        if (game := games.get(asked.game)) is None:
            unknown = say("This companion knows no game %(text)s.", text=quoted(asked.game))
            raise BadInput(joined([unknown, suggestion(asked.game, games)]))
        if asked.level not in game.levels:
            raise BadInput.say("Pick a level: %(levels)s.", levels=", ".join(game.levels))
        game.check_player_count(len(asked.players))
        for colour in asked.colours:
            keeping.check_colour(colour)
        if not len(set(asked.colours)) == len(asked.colours) <= len(asked.players):
            raise BadInput.say("Give each player one colour of their own.")
        watched = asked.camera and dealer.has_camera and game.row_rules is not None
        names = tidy_names(asked.players)
        seating = Seating(asked.level, names, asked.bots, watched, asked.colours)
        game.check_bots(seating)
        answers = _answers(dealer.questions(game), asked.answers)
        receipt = receipt_for(asked.id, as_json(asked))
        with starting:
            if table.journal.has_receipt(receipt):
                return {"repeat": True}
            dealer.start(game, seating, answers, receipt)
            return {"game": (table.snapshot().live or live_game()).id}

    @api.post("/rename")
    @public()
    def rename(asked: RenameRequest) -> Done:
        """Rename a player throughout the game on the table. For the host only."""
        host_only()
        receipt, game_id = receipt_of(asked), live_game().id
        done = keeping.rename(table, game_id, asked.seat, asked.name, asked.colour, receipt)
        return {} if done else {"repeat": True}

    @api.get("/openapi.json")
    @public()
    def openapi() -> dict[str, Any]:
        """This description."""
        return description(current_app, games)

    return api


def _answers(questions: Sequence[Pick | PickSeveral], given: Mapping[str, Any]) -> dict[str, Any]:
    asked, answers = {question.field: question for question in questions}, {}
    for field, answer in given.items():
        if field not in asked:
            unknown = say("The key %(text)s is unknown.", text=quoted(field))
            raise BadInput(joined([unknown, suggestion(field, asked)]))
        values = {as_json(choice.value): choice.value for choice in asked[field].choices}
        several = isinstance(asked[field], PickSeveral)
        picked = [as_json(each) for each in (answer if isinstance(answer, list) else [answer])]
        if several != isinstance(answer, list) or not values.keys() >= set(picked):
            choices = ", ".join(values)
            raise BadInput.say(
                "The answer to %(text)s isn't among %(choices)s.",
                text=quoted(field),
                choices=f"[{choices}]" if several else choices,
            )
        answers[field] = tuple(values[each] for each in picked) if several else values[picked[0]]
    return answers
