"""Buying and selling at the bank, and what hero values do to the prices."""

import pytest
from msgspec.structs import replace

from companion.engine.commands import Throw
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from tests.games.bagged_boarded.playing import (
    ANA,
    BEN,
    LOOSE,
    Sitting,
    issues,
)


@pytest.fixture
def game():
    return Sitting(Level.SCOREKEEPER).give(ANA, 100)


def test_chores_are_two_taps_and_pay_five_cents_a_cube(game):
    assert game.tap(ANA, "Chores", cubes=3).cash() == 115
    assert game.refuses(c.DoChores(ANA, 13), "12 time cubes").waivable


@pytest.mark.parametrize(
    ("shop", "left"), [("Mail Order", 55), ("Bargain Bin", 85), ("Sneak Preview", 40)]
)
def test_hidden_purchases_have_fixed_prices_whatever_the_heroes_are_worth(game, shop, left):
    assert game.shows(BEN, "Rat Man", 1, 2, 3, 4).tap(ANA, "Buy", shop, count=3).cash() == left


@pytest.mark.parametrize(("row", "price"), [("Reserve Loose", 10), ("Reserve Bagged", 20)])
def test_wander_woman_at_twenty_cents_costs_ten_loose_and_twenty_bagged(game, row, price):
    game.shows(BEN, "Wander Woman", 1, 2, 3).tap(ANA, "Buy", row, hero="Wander Woman")
    assert game.cash() == 100 - price
    assert "of Wander Woman's 20¢" in game.log[-1]


def test_a_crossover_is_priced_by_its_more_valuable_hero():
    game = (
        Sitting(Level.SCOREKEEPER, camera=True).give(ANA, 100).shows(BEN, "Bicyclops", 1, 2, 3, 4)
    )
    game.do(c.SetSlot("bagged", 0, "The Incredible Hawk 6"))
    assert str(game.view.rows[1].slots[0].price.why) == "all of Bicyclops's 30¢"
    assert game.do(c.Buy(ANA, "The Incredible Hawk 6")).cash() == 70


def test_an_assumed_price_says_so(game):
    game.shows(BEN, "Rat Man", 1, 2, 3, 4, 5).do(c.BuyByHero(ANA, "loose", "Rat Man"))
    assert game.log[-1].endswith("for 20¢ (half of Rat Man's 40¢, an assumed number).")


def test_nobody_goes_into_debt(game):
    game.give(ANA, 29)
    game.refuses(c.BuyHidden(ANA, "mail_order", 2, anyway=True), "costs 30¢, and Ana has 29¢")
    assert [each.value for each in game.options(ANA)["Buy", "Mail Order"].blanks[0].choices] == [1]


@pytest.mark.parametrize(("zone", "price"), [("Loose", 15), ("Bagged", 30)])
def test_a_loose_comic_sells_for_half_and_a_bagged_one_for_all(game, zone, price):
    game.shows(BEN, "Rat Man", 1, 2, 3, 4)
    assert game.tap(ANA, "Sell", zone, hero="Rat Man").cash() == 100 + price


@pytest.mark.parametrize(("shown", "price"), [((), 30), ((1, 2, 3), 40), ((1, 2, 3, 4), 60)])
def test_a_signed_comic_sells_for_double_or_thirty_cents(game, shown, price):
    game.shows(BEN, "Rat Man", *shown).do(c.Sign(ANA, ("Rat Man 5",)))
    assert game.tap(ANA, "Sell", "Rat Man 5, signed").cash() == 100 + price
    assert not game.view.players[ANA].bagged


def test_the_fifth_and_fourth_issue_sell_each_before_the_value_drops(game):
    game.shows(ANA, "Rat Man", 1, 2, 3, 4, 5)
    game.tap(ANA, "Sell", "Displayed", card="Rat Man 1").tap(
        ANA, "Sell", "Displayed", card="Rat Man 2"
    )
    assert (game.cash(), game.value("Rat Man")) == (100 + 40 + 30, 20)


def test_a_set_never_drops_below_three_whatever_others_display(game):
    game.shows(ANA, "Rat Man", 1, 2, 3).shows(BEN, "Rat Man", 4, 5, 6)
    game.refuses(c.Sell(ANA, "displayed", "Rat Man 1"), "would leave Rat Man with 2")
    assert ("Sell", "Displayed") not in game.options(ANA)


def test_nothing_is_sold_from_a_graded_set(game):
    game.shows(ANA, "Rat Man", 1, 2, 3, 4, 5).do(c.Grade(ANA, "Rat Man"), c.EndDay())
    game.refuses(c.Sell(ANA, "displayed", "Rat Man 1"), "graded")


def test_nobody_sells_anothers_comic(game):
    game.shows(BEN, "Rat Man", 1, 2, 3, 4)
    game.refuses(c.Sell(ANA, "displayed", "Rat Man 1"), "is in Ben's set of Rat Man")


def test_a_sold_comic_takes_the_rightmost_gap_and_then_pushes_the_row():
    game = Sitting(Level.SCOREKEEPER, camera=True).do(c.Sink("loose"))
    one, two, three = issues("Rat Man", 1, 2, 3)
    assert game.do(c.Sell(ANA, "loose", one)).state.rows[0] == (None, one, *LOOSE[:3])
    game.do(c.Sell(ANA, "loose", two), c.Sell(ANA, "loose", three))
    assert game.state.rows[0] == (three, two, one, *LOOSE[:2])


def test_only_the_cards_in_the_two_rightmost_slots_sink():
    game = Sitting(Level.SCOREKEEPER, camera=True).do(c.Buy(ANA, LOOSE[1]), c.Buy(BEN, LOOSE[4]))
    assert game.do(c.Sink("loose")).state.rows[0] == (None, None, None, LOOSE[0], LOOSE[2])


def test_half_a_cent_is_rounded_down():
    edition = replace(default_edition(), hero_track=(15, 20, 30, 40, 50, 60, 70))
    game = Sitting(Level.SCOREKEEPER, edition=edition)
    assert game.do(c.SellByHero(ANA, "loose", "Rat Man")).cash() == 17


def test_below_referee_level_a_late_entry_is_taken(game):
    game.do(
        c.Display(ANA, "Rat Man", issues("Rat Man", 1, 2, 3)),
        c.BuyHidden(ANA, "mail_order", 1),
        c.DoChores(ANA, 2),
    )
    assert game.cash() == 95


def test_with_real_coins_there_is_no_bank_but_the_price_is_told():
    game = Sitting(Level.ASSISTANT).shows(ANA, "Rat Man", 1, 2, 3, 4)
    game.refuses(c.DoChores(ANA, 1), "real coins")
    assert game.do(c.Sell(ANA, "displayed", "Rat Man 1")).cash() is None
    assert "for 30¢" in game.log[-1]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (c.BuyByHero(ANA, "loose", "Rat Mann"), "Did you mean “Rat Man”"),
        (c.BuyByHero(ANA, "loose", "Mothball"), "Night Light Books, which isn't in this game"),
        (c.Sign(ANA, ("Bicyclops 6",)), "Did you mean “The Incredible Hawk 6”"),
        (c.Sign(ANA, ("Rat Man 1", "Rat Man 1")), "only one Rat Man 1"),
        (c.DoChores(3, 1), "Nobody sits there"),
        (c.DoChores(-1, 1), "Nobody sits there"),
        (c.BuyHidden(ANA, "mail_order", -1), "from 1 to"),
        (c.BuyHidden(ANA, "mail_order", 1, price=0), "Only the host"),
        (c.Claim(ANA, Action.SELL, 0), "only at Referee level"),
        (Throw("d6", 3), "isn't a move"),
    ],
)
def test_a_mistake_is_refused_in_a_players_words(game, command, reason):
    game.refuses(command, reason)
