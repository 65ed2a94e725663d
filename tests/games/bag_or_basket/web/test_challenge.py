"""What the pages say in a challenge, read without a browser."""

from random import Random

import msgspec
import pytest
from playwright.sync_api import expect

from companion.engine.game import Seating
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.table.table import Table
from tests.games.bag_or_basket.playing import ANA, BEN, CY, NAMES, REFEREE, Play, die
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.browser import start_game, tap
from web.access import path_for
from web.app import create_app
from web.serving.stream import Streams


@pytest.fixture
def page_after(tmp_path):
    def read(*commands, bots=(), seat=None):
        game = Play(players=7, bots=bots).give(BEN, [19]).camera_on(BEN)
        game.do(cmd.Challenge(ANA, BEN), cmd.Show(BEN, 19), *commands)
        with Journal(tmp_path, GAMES) as journal:
            table, keys = Table(journal), Keys(journal)
            seating = Seating(REFEREE, NAMES[:7], bots)
            table.start(GAME, GAME.prepare(seating, GAME.default_edition(), {}, Random(0)))
            for command in game.commands:
                table.submit(command)
            dealer = OwnersBox(table, tmp_path, has_camera=False)
            client = create_app(PLUGINS, table, keys, dealer, Streams(table)).test_client()
            key = keys.host() if seat is None else keys.seat(journal.games()[0].id, seat)
            return " ".join(client.get(path_for(key)).text.split())

    return read


def test_the_tablet_offers_the_seat_whose_advice_a_bot_waits_for(page_after):
    page = page_after(cmd.AskAdvice(ANA), bots=(ANA, CY))
    assert "waits to hear from <bdi>Cy</bdi>, <bdi>Di</bdi>" in page
    assert "Open <bdi>Di</bdi>'s seat" in page


def test_a_detective_who_guessed_wrong_is_told_the_number(page_after):
    page = page_after(cmd.Accuse(ANA, 16), seat=ANA)
    assert "It isn't 16 Seafoods. For your eyes only: it is 19 Toiletries." in page


def test_a_theft_entered_just_after_the_search_reopens_it(run_server, open_page):
    server = run_server("serve")
    tablet = open_page(server.link)
    start_game(tablet, GAME.title, "Scorekeeper", NAMES[:4])
    for face in (1, 2, "blue 2"):
        assert server.post("api/command", {"command": msgspec.to_builtins(die(face))})[0] == 200
    phone = open_page(server.post(f"seats/{BEN}/link")[1]["link"], 390, 844)
    tap(tablet, tablet.locator("#answers-Challenge button", has_text="Ben"))
    expect(tablet.locator("#verdict")).to_contain_text("handbag is empty")
    tap(phone, phone.locator("#wanted-16 .into-handbag"))
    expect(phone.locator("#answers-Show")).to_contain_text("Seafoods")
    expect(tablet.locator("#task")).to_contain_text("shows a disc")
    expect(tablet.locator("#verdict")).to_have_count(0)
