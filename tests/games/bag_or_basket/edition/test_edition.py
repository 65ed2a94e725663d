"""Editions that make no sense, and putting one right during a game."""

from importlib.resources import files

import pytest

from companion.engine.editions.fixes import Fact, FixEdition
from companion.engine.errors import BadInput
from companion.games.bag_or_basket.edition.facts import GAME_ID, Edition
from companion.games.bag_or_basket.model import commands as cmd
from companion.storage.editions import load_edition
from tests.games.bag_or_basket.playing import ANA, ASSISTANT, BEN, SCOREKEEPER, Play

TEXT = (files("companion.games.bag_or_basket.edition") / "default.toml").read_text("utf-8")


def fix(place, value):
    return FixEdition((Fact(place, value),))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("left_back = [5, 11]", "left_back = [2, 4]", "layout.left_back.2: .*can't end before"),
        ("right_front = [1, 7]", "right_front = [8, 9]", "layout.right_back.1: .*can't begin"),
        ("lane_length = 11", "lane_length = 10", "layout.left_back.2: .*squares 1 to 10"),
        ('"Bread"', '"\\u0007"', "stands.1.name: .*can be shown"),
        ('"The inventor\'s game"', '" "', "name: It can't be empty"),
        ("from_players = 7", "from_players = 100", "advice.from_players: It is at most 99"),
    ],
)
def test_an_edition_that_makes_no_sense_is_refused_with_the_place(tmp_path, old, new, message):
    path = tmp_path / "mine.toml"
    path.write_text(TEXT.replace(old, new, 1), "utf-8")
    with pytest.raises(BadInput, match=rf"mine.toml, line \d+, {message}"):
        load_edition(path, Edition, GAME_ID)


def test_a_good_keeps_the_price_that_was_paid_for_it():
    game = Play(SCOREKEEPER).throw(1).take(ANA, 1).do(fix("prices.full", 1200))
    assert str(game.log[-1].text) == "Prices, from now on. Full price: $12.00 (was $10.00)."
    assert game.throw(2).take(ANA, 2).cash(ANA) == 250 - 10 - 12
    assert game.do(cmd.MarkList(ANA, 1, None)).cash(ANA) == 250 - 12


def test_a_switch_holds_from_the_next_throw():
    game = Play(SCOREKEEPER).throw(1, 2, "red 5").do(fix("switches.lane_from_d6", True))
    assert game.status.lamps == (("red", 5),)
    assert game.throw(1, 3, "red 5").status.lamps == (("red", 3),)


def test_a_shelf_can_be_moved_but_not_the_squares_or_the_purse():
    game = Play().throw(1).arrive(ANA, "1-4")
    assert game.may_take(ANA) == {1, 3}
    assert game.do(fix("layout.left_back.1", 4)).may_take(ANA) == {1, 2, 3}
    game.refuses(fix("layout.lane_length", 12), "isn't a fact that can be fixed")
    game.refuses(fix("prices.purse", 100), "isn't a fact that can be fixed")


def test_nothing_that_is_being_judged_changes():
    game = Play().give(BEN, [16]).camera_on(BEN).do(cmd.Challenge(ANA, BEN), cmd.Show(BEN, 16))
    game.refuses(fix("stands.16.colour", "red"), "being searched")
    assert game.do(fix("stands.16.name", "Fish")).view().edition.stand(16).name == "Fish"
    on_paper = Play(ASSISTANT).throw(1).do(cmd.Claim(ANA, 30, 0, 0))
    on_paper.refuses(fix("prices.purse", 30_000), "has been added up with these prices")
