"""An edition's lanes, list, prices and handbag, and editions drawn at random."""

import pytest

from companion.engine.errors import BadInput, Refusal
from companion.games.bag_or_basket.edition.budget import budget
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.plugin import PLUGIN
from tests.games.bag_or_basket.playing import (
    ANA,
    ASSISTANT,
    BEN,
    REFEREE,
    SCOREKEEPER,
    Play,
    edition_with,
)
from tests.games.bag_or_basket.random_editions import check_a_game, random_edition


def test_four_lanes_have_20_stands_and_a_5_names_lane_1():
    game = Play(house={"layout.lanes": 4}).throw(5)
    assert len(game.state.board.spots) == 4 * 11 + 2 * 10
    assert game.offered(ANA)["Jump"] == {"F2", "B2"}
    assert game.throw(1, "red 6").status.lamps == (("red", 2),)
    assert len(PLUGIN.lamps(game.state.edition)) == 4
    game.refuses(cmd.MarkList(ANA, 21, "full"), "numbered 1 to 20")
    assert game.give(ANA, range(1, 21)).stay_put().state.winners == (ANA,)


def test_a_shorter_list_is_full_with_any_goods():
    game = Play(SCOREKEEPER, house={"shopping.goods": 3}).throw(1).give(BEN, [4, 30])
    game.refuses(cmd.ConfirmWinner(), "has all 3 goods")
    assert game.take(BEN, 17).do(cmd.ConfirmWinner()).state.winners == (BEN,)


def test_a_stand_has_its_own_price_and_a_special_takes_the_same_share_off():
    game = Play(SCOREKEEPER, house={"stands.1.price": 2401}).throw(1).take(ANA, 1)
    game.throw(1, "red 1").take(BEN, 1).take(ANA, 2)
    assert (game.cash(ANA), game.cash(BEN)) == (220.99, 238)


def test_a_paper_list_with_its_own_prices_cant_have_more_left_than_the_cheapest_goods_leave():
    game = Play(ASSISTANT, house={"stands.1.price": 100}).throw(1)
    game.do(cmd.Claim(ANA, 2, 0, 28, 23_000), cmd.Claim(BEN, 2, 0, 28, 25_000))
    assert [claim.tally.cash for claim in game.view().claims] == [23_000, 23_900]


def test_a_full_handbag_takes_no_more():
    game = Play(SCOREKEEPER, house={"shopping.handbag": 2}).give(ANA, [1, 2]).throw(1)
    game.refuses(cmd.Take(ANA, 1, 3, "handbag"), "Ana's handbag is full")
    assert (game.may_take(ANA, "handbag"), len(game.may_take(ANA))) == (set(), 28)


@pytest.mark.parametrize("level", [SCOREKEEPER, REFEREE])
def test_most_goods_wins_when_nobody_can_afford_to_finish(level):
    game = Play(level, house={"shopping.handbag": 2}).give(BEN, [1])
    # 28 specials cost $140.
    game.do(*(cmd.SetCash(seat, 13_999) for seat in range(3)), cmd.SetCash(3, 14_000))
    assert (game.state.ending, game.offered(None)) == (None, {})
    game.do(cmd.SetCash(3, 13_999), *([cmd.ConfirmWinner()] if level is SCOREKEEPER else []))
    assert (game.state.ending, game.state.winners) == ("no money", (BEN,))


@pytest.mark.parametrize(
    ("house", "reason"),
    [
        ({"shopping.handbag": 2, "prices.purse": 13_999}, r"still costs \$140"),
        # Only lane 1 has specials: 5 of them, and 23 at the full price.
        ({"shopping.handbag": 2, "dice.red": 1}, r"still costs \$255, and a shopper has \$250"),
        ({"shopping.goods": 11, "layout.lanes": 2}, "from 2 to 10 goods"),
        ({"layout.lanes": 1}, ">= 2"),
    ],
)
def test_an_edition_that_cant_be_played_or_won_is_refused(house, reason):
    with pytest.raises(BadInput, match=reason):
        edition_with(house)


def test_a_switch_that_leaves_no_way_to_win_is_refused_at_the_start():
    with pytest.raises(Refusal, match=r"Nobody could win.*\$280"):
        Play(house={"shopping.handbag": 2, "dice.special": 1}, still_on_d12=True)


@pytest.mark.parametrize(
    ("house", "expected"),
    [
        ({}, (30_000, 5000, 10, 5)),
        ({"stands.1.price": 5000}, (34_000, 9000, 14, 5)),
        ({"shopping.handbag": 4}, (30_000, 5000, 10, None)),
        ({"dice.red": 1}, (30_000, 5000, None, 5)),
        ({"shopping.goods": 25}, (25_000, 0, 0, 0)),
    ],
)
def test_how_far_the_purse_goes(house, expected):
    assert budget(edition_with(house)) == expected


@pytest.mark.parametrize("seed", range(12))
def test_a_random_edition_keeps_the_contract(seed):
    assert check_a_game(random_edition(seed), 7 * seed)[-1].after.ending
