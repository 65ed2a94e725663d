"""The games that the companion knows."""

from companion.engine.game import AnyGame
from companion.games.bag_or_basket.rules.game import GAME as BAG_OR_BASKET
from companion.games.bagged_boarded.rules.game import GAME as BAGGED_AND_BOARDED

GAMES: dict[str, AnyGame] = {game.id: game for game in (BAGGED_AND_BOARDED, BAG_OR_BASKET)}
