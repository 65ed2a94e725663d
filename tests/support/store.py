"""A game to put on a table in tests that are not about its rules."""

from random import Random

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.rules.game import GAME

NAMES = ("Ana", "Ben", "Cleo", "Dev")


def start_store(table, level=Level.SCOREKEEPER, names=NAMES, bots=()):
    setup = GAME.prepare(Seating(level, names, bots), GAME.default_edition(), {}, Random(0))
    table.start(GAME, setup)
    return table.snapshot().live
