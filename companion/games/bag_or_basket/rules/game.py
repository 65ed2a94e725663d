"""Bag or Basket?, as the engine's contract has it."""

from functools import reduce
from operator import or_

from companion.engine.game import Game
from companion.engine.seats import Level
from companion.engine.words import say
from companion.games.bag_or_basket.bots.shopper import ShopperBot
from companion.games.bag_or_basket.edition.facts import GAME_ID, PLAYERS, Edition, default_edition
from companion.games.bag_or_basket.edition.form import EDITOR
from companion.games.bag_or_basket.model.events import AnyEvent
from companion.games.bag_or_basket.model.evolve import evolve
from companion.games.bag_or_basket.rules import decide, setup
from companion.games.bag_or_basket.rules.corrections import corrections
from companion.games.bag_or_basket.rules.views.narrate import narrate
from companion.games.bag_or_basket.rules.views.preview import PREVIEWS
from companion.games.bag_or_basket.rules.views.recap import RECAP
from companion.games.bag_or_basket.rules.views.view import status, view

GAME = Game(
    id=GAME_ID,
    title="Bag or Basket?",
    players=PLAYERS,
    levels={
        Level.ASSISTANT: say(
            "Throws, specials, cameras and the plea. Check lists stay on paper. Four players: "
            "about 20 taps in all."
        ),
        Level.SCOREKEEPER: say(
            "Also check lists and cash, and it settles each accusation. Four players: about 120 "
            "taps in all."
        ),
        Level.REFEREE: say(
            "Also the board and every move. Needs no pieces, and bots can fill seats. Four "
            "players: about 280 taps in all."
        ),
    },
    setup_type=setup.StoreSetup,
    edition_type=Edition,
    command_type=reduce(or_, decide.RULES),
    event_type=AnyEvent,
    default_edition=default_edition,
    questions=setup.questions,
    prepare=setup.prepare,
    begin=setup.begin,
    decide=decide.decide,
    evolve=evolve,
    options=decide.options,
    view=view,
    corrections=corrections,
    narrate=narrate,
    status=status,
    money_unit="dollars",
    recap=RECAP,
    previews=PREVIEWS,
    editor=EDITOR,
    bot=ShopperBot,
)
