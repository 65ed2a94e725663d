"""The taps in a whole game, found by walking the real pages' buttons and sheets."""

import tempfile
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from flask.testing import FlaskClient

from companion.engine.commands import Command, SeatCommand, Throw
from companion.engine.game import AnyGame
from companion.engine.seats import Level
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from companion.virtual.people import People
from companion.virtual.play import play_out
from tests.support.finger import Element, Finger, Page, Way
from tests.support.games import GAMES, PLUGINS
from web.access import path_for
from web.app import create_app
from web.serving.stream import Streams


class Tapped(NamedTuple):
    command: Command
    taps: tuple[str, ...]


def moves_of(
    table: Table, client: FlaskClient, keys: Keys, people: People, *, patches: bool = False
) -> list[Tapped]:
    """Plays the game out, with dice, a camera and, above Assistant level, phones."""
    live = table.snapshot().live
    assert live is not None
    game, level = live.game, people.setup.seating.level
    moves: list[Tapped] = []
    leftover: list[Element] = []
    for played in play_out(game, people, patches=patches):
        command = played.command
        if played.by_camera or isinstance(command, Throw):
            leftover = []
        elif played.asked:
            moves.append(Tapped(command, ("#panels button.doubt",)))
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
                way, moves[-1] = onward, Tapped(moves[-1].command, moves[-1].taps[:-1])
            moves.append(Tapped(command, way.taps))
            leftover = list(way.leftover)
        table.submit(command)
    return moves


def _shortest(ways: Iterable[Way]) -> Way | None:
    return min(ways, key=lambda way: len(way.taps), default=None)


def _elements(client: FlaskClient, link: str, address: str) -> list[Element]:
    return Page(client.get(urljoin(link, address)).text).elements


def taps_in_a_game(game: AnyGame, people: People, *, patches: bool = False) -> list[Tapped]:
    with tempfile.TemporaryDirectory() as data, Journal(Path(data), GAMES) as journal:
        table, keys = Table(journal), Keys(journal)
        dealer = OwnersBox(table, Path(data), has_camera=False)
        client = create_app(PLUGINS, table, keys, dealer, Streams(table)).test_client()
        table.start(game, people.setup)
        return moves_of(table, client, keys, people, patches=patches)


def by_day(moves: list[Tapped]) -> dict[str, float]:
    """The taps of an average day by the kind of command, without the final scoring."""
    kinds = [type(move.command).__name__ for move in moves]
    taps: Counter[str] = Counter()
    for kind, move in zip(kinds, moves, strict=True):
        if not kind.startswith("Declare"):
            taps[kind] += len(move.taps)
    days = kinds.count("EndDay")
    return {kind: count / days for kind, count in taps.most_common()} if days else {}
