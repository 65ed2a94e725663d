"""The taps in whole four-player games, found by walking the real pages' buttons and sheets.

python -m benchmarks.taps [--games N]
"""

import argparse
import json
import tempfile
from collections import Counter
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
    """A page's elements. `taps` is 1, or 2 for one that is folded away in a <details>."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.elements: list[dict[str, Any]] = []
        self._folds = 0
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._folds += tag == "details"
        self.elements.append({**dict(attrs), "taps": 1 + self._folds})

    def handle_endtag(self, tag: str) -> None:
        self._folds -= tag == "details"

    def having(self, attribute: str) -> list[dict[str, Any]]:
        return [element for element in self.elements if attribute in element]


def fewest_taps(client: FlaskClient, address: str, option: Option, command: Command) -> int:
    page, sent = Tappable(client.get(address).text), json.loads(as_json(command))
    for button in page.having("data-command"):
        if json.loads(button["data-command"]) == sent:
            return int(button["taps"])
    blanks = {blank["data-field"]: blank["data-kind"] for blank in page.having("data-field")}
    rest = dict.fromkeys(blanks)
    if any(
        json.loads(form["data-fill"]) | rest == sent | rest for form in page.having("data-fill")
    ):
        # Typing an amount counts as one tap, and Done as another.
        return sum(
            len(getattr(command, field)) + 1 if kind == "PickSeveral" else 1 + (kind == "Amount")
            for field, kind in blanks.items()
        )
    ways = {
        (button["data-sheet"], button["taps"])
        for button in page.having("data-sheet")
        if leads_towards(button["data-sheet"], option, command)
    }
    counts = (taps + fewest_taps(client, way, option, command) for way, taps in ways)
    return min(counts, default=NO_WAY)


def leads_towards(sheet: str, option: Option, command: Command) -> bool:
    query = parse_qs(urlsplit(sheet).query)
    path = tuple(query.get("path", ()))
    if "seat" in query and query["seat"] != [str(getattr(command, "seat", None))]:
        return False
    return bool(path or "seat" in query) and option.path[: len(path)] == path


def taps_in_a_game(game: AnyGame, level: Level, seed: int) -> list[tuple[str, int]]:
    """Each command's kind and taps, with dice, a camera and, above Assistant level, phones."""
    people = PEOPLE[game.id](Seating(level, PLAYERS[:4], camera=game.row_rules is not None), seed)
    with tempfile.TemporaryDirectory() as data, Journal(Path(data)) as journal:
        table, keys = Table(journal), Keys(journal)
        dealer = OwnersBox(table, Path(data), has_camera=False)
        client = create_app(table, keys, dealer, Streams(table)).test_client()
        table.start(game, people.setup)
        counts = []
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
                counts.append((type(command).__name__, taps))
            table.submit(command)
    return counts


def print_days(counts: list[tuple[str, int]]) -> None:
    """For a game that is played in days: the taps of one, without the final scoring."""
    by_kind: Counter[str] = Counter()
    for kind, taps in counts:
        if not kind.startswith("Declare"):
            by_kind[kind] += taps
    if days := sum(kind == "EndDay" for kind, _ in counts):
        parts = ", ".join(f"{kind} {taps / days:.1f}" for kind, taps in by_kind.most_common())
        print(f"  {by_kind.total() / days:.1f} a day, in {days} days: {parts}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    games = parser.parse_args().games
    for game in GAMES.values():
        for level in Level:
            played = [taps_in_a_game(game, level, seed) for seed in range(games)]
            totals = [sum(taps for _, taps in counts) for counts in played]
            print(f"{game.title}, {level}: {mean(totals):.0f} taps ({min(totals)}–{max(totals)})")
            if level is Level.ASSISTANT:
                print_days([count for counts in played for count in counts])


if __name__ == "__main__":
    main()
