"""Bagged & Boarded, as the platform finds it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from companion.engine.commands import SeatCommand
from companion.games.bagged_boarded.bots.coach import advise
from companion.games.bagged_boarded.model.commands import EndDay
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.lesson import LESSON
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.games.bagged_boarded.virtual.study import STUDY
from companion.plugin import Plugin, Subcommand

if TYPE_CHECKING:
    import click

    from companion.devices.camera.cards import Cards
    from companion.games.bagged_boarded.edition.facts import Edition
    from companion.printing.kits import Kit
    from web.features import Feature


def _cards(edition: Edition) -> Cards:
    from companion.games.bagged_boarded.printing.practice_deck import cards_of

    return cards_of(edition)


def _kits() -> dict[str, Kit]:
    from companion.games.bagged_boarded.printing.kits import KITS

    return KITS


def _features(data: Path, virtual: bool) -> list[Feature]:
    from companion.games.bagged_boarded.web import box, mends, own_cards, score

    return [box.feature(data), score.feature(data), own_cards.feature(data), mends.feature(data)]


def _score() -> click.Command:
    from companion.games.bagged_boarded.commands.score import score

    return score


PLUGIN = Plugin(
    game=GAME,
    web=Path(__file__).with_name("web"),
    rank=1,
    cards=_cards,
    people=Collectors,
    study=STUDY,
    lesson=LESSON,
    coach=advise,
    begins_play=lambda command: isinstance(command, SeatCommand | EndDay),
    kits=_kits,
    features=_features,
    commands={"score": Subcommand("Score a finished game of Bagged & Boarded.", _score)},
)
