"""Each game's templates and static files, which lie in its own folder and go by its id."""

import inspect
from pathlib import Path

from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, PrefixLoader

from companion.games import GAMES

WEB = Path(__file__).parent
FOLDERS = {
    game.id: Path(inspect.getfile(game.edition_type)).parents[1] / "web" for game in GAMES.values()
}


def loader(*shared: str) -> BaseLoader:
    games = {name: FileSystemLoader(folder / "templates") for name, folder in FOLDERS.items()}
    return ChoiceLoader([FileSystemLoader([WEB / each for each in shared]), PrefixLoader(games)])


def static_file(name: str) -> tuple[Path, str]:
    game_id, _, rest = name.partition("/")
    return (FOLDERS[game_id] / "static", rest) if game_id in FOLDERS else (WEB / "static", name)
