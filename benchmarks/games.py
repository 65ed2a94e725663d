"""The installed games, as the commands hand them out."""

from companion.cli.plugins import installed_games, installed_plugins

PLUGINS, GAMES = installed_plugins(), installed_games()
