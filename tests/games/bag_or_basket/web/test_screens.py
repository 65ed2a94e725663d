"""Every kind of moment in Bag or Basket?, drawn for everyone who has a part in it."""

import json
import re
from html import unescape

import msgspec
import pytest

from companion.engine.commands import EndGame
from companion.engine.seats import Level, Viewer
from companion.games.bag_or_basket.rules.game import GAME
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.storage.records import Sender
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from tests.games.bag_or_basket.playing import BEN, REFEREE, shoppers, steps
from tests.support.games import GAMES, PLUGINS
from web.access import path_for
from web.app import create_app
from web.serving.stream import Streams

HOST = Sender("host")


class Screens:
    def __init__(self, journal, folder):
        self.table, self.keys = Table(journal), Keys(journal)
        box = OwnersBox(self.table, folder, has_camera=False)
        self.client = create_app(
            PLUGINS, self.table, self.keys, box, Streams(self.table)
        ).test_client()

    def page(self, seat, route=""):
        game = self.table.snapshot().live.id
        key = self.keys.host() if seat is None else self.keys.seat(game, seat)
        response = self.client.get(path_for(key) + route, headers={"Accept": "text/html"})
        assert response.status_code == 200
        return response.text


@pytest.fixture
def screens(tmp_path):
    with Journal(tmp_path, GAMES) as journal:
        yield Screens(journal, tmp_path)


def part_played(state, seat):
    view = GAME.view(state, Viewer(seat))
    camera = view.camera
    kinds = frozenset(type(option.command) for option in GAME.options(state, seat))
    role = camera and (seat == camera.detective, seat is not None and seat == camera.shopper)
    verdict = camera and (camera.outcome, bool(camera.plea), bool(camera.advice))
    return seat is None, view.stage, kinds, role, verdict, bool(view.finishers), view.ending


@pytest.mark.parametrize("level", Level)
def test_a_seats_page_offers_its_options_and_only_commands_that_are_accepted(screens, level):
    people = shoppers(level, 7, 3, "show_every_colour", random_seats=range(1, 7))
    screens.table.start(GAME, people.setup)
    drawn = set()
    for command, state in steps(people):
        screens.table.submit(command, HOST)
        for seat in (None, *range(7)):
            if (part := part_played(state, seat)) in drawn:
                continue
            drawn.add(part)
            page = screens.page(seat)
            assert screens.page(seat, "sheet/rules").count("aria-current") == 1
            taps = [json.loads(unescape(tap)) for tap in re.findall('data-command="(.*?)"', page)]
            for tap in taps:
                GAME.decide(state, msgspec.convert(tap, GAME.command_type))
            offered = {type(option.command).__name__ for option in GAME.options(state, seat)}
            in_sheets = set() if level is REFEREE else {"Claim", "Take"}
            assert offered - in_sheets <= {tap["type"] for tap in taps}
    assert len(drawn) > 12


def test_after_a_throw_is_undone_the_others_pawns_and_pick_ups_stay_hidden(screens):
    people = shoppers(REFEREE, 4, 0)
    screens.table.start(GAME, people.setup)
    for command, state in steps(people):
        before = screens.page(None) if state.throw == 6 else ""
        screens.table.submit(command, HOST)
        if before:
            break
    screens.table.undo()
    assert (before.count('id="pawn-'), 'class="pickup' in before) == (4, True)
    assert not re.search('id="pawn-|class="pickup', screens.page(None))
    assert re.findall(r'id="pawn-(\d)', screens.page(BEN)) == ["1"]


@pytest.mark.parametrize("level", Level)
def test_a_game_ended_before_its_first_throw_has_a_page(screens, level):
    screens.table.start(GAME, shoppers(level, 4, 0).setup)
    screens.table.submit(EndGame(), HOST)
    assert ("The store is closed" if level == "assistant" else "share the win") in screens.page(0)
