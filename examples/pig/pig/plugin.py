"""Pig, as the platform finds it."""

from functools import partial
from pathlib import Path

from companion.plugin import Plugin
from companion.virtual.random_players import RandomPlayers
from pig.rules import GAME

PLUGIN = Plugin(
    game=GAME,
    web=Path(__file__).with_name("web"),
    dice=lambda edition: ("d6",),
    people=partial(RandomPlayers, GAME),
)
