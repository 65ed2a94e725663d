"""How to play, the practice, the guide and previews, through the real pages."""

import json
import re
from html import unescape
from random import Random

import pytest
from jinja2 import FileSystemBytecodeCache
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.engine.commands import Throw
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.model.commands import Accuse, Challenge, Show, Take
from companion.games.bagged_boarded.model import commands as c
from companion.storage.keys import Keys
from companion.table.dealer import OwnersBox
from companion.virtual.play import PLAYERS
from tests.support.games import GAMES, PLUGINS
from tests.support.pages.browser import start_game
from tests.support.pages.finger import Page
from web.access import path_for
from web.app import create_app
from web.menus import as_json
from web.serving.stream import Streams

SHOP, STORE = GAMES["bagged-and-boarded"], GAMES["bag-or-basket"]
RAT_MAN = tuple(f"Rat Man {issue}" for issue in range(1, 6))


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


class Pages:
    def __init__(self, table, data, compiled):
        self.table, self.keys = table, Keys(table.journal)
        self.box = OwnersBox(table, data, has_camera=False)
        app = create_app(PLUGINS, table, self.keys, self.box, Streams(table))
        app.jinja_env.bytecode_cache = compiled
        self.client, self.host = app.test_client(), path_for(self.keys.host())

    def get(self, address, viewer=None, **query):
        live = self.table.snapshot().live
        root = self.host if viewer is None else path_for(self.keys.seat(live.id, viewer))
        return self.client.get(root + address, query_string=query)

    def text(self, address, viewer=None, **query):
        answer = self.get(address, viewer, **query)
        assert answer.status_code == 200
        return text_of(answer.text)

    def start(self, game, level, *commands, edition=None, **answers):
        seating = Seating(level, PLAYERS[:4])
        setup = game.prepare(seating, edition or game.default_edition(), answers, Random(1))
        self.table.start(game, setup)
        self.do(*commands)

    def do(self, *commands):
        for each in commands:
            self.table.throw(each, "typed") if isinstance(each, Throw) else self.table.submit(each)

    def preview(self, *commands, viewer=None):
        query = {"seat": commands[0].seat, "commands": as_json(commands)}
        return self.get("sheet/preview", viewer, **query).json["text"]

    def step(self):
        steps = [each for each in Page(self.get("").text).elements if "data-step" in each]
        [shown] = [each["data-step"] for each in steps if "hidden" not in each]
        return shown


@pytest.fixture
def pages(table, tmp_path, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "compiled"
    folder.mkdir(exist_ok=True)
    return Pages(table, tmp_path, FileSystemBytecodeCache(str(folder)))


def test_both_lessons_are_on_the_home_page_and_work_their_examples_out(pages):
    links = [each.get("href", "") for each in Page(pages.get("new").text).elements]
    assert {f"{pages.host}learn/{game.id}" for game in (SHOP, STORE)} <= set(links)
    shop, store = (pages.text(f"learn/{game.id}") for game in (SHOP, STORE))
    assert "With 3 shown, Rat Man is worth 20¢." in shop
    assert "sells for 30¢* loose, 60¢* bagged and $1.20* signed" in shop
    assert "Gorgonzilla at 10¢, Gorgonzilla & Rat Man 8 costs 60¢* in Reserve Bagged" in shop
    assert "Total$2.60*" in shop  # 10 + 100 + 20 + 100 + half of 60
    assert "you need 10 specials, or 5 thefts" in store
    assert "Ben was caught!" in store
    assert "biggest nose" in pages.text(f"new/{STORE.id}")
    assert pages.get("learn/chess").status_code == 404


def test_the_examples_follow_the_edition(pages):
    edition = replace(SHOP.default_edition(), hero_track=(10, 40, 50, 60, 70, 90, 100))
    pages.start(SHOP, Level.ASSISTANT, edition=edition)
    assert "sells for 45¢* loose, 90¢* bagged and $1.80* signed" in pages.text(
        f"learn/{SHOP.id}", 1
    )
    usual = STORE.default_edition()
    for switch in usual.switches.__struct_fields__:
        switches = replace(usual.switches, **{switch: True})
        edition = replace(usual, prices=replace(usual.prices, purse=27_500), switches=switches)
        pages.start(STORE, Level.ASSISTANT, edition=edition)
        lesson = pages.text(f"learn/{STORE.id}")
        assert "you need 5 specials, or 3 thefts" in lesson
        assert "Ben was caught!" in lesson


@pytest.mark.parametrize(
    ("game", "on_the_way"),
    [(SHOP, "Ana earns a superpower"), (STORE, "You are the detective")],
    ids=["shop", "store"],
)
@pytest.mark.parametrize("wilful", [False, True])
def test_a_practice_is_played_to_its_end_and_never_reaches_the_table(
    pages, game, on_the_way, wilful
):
    pages.start(game, Level.REFEREE)
    rng, read, own = Random(3), "", 0
    address = f"{pages.host}learn/{game.id}/practice"
    while "That was the opening" not in read:
        answer = pages.client.get(address)
        elements = Page(answer.text).elements
        assert answer.status_code == 200
        assert not [x for x in elements if {"data-command", "data-post", "data-sheet"} & x.keys()]
        read += text_of(answer.text)
        onward = [x["href"] for x in elements if "next-step" in x.get("class", "")]
        if wilful and (on_the_board := [x["data-go"] for x in elements if "data-go" in x]):
            onward, own = on_the_board, own + 1
        address = rng.choice(onward or [""])
        if own == 6 and game is STORE:
            break
    assert own >= 4 if wilful else on_the_way in read
    assert pages.table.snapshot().live.entries == 0


@pytest.mark.parametrize("own", ["4-999", "0-0", "four", "4-"])
def test_a_practice_refuses_a_move_that_it_never_offered(pages, own):
    answer = pages.get(f"learn/{SHOP.id}/practice", since=9, own=own)
    assert (answer.status_code, "Start it again" in answer.text) == (400, True)


def test_the_guide_follows_the_entries_and_an_undo(pages):
    pages.start(SHOP, Level.SCOREKEEPER)
    assert pages.step() == "setup"
    for command, step in [
        (c.DoChores(0, 4), "chores"),
        (c.BuyHidden(0, "bargain_bin", 1), "bargain_bin"),
        (c.DoChores(1, 2), "bargain_bin"),  # late
        (c.Sign(0, RAT_MAN[:1]), "autograph"),
        (c.EndDay(), "cleanup"),
    ]:
        pages.do(command)
        assert pages.step() == step
    pages.table.undo()
    assert pages.step() == "autograph"


def test_the_rules_have_the_set_up_the_draft_and_the_boosts_at_every_level(pages):
    for level in Level:
        pages.start(SHOP, level)
        rules = pages.text("sheet/rules")
        for told in (
            "hero tokens in play on 10¢",
            "stop marker on the space for 4 players. Lay out 9 superpowers",
            "from each of the three decks",
            "Ana sets 3 cubes aside",
            "Deal 8 comics to everybody",
            "Boosts: draw 2 more; buy 1 more.",
        ):
            assert told in rules
    pages.start(STORE, Level.ASSISTANT)
    assert "Put 4 discs on each stand, number down" in pages.text("")


def test_a_display_is_previewed_and_nothing_is_entered(pages):
    pages.start(SHOP, Level.ASSISTANT)
    assert pages.preview(c.Display(0, "Rat Man", RAT_MAN[:2])) == ""
    two = (
        c.Display(0, "Rat Man", RAT_MAN[:3]),
        c.Display(0, "Haberdash", tuple(f"Haberdash {n}" for n in (1, 2, 3, 4))),
    )
    assert pages.preview(*two) == (
        "Rat Man 10¢ → 20¢; Haberdash 10¢ → 30¢; your sets $2.50; "
        "others' bagged ones gain too; earns 2 superpowers"
    )
    pages.do(two[0], c.EndDay())
    fourth = c.Display(0, "Rat Man", RAT_MAN[3:4])
    assert (
        pages.preview(fourth) == "Rat Man 20¢ → 30¢; your set $1.50; others' bagged ones gain too"
    )
    assert pages.preview(fourth, viewer=1) == ""
    assert "worth 30¢ at the end" in pages.preview(c.Sign(1, RAT_MAN[4:]))
    assert pages.table.snapshot().live.entries == 2
    for bad in ("{", json.dumps([{"type": "Nothing"}])):
        assert pages.get("sheet/preview", seat=0, commands=bad).status_code == 400


def test_buttons_preview_a_sale_and_a_grade(pages):
    shown = c.Display(0, "Rat Man", RAT_MAN[:4]), c.SellSuperpower(0, "Rat Man"), c.EndDay()
    pages.start(SHOP, Level.SCOREKEEPER, *shown)
    assert (
        "Rat Man 30¢ → 20¢; your set $1.00; others' bagged ones lose too; you then have 70¢"
        in pages.text("sheet", path=["sell", "displayed"], seat=0)
    )
    assert "your set $2.50*; you then have 25¢" in pages.text("sheet", seat=0, path="grade")


def test_a_preview_gives_away_no_verdict_and_nobody_elses_cash(pages):
    pages.start(STORE, Level.SCOREKEEPER, Throw("d6", 1))
    assert pages.preview(Take(1, 1, 16, "basket"), viewer=1) == "leaves $240"
    assert pages.preview(Take(1, 1, 16, "basket")) == ""
    pages.do(Take(1, 1, 16, "handbag"), Throw("d6", 1))
    assert pages.preview(Take(1, 2, 19, "handbag"), viewer=1) == "blue discs: 2"
    pages.do(Throw("d12", 4, "blue"), Challenge(0, 1), Show(1, 16))
    assert pages.preview(Accuse(0, 16), viewer=0) == ""


def test_in_a_browser_the_guide_turns_and_ticks_are_previewed(server, open_page):
    page = open_page(server.link)
    start_game(page, SHOP.title, "Assistant", PLAYERS[:4])
    step = page.locator("[data-step]:visible")
    page.get_by_label("The next step").click()
    expect(step).to_contain_text("The draft.")
    for event, x in (("touchstart", 500), ("touchend", 300)):
        step.dispatch_event(event, {"changedTouches": [{"identifier": 0, "clientX": x}]})
    expect(step).to_contain_text("Place time cubes.")
    page.locator("#player-0 .job-display").click()
    for issue in (1, 2, 3):
        page.get_by_label(f"Rat Man {issue}", exact=True).click()
    expect(page.locator("#preview")).to_contain_text("Rat Man 10¢ → 20¢; your set $1.00")
