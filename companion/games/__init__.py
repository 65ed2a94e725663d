"""The games that the companion knows."""

from companion.engine.game import AnyGame

GAMES: dict[str, AnyGame] = {}
