import pytest

from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket.playing import ANA, ASSISTANT, BEN, SCOREKEEPER, Play


def test_the_basket_costs_10_dollars_and_the_handbag_nothing():
    game = Play(SCOREKEEPER).throw(1).take(ANA, 7).take(BEN, 7, "handbag")
    assert (game.cash(ANA), game.cash(BEN)) == (240, 250)
    assert game.view(BEN).shoppers[BEN].book.handbag == (7,)


def test_a_special_gives_two_cheap_purchases_and_then_is_over():
    game = Play(SCOREKEEPER).throw(1, 1)
    left = [game.throw(f).take(ANA, n).cash(ANA) for f, n in (("red 2", 6), (3, 7), (3, 8))]
    assert left == [245, 240, 230]


@pytest.mark.parametrize(("stand", "left"), [(5, 240), (6, 245), (10, 245), (11, 240)])
def test_a_special_is_on_the_five_stands_of_its_lane(stand, left):
    assert Play(SCOREKEEPER).throw(1, 1, "red 2").take(ANA, stand).cash(ANA) == left


def test_no_debt():
    game = Play(SCOREKEEPER).do(cmd.SetCash(ANA, 500)).throw(1, 1, "red 2")
    assert not game.refuses(cmd.Take(ANA, 3, 1, "basket", anyway=True), "no credit").waivable
    assert game.may_take(ANA) == {6, 7, 8, 9, 10}
    assert game.take(ANA, 6).cash(ANA) == 0


def test_one_disc_from_each_stand():
    game = Play(SCOREKEEPER).throw(1).take(ANA, 7).throw(1)
    game.refuses(cmd.Take(ANA, 2, 7, "handbag"), "already has 7 Flour")
    assert 7 not in game.may_take(ANA, "handbag")


def test_one_disc_a_throw():
    game = Play(SCOREKEEPER).throw(1).take(ANA, 7)
    assert game.refuses(cmd.Take(ANA, 1, 8, "basket"), "One good a throw").waivable
    assert game.offered(ANA) == {}


def test_a_late_entry_takes_the_price_of_its_own_throw():
    game = Play(SCOREKEEPER).throw(1, 1, "red 2", 1, 1)
    assert 6 in game.may_take(ANA, throw=4)
    assert game.do(cmd.Take(ANA, 4, 6, "basket")).cash(ANA) == 245
    assert game.do(cmd.Take(ANA, 1, 7, "basket")).cash(ANA) == 235


def test_a_good_is_taken_after_moving_from_a_stand_in_reach():
    game = Play().put(ANA, "1-3").throw(2)
    game.refuses(cmd.Take(ANA, 1, 1, "basket"), "move first")
    game.do(cmd.Move(ANA, 1, "1-5")).refuses(cmd.Take(ANA, 1, 4, "basket"), "out of reach")
    assert game.may_take(ANA) == game.may_take(ANA, "handbag") == {1, 2, 3}


def test_at_referee_level_the_next_throw_closes_a_pick_up():
    game = Play().throw(2).arrive(ANA, "1-5").throw(2).arrive(ANA, "1-5")
    game.refuses(cmd.Take(ANA, 1, 1, "basket"), "throw 1 is over")


def test_taking_nothing_is_final():
    game = Play().throw(2).arrive(ANA, "1-5").do(cmd.TakeNothing(ANA, 1))
    game.refuses(cmd.Take(ANA, 1, 1, "basket"), "nothing more")


def test_at_assistant_level_the_lists_are_on_paper():
    Play(ASSISTANT).throw(1).refuses(cmd.Take(ANA, 1, 1, "basket"), "on paper")


def test_a_goods_id_is_its_number_and_its_path_is_as_the_buttons_read():
    game = Play(SCOREKEEPER).throw(1, 2)
    paths = {option.id: option.path for option in GAME.options(game.state, BEN)}
    assert len(paths) == 60
    assert paths["take", "16"] == ("Take", "16 Seafoods")
    assert paths["missed", "1", "16"] == ("Missed an entry", "Throw 1", "16 Seafoods")
