"""Every prompt gives its price and its reason, and a claim that can't pay off is warned of."""

import pytest

from companion.engine.errors import Refusal
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.holdings import DealtCard
from tests.games.bagged_boarded.playing import ANA, Sitting, issues


@pytest.fixture
def game():
    return Sitting(Level.REFEREE)


def note(game, *path):
    return str(game.options(ANA)[path].note)


def test_every_row_has_words_and_every_fixed_price_is_shown(game):
    board = {each.action: each for each in game.view.referee.board}
    assert all(spot.gives or each.price for each in board.values() for spot in each.spots)
    priced = (Action.MAIL_ORDER, Action.BARGAIN_BIN, Action.SNEAK_PREVIEW, Action.GRADE)
    assert [board[each].price for each in priced] == ["at 15¢", "at 5¢", "at 20¢", "fee 15¢"]
    assert [spot.gives for spot in board[Action.EARLY_BEDTIME].spots][1:] == ["move up", "go first"]


def test_grade_on_day_1_is_warned_of_and_allowed(game):
    assert list(game.view.referee.in_vain) == [Action.GRADE]
    assert note(game, "Grade", "Row 1").endswith("In vain today: no set")
    game.shows(ANA, "Rat Man", 1, 2, 3)
    assert game.view.referee.in_vain == {}
    assert Sitting(Level.REFEREE).tap(ANA, "Grade", "Row 1").view.players[ANA].cubes == 7


def test_mail_order_is_in_vain_only_if_chores_cant_make_up_its_price(game):
    game.give(ANA, 5).do(c.SetCubes(ANA, 4))
    assert "In vain" not in note(game, "Mail Order", "Row 1")  # 2 cubes are left, for 10¢
    assert note(game, "Mail Order", "Row 3").endswith("too dear")


def test_a_lapse_says_how_much_of_the_fee_there_was(game):
    game.shows(ANA, "Rat Man", 1, 2, 3).give(ANA, 0)
    game.claims(c.Claim(ANA, Action.GRADE, 0), c.DoChores(ANA, 1)).until()
    assert "Ana's Grade lapses: Ana has 5¢ of the 15¢ fee." in game.log[-1]


def test_finishing_a_superpower_comes_after_using_it_and_says_what_is_lost(game):
    game.do(c.SetSuperpower(ANA, True, "Celebrity Sighting"))
    game.do(c.UseSuperpower(ANA, "Celebrity Sighting"))
    paths = list(game.options(ANA))
    assert paths[:3] == [
        ("Autograph", "Loose"),
        ("Autograph", "Bagged"),
        ("Finish Celebrity Sighting",),
    ]
    assert note(game, "Finish Celebrity Sighting") == "gives up 2 autographs"


def test_the_bag_limit_counts_signed_comics(game):
    game.do(*(c.PlaceComic(ANA, "bagged", card) for card in issues("Rat Man", 1, 2)))
    assert "Unbag 1 of your 9: the limit is 8" in game.count(ANA, bagged=7).to_do()


def test_a_first_game_has_two_endgame_cards():
    game = Sitting(Level.ASSISTANT, first_game="yes")
    assert any("only the two endgame cards" in line for line in game.view.set_up)
    assert not game.do(c.SetEndgameCards((DealtCard("Another card"),) * 2)).view.endgame_open
    three = {f"endgame_{number}": "Another card" for number in (1, 2, 3)}
    with pytest.raises(Refusal, match="A first game has two endgame cards"):
        Sitting(Level.ASSISTANT, first_game="yes", **three)
