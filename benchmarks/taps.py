"""The taps in whole four-player games, found by walking the real pages' buttons and sheets.

python -m benchmarks.taps [--games N]
"""

import argparse
import json
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from statistics import mean
from typing import Any
from urllib.parse import parse_qs, urlsplit

from flask.testing import FlaskClient

from companion.engine.commands import Command, SeatCommand, Throw
from companion.engine.game import AnyGame, Seating
from companion.engine.options import Option
from companion.engine.seats import Level
from companion.games import GAMES
from companion.table.dealer import OwnersBox
from companion.table.journal import Journal
from companion.table.keys import Keys
from companion.table.table import Table
from companion.virtual.play import PEOPLE, PLAYERS, play_out
from web.access import path_for
from web.app import create_app
from web.menus import as_json
from web.stream import Streams

NO_WAY = 10**6


class Tappable(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.elements: list[dict[str, Any]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.elements.append(dict(attrs))

    def having(self, attribute: str) -> list[dict[str, Any]]:
        return [element for element in self.elements if attribute in element]


def fewest_taps(client: FlaskClient, address: str, option: Option, command: Command) -> int:
    page, sent = Tappable(client.get(address).text), json.loads(as_json(command))
    if any(json.loads(button["data-command"]) == sent for button in page.having("data-command")):
        return 1
    for form in page.having("data-fill"):
        blanks = {blank["data-field"]: blank["data-kind"] for blank in page.having("data-field")}
        rest = dict.fromkeys(blanks)
        if json.loads(form["data-fill"]) | rest != sent | rest:
            return NO_WAY
        # Typing an amount counts as one tap, and Done as another.
        return sum(
            len(getattr(command, field)) + 1 if kind == "PickSeveral" else 1 + (kind == "Amount")
            for field, kind in blanks.items()
        )
    ways = {
        sheet
        for sheet in (button["data-sheet"] for button in page.having("data-sheet"))
        if (path := tuple(parse_qs(urlsplit(sheet).query).get("path", ())))
        and option.path[: len(path)] == path
    }
    return 1 + min((fewest_taps(client, way, option, command) for way in ways), default=NO_WAY)


def taps_in_a_game(game: AnyGame, level: Level, seed: int) -> int:
    """With electronic dice and a camera; above Assistant level everyone has a phone too."""
    people = PEOPLE[game.id](Seating(level, PLAYERS[:4], camera=game.row_rules is not None), seed)
    with tempfile.TemporaryDirectory() as data, Journal(Path(data)) as journal:
        table, keys = Table(journal), Keys(journal)
        dealer = OwnersBox(table, Path(data), has_camera=False)
        client = create_app(table, keys, dealer, Streams(table)).test_client()
        table.start(game, people.setup)
        total = 0
        for played in play_out(game, people):
            command = played.command
            if not played.by_camera and not isinstance(command, Throw):
                screens = [keys.host()]
                if isinstance(command, SeatCommand) and level is not Level.ASSISTANT:
                    screens.append(keys.seat(journal.games()[0].id, command.seat))
                taps = min(
                    fewest_taps(client, path_for(key), option, command)
                    for seat in (None, *range(4))
                    for option in game.options(played.before, seat)
                    if option.covers(command)
                    for key in screens
                )
                if taps >= NO_WAY:
                    raise SystemExit(f"No button leads to {command} at {level} level, seed {seed}.")
                total += taps
            table.submit(command)
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    games = parser.parse_args().games
    for game in GAMES.values():
        for level in Level:
            counts = [taps_in_a_game(game, level, seed) for seed in range(games)]
            print(f"{game.title}, {level}: {mean(counts):.0f} taps ({min(counts)}–{max(counts)})")


if __name__ == "__main__":
    main()
