"""The games that are installed. Everything else is handed them."""

import logging
from functools import cache
from importlib.metadata import entry_points
from typing import TYPE_CHECKING

from companion.engine.game import AnyGame
from companion.plugin import Plugin, Plugins

if TYPE_CHECKING:
    from companion.printing.kits import Kit

GROUP = "tabletop_companion.games"

log = logging.getLogger(__name__)


@cache
def installed_plugins() -> Plugins:
    found: dict[str, Plugin] = {}
    for entry in entry_points(group=GROUP):
        try:
            plugin = entry.load()
            if not isinstance(plugin, Plugin) or plugin.game.id != entry.name:
                raise TypeError(f"{entry.value} is no Plugin for a game with that id")
            if found.setdefault(entry.name, plugin) is not plugin:
                raise ValueError(f"{entry.value} takes the id of another game")
        except Exception as error:
            # Somebody else's code can fail in any way, and must cost its own game only.
            log.warning("The game %s is left out (%r).", entry.name, error)
    return dict(sorted(found.items(), key=lambda each: (each[1].rank, each[0])))


def plugin_called(game_id: str) -> Plugin:
    return installed_plugins()[game_id]


def installed_games() -> dict[str, AnyGame]:
    return {game_id: plugin.game for game_id, plugin in installed_plugins().items()}


def installed_kits() -> "dict[str, Kit]":
    plugins = installed_plugins().values()
    return {name: kit for plugin in plugins for name, kit in plugin.kits().items()}
