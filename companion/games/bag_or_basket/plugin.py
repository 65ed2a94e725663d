"""Bag or Basket?, as the platform finds it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from companion.engine.commands import Throw
from companion.engine.words import say
from companion.games.bag_or_basket.bots.coach import advise
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.lesson import LESSON
from companion.games.bag_or_basket.virtual.people import Shoppers
from companion.games.bag_or_basket.virtual.study import STUDY
from companion.plugin import Plugin

if TYPE_CHECKING:
    from companion.printing.kits import Kit
    from web.features import Feature


def _kits() -> dict[str, Kit]:
    from companion.games.bag_or_basket.printing.kits import KITS

    return KITS


def _features(data: Path, virtual: bool) -> list[Feature]:
    from companion.games.bag_or_basket.web import took

    return [took.feature()]


PLUGIN = Plugin(
    game=GAME,
    web=Path(__file__).with_name("web"),
    rank=2,
    dice=lambda edition: ("d6", "d12"),
    lamps=lambda edition: [say("lane %(lane)s", lane=lane) for lane in edition.lanes],
    people=Shoppers,
    study=STUDY,
    lesson=LESSON,
    coach=advise,
    begins_play=lambda command: isinstance(command, Throw),
    kits=_kits,
    features=_features,
)
