"""All that a game hands to the platform: one object, named by an entry point.

Every command loads every plug-in, so whatever needs Flask, OpenCV or ReportLab is given as a
function that imports it when called.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.engine.commands import Command, Die, SeatCommand, Throw
from companion.engine.game import AnyGame
from companion.engine.options import Option
from companion.engine.words import Words
from companion.virtual.study import Study

if TYPE_CHECKING:
    import click

    from companion.devices.camera.cards import Cards
    from companion.printing.kits import Kit
    from companion.virtual.lesson import Lesson
    from companion.virtual.people import People
    from web.features import Feature


class Subcommand(NamedTuple):
    summary: str
    load: Callable[[], click.Command]


@dataclass(frozen=True, kw_only=True)
class Plugin:
    game: AnyGame
    web: Path
    """The folder of its `templates` and `static`, which pages name as "<game id>/<file>"."""
    rank: int = 100
    """Lists begin with the lowest, and the demo plays it unless told otherwise."""

    dice: Callable[[Any], Sequence[Die]] = lambda edition: ()
    """The dice that can be due with an edition."""
    lamps: Callable[[Any], Sequence[Words]] = lambda edition: ()
    """The places, in order from 1, that each have a red and a blue lamp."""
    cards: Callable[[Any], Cards] | None = None
    """An edition's cards and rows for the camera. It goes with the game's `row_rules`."""

    people: Callable[..., People]
    """Its virtual players. `partial(RandomPlayers, game)` will do for a start."""
    study: Study = field(default_factory=Study)
    lesson: Lesson | None = None
    """It goes with the templates `how_to_play.html` and `practice.html`."""
    coach: Callable[[Any, Sequence[Option]], object] | None = None
    """Advice for its `coach.html`, from a seat's view and options alone."""
    begins_play: Callable[[Command], bool] = lambda command: isinstance(
        command, SeatCommand | Throw
    )
    """Until such an entry, a phone may pick a free seat."""
    kits: Callable[[], Mapping[str, Kit]] = dict
    features: Callable[[Path, bool], Sequence[Feature]] = lambda data, virtual: ()
    """Its own pages, given the data folder and whether the table is the demo's."""
    commands: Mapping[str, Subcommand] = field(default_factory=dict)


Plugins = Mapping[str, Plugin]
"""By their games' ids."""


def practice_cards(plugins: Iterable[Plugin]) -> Cards | None:
    """Those of the first game with cards, in its default edition: the deck is drawn only once."""
    return next((each.cards(each.game.default_edition()) for each in plugins if each.cards), None)
