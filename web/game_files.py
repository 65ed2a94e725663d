"""Each game's templates and static files, which lie in its own folder and go by its id."""

from pathlib import Path

from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, PrefixLoader

from companion.plugin import Plugins

WEB = Path(__file__).parent


def loader(plugins: Plugins, *shared: str) -> BaseLoader:
    games = {name: FileSystemLoader(each.web / "templates") for name, each in plugins.items()}
    return ChoiceLoader([FileSystemLoader([WEB / each for each in shared]), PrefixLoader(games)])


def static_file(plugins: Plugins, name: str) -> tuple[Path, str]:
    game_id, _, rest = name.partition("/")
    return (plugins[game_id].web / "static", rest) if game_id in plugins else (WEB / "static", name)
