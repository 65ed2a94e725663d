"""The games that are installed. Everything else is handed them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING

from companion.engine.game import AnyGame
from companion.plugin import Plugin, Plugins

if TYPE_CHECKING:
    from companion.printing.kits import Kit
    from web.features import Feature

GROUP = "tabletop_companion.games"

log = logging.getLogger(__name__)


@contextmanager
def _contained(what: str) -> Iterator[None]:
    """Somebody else's code can fail in any way, and must cost its own game only."""
    try:
        yield
    except (Exception, SystemExit) as error:
        log.warning("%s is left out (%r).", what, error)


@cache
def installed_plugins() -> Plugins:
    found: dict[str, Plugin] = {}
    for entry in entry_points(group=GROUP):
        with _contained(f"The game {entry.name}"):
            plugin = entry.load()
            if not isinstance(plugin, Plugin) or plugin.game.id != entry.name:
                raise TypeError(f"{entry.value} is no Plugin for a game with that id")
            if found.setdefault(entry.name, plugin) is not plugin:
                raise ValueError(f"{entry.value} takes the id of another game")
    return dict(sorted(found.items(), key=lambda each: (each[1].rank, each[0])))


def plugin_called(game_id: str) -> Plugin:
    return installed_plugins()[game_id]


def installed_games() -> dict[str, AnyGame]:
    return {game_id: plugin.game for game_id, plugin in installed_plugins().items()}


def installed_kits() -> "dict[str, Kit]":
    kits: dict[str, Kit] = {}
    for game_id, plugin in installed_plugins().items():
        with _contained(f"What {game_id} has to print"):
            kits |= plugin.kits()
    return kits


def installed_features(data: Path, *, virtual: bool) -> "list[Feature]":
    features: list[Feature] = []
    for game_id, plugin in installed_plugins().items():
        with _contained(f"What {game_id} adds to the pages"):
            features += plugin.features(data, virtual)
    return features
