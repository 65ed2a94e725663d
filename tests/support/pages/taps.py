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
from companion.engine.options import Option
from companion.engine.seats import Level
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from companion.virtual.people import People
from companion.virtual.play import play_out
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.finger import Element, Finger, Page, Way
from web.access import path_for
from web.app import create_app
from web.serving.stream import Streams


class Tapped(NamedTuple):
    command: Command
    taps: tuple[str, ...]


OPEN_AND_CLOSE = ("Open the seat", "Yes", "Close the seat")


def moves_of(
    table: Table,
    client: FlaskClient,
    keys: Keys,
    people: People,
    *,
    patches: bool = False,
    phones: bool = True,
) -> list[Tapped]:
    """Plays the game out, with dice and a camera. Nobody has a phone at Assistant level."""
    live = table.snapshot().live
    assert live is not None
    game, phones = live.game, phones and people.setup.seating.level is not Level.ASSISTANT
    moves: list[Tapped] = []
    leftover: list[Element] = []
    opened = None
    for played in play_out(game, people, patches=patches):
        command = played.command
        if played.by_camera or isinstance(command, Throw):
            leftover, opened = [], None
        elif played.asked:
            moves.append(Tapped(command, ("#panels button.doubt",)))
            leftover, opened = [], None
        else:
            seat = command.seat if isinstance(command, SeatCommand) else None
            options = [
                option
                for each in (None, *range(len(live.players)))
                for option in game.options(played.before, each)
                if option.covers(command)
            ]
            own = [] if seat is None else [keys.seat(live.id, seat)]
            fingers = _fingers(client, [keys.host(), *(own if phones else ())], options, command)
            if way := _way(fingers):
                opened = None
            elif way := _way(_fingers(client, own, options, command)):
                way = way if opened == seat else Way(OPEN_AND_CLOSE + way.taps)
                opened = seat
            else:
                raise SystemExit(f"No button leads to {command}.")
            onward = _shortest(w for finger in fingers for w in finger.among(leftover))
            if onward and len(onward.taps) <= len(way.taps):
                way, moves[-1] = onward, Tapped(moves[-1].command, moves[-1].taps[:-1])
            moves.append(Tapped(command, way.taps))
            leftover = list(way.leftover)
        table.submit(command)
    return moves


def _fingers(
    client: FlaskClient, screens: list[str], options: list[Option], command: Command
) -> list[Finger]:
    pages = [cache(partial(_elements, client, path_for(key))) for key in screens]
    return [Finger(page, option, command) for option in options for page in pages]


def _way(fingers: list[Finger]) -> Way | None:
    return _shortest(way for finger in fingers for way in finger.from_address(""))


def _shortest(ways: Iterable[Way]) -> Way | None:
    return min(ways, key=lambda way: len(way.taps), default=None)


def _elements(client: FlaskClient, link: str, address: str) -> list[Element]:
    return Page(client.get(urljoin(link, address)).text).elements


def taps_in_a_game(
    game: AnyGame, people: People, *, patches: bool = False, phones: bool = True
) -> list[Tapped]:
    with tempfile.TemporaryDirectory() as data, Journal(Path(data), GAMES) as journal:
        table, keys = Table(journal), Keys(journal)
        dealer = OwnersBox(table, Path(data), has_camera=False)
        features = PLUGINS[game.id].features(Path(data), False)
        client = create_app(PLUGINS, table, keys, dealer, Streams(table), features).test_client()
        table.start(game, people.setup)
        return moves_of(table, client, keys, people, patches=patches, phones=phones)


def by_day(moves: list[Tapped]) -> dict[str, float]:
    """The taps of an average day by the kind of command, without the final scoring."""
    kinds = [type(move.command).__name__ for move in moves]
    taps: Counter[str] = Counter()
    for kind, move in zip(kinds, moves, strict=True):
        if not kind.startswith("Declare"):
            taps[kind] += len(move.taps)
    days = kinds.count("EndDay")
    return {kind: count / days for kind, count in taps.most_common()} if days else {}
