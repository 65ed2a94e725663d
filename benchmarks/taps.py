"""The taps in whole four-player games, found by walking the real pages' buttons and sheets.

python -m benchmarks.taps [--games N] [--level L]
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from urllib.parse import urljoin

from flask.testing import FlaskClient

from benchmarks.finger import Element, Finger, Page, Way
from benchmarks.games import GAMES, PLUGINS
from companion.engine.commands import Command, SeatCommand, Throw
from companion.engine.game import AnyGame, Seating
from companion.engine.seats import Level
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from companion.virtual.people import People
from companion.virtual.play import PLAYERS, play_out
from web.access import path_for
from web.app import create_app
from web.stream import Streams


class Move(NamedTuple):
    command: Command
    taps: tuple[str, ...]


def moves_of(table: Table, client: FlaskClient, keys: Keys, people: People) -> list[Move]:
    """Plays the game out, with dice, a camera and, above Assistant level, phones."""
    live = table.snapshot().live
    assert live is not None
    game, level = live.game, people.setup.seating.level
    moves: list[Move] = []
    leftover: list[Element] = []
    for played in play_out(game, people):
        command = played.command
        if played.by_camera or isinstance(command, Throw):
            leftover = []
        else:
            screens = [keys.host()]
            if isinstance(command, SeatCommand) and level is not Level.ASSISTANT:
                screens.append(keys.seat(live.id, command.seat))
            pages = {key: cache(partial(_elements, client, path_for(key))) for key in screens}
            fingers = [
                Finger(elements_at, option, command)
                for seat in (None, *range(len(live.players)))
                for option in game.options(played.before, seat)
                if option.covers(command)
                for elements_at in pages.values()
            ]
            way = _shortest(way for finger in fingers for way in finger.from_address(""))
            if way is None:
                raise SystemExit(f"No button leads to {command} at {level} level.")
            onward = _shortest(w for finger in fingers for w in finger.among(leftover))
            if onward and len(onward.taps) <= len(way.taps):
                way, moves[-1] = onward, Move(moves[-1].command, moves[-1].taps[:-1])
            moves.append(Move(command, way.taps))
            leftover = list(way.leftover)
        table.submit(command)
    return moves


def _shortest(ways: Iterable[Way]) -> Way | None:
    return min(ways, key=lambda way: len(way.taps), default=None)


def _elements(client: FlaskClient, link: str, address: str) -> list[Element]:
    return Page(client.get(urljoin(link, address)).text).elements


def taps_in_a_game(game: AnyGame, people: People) -> list[Move]:
    with tempfile.TemporaryDirectory() as data, Journal(Path(data), GAMES) as journal:
        table, keys = Table(journal), Keys(journal)
        dealer = OwnersBox(table, Path(data), has_camera=False)
        client = create_app(PLUGINS, table, keys, dealer, Streams(table)).test_client()
        table.start(game, people.setup)
        return moves_of(table, client, keys, people)


def print_days(moves: list[Move]) -> None:
    """For a game that is played in days: the taps of one, without the final scoring."""
    counts = [(type(move.command).__name__, len(move.taps)) for move in moves]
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
    parser.add_argument("--level", type=Level, choices=Level)
    asked = parser.parse_args()
    for game in GAMES.values():
        for level in [asked.level] if asked.level else Level:
            seating = Seating(level, PLAYERS[:4], camera=game.row_rules is not None)
            tables = (PLUGINS[game.id].people(seating, seed) for seed in range(asked.games))
            played = [taps_in_a_game(game, people) for people in tables]
            totals = [sum(len(move.taps) for move in moves) for moves in played]
            print(f"{game.title}, {level}: {mean(totals):.0f} taps ({min(totals)}–{max(totals)})")
            if level is Level.ASSISTANT:
                print_days([move for moves in played for move in moves])


if __name__ == "__main__":
    main()
