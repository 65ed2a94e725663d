"""The games that the companion knows."""

from companion.engine.game import AnyGame
from companion.games.bag_or_basket.game import GAME as BAG_OR_BASKET

GAMES: dict[str, AnyGame] = {game.id: game for game in (BAG_OR_BASKET,)}
