"""Entries that come out of the day's order, or in pieces. Amounts are worked out from the rules."""

from random import Random

import pytest

from companion.engine.commands import StepDown
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.virtual.play import play_out
from tests.conformance.checks import check_options_are_accepted
from tests.games.bagged_boarded.oracle import check_end
from tests.games.bagged_boarded.playing import ANA, BEN, NAMES, Sitting, issues

NOW = "At the value now"


def rat_man(seat, *numbers):
    return c.Display(seat, "Rat Man", issues("Rat Man", *numbers))


@pytest.fixture
def game():
    return Sitting(Level.SCOREKEEPER).give(ANA, 100)


@pytest.mark.parametrize(
    ("path", "by_rule", "now"),
    [
        (("Sell", "Bagged"), 10, 20),
        (("Sell", "Loose"), 5, 10),
        (("Buy", "Reserve Loose"), -5, -10),
        (("Buy", "Reserve Bagged"), -10, -20),
    ],
)
def test_a_trade_entered_after_the_display_is_priced_before_it(game, path, by_rule, now):
    other = (path[0], NOW, path[1])
    assert other not in game.options(ANA)
    assert game.do(rat_man(BEN, 1, 2, 3)).tap(ANA, *path, hero="Rat Man").cash() == 100 + by_rule
    assert "Rat Man's 10¢ earlier today" in game.log[-1]
    assert [each.value for each in game.options(ANA)[other].blanks[0].choices] == ["Rat Man"]
    assert game.give(ANA, 100).tap(ANA, *other, hero="Rat Man").cash() == 100 + now
    game.do(c.EndDay()).give(ANA, 100)
    assert other not in game.options(ANA)
    assert game.tap(ANA, *path, hero="Rat Man").cash() == 100 + now


def test_reserve_loose_comes_before_the_days_sales_and_reserve_bagged_after(game):
    game.shows(BEN, "Rat Man", 1, 2, 3, 4).do(c.Sell(BEN, "displayed", "Rat Man 4"))
    game.do(rat_man(BEN, 5, 6, 7))
    assert game.do(c.BuyByHero(ANA, "loose", "Rat Man")).cash() == 100 - 15
    assert game.do(c.BuyByHero(ANA, "bagged", "Rat Man")).cash() == 85 - 20


def test_spring_cleaning_sells_at_the_new_value(game):
    game.do(rat_man(ANA, 1, 2, 3, 4), c.KeepSuperpower(ANA, "Rat Man", "Spring Cleaning"))
    assert game.do(c.SellByHero(ANA, "loose", "Rat Man")).cash() == 130
    assert not any(NOW in path for path in game.options(ANA) if path[0] == "Sell")


def test_what_went_on_display_today_was_not_sold_before_that(game):
    assert game.do(rat_man(ANA, 1, 2, 3, 4), c.Sell(ANA, "displayed", "Rat Man 4")).cash() == 130


@pytest.mark.parametrize("seed", range(3))
def test_a_game_whose_reserve_purchases_are_all_entered_at_bedtime_scores_true(seed):
    people = Collectors(Seating(Level.SCOREKEEPER, NAMES[:4]), seed, (0, 1))
    commands = [step.command for step in play_out(GAME, people)]
    game, put_off = Sitting(Level.SCOREKEEPER), []
    game.state = GAME.begin(people.setup)
    for command in commands:
        if isinstance(command, c.BuyByHero):
            put_off.append(command)
            continue
        while put_off and isinstance(command, c.EndDay | c.SupplyOut):
            game.do(put_off.pop())
        game.do(command)
    assert any("earlier today" in line for line in game.log)
    check_end(people, game.state)


@pytest.mark.parametrize("camera", [False, True])
def test_every_late_option_is_accepted(camera):
    game = Sitting(Level.SCOREKEEPER, camera=camera).give(ANA, 12).give(BEN, 0)
    game.shows(ANA, "Gorgonzilla", 6, 7, 8).do(c.Sign(ANA, ("Rat Man 5",)), rat_man(BEN, 1, 2, 3))
    check_options_are_accepted(GAME, game.state, 3, Random(0))
    assert game.tap(ANA, "Sell", NOW, "Rat Man 5, signed").cash() == 12 + 40


@pytest.mark.parametrize("sold_between", [False, True])
def test_three_and_then_one_more_sell_the_superpower_as_four(game, sold_between):
    sale = c.SellSuperpower(ANA, "Rat Man")
    rest = [rat_man(BEN, 5, 6, 7), rat_man(ANA, 4)]
    game.do(rat_man(ANA, 1, 2, 3), *([sale, *rest] if sold_between else [*rest, sale]))
    assert (game.cash(ANA), game.cash(BEN)) == (130, 10)
    assert game.do(c.EndDay(), rat_man(ANA, 8)).cash() == 130


def test_a_referee_too_takes_one_display_in_pieces():
    game = Sitting(Level.REFEREE).give(ANA, 0).count(ANA, bagged=4)
    game.claims(c.Claim(ANA, Action.DISPLAY, 0)).until(Action.DISPLAY)
    game.do(rat_man(ANA, 1, 2, 3), c.SellSuperpower(ANA, "Rat Man"), rat_man(ANA, 4))
    assert game.cash() == 30
    assert game.log[-1].startswith("Ana displayed Rat Man 4. Ana gets 10¢")


def test_mending_todays_display_mends_its_superpowers_price(game):
    game.do(rat_man(ANA, 1, 2, 3, 4), c.SellSuperpower(ANA, "Rat Man"))
    assert game.do(c.HideComic("Rat Man 4")).cash() == 120
    assert game.shows(ANA, "Rat Man", 5).cash() == 130


def test_a_kept_superpower_pays_nothing_when_the_set_grows(game):
    game.do(rat_man(ANA, 1, 2, 3), c.KeepSuperpower(ANA, "Rat Man", "Electric Scooter"))
    assert game.do(rat_man(ANA, 4)).cash() == 100


def test_a_days_chores_take_twelve_cubes_at_most(game):
    game.do(c.DoChores(ANA, 9), c.DoChores(BEN, 12))
    assert game.refuses(c.DoChores(ANA, 4), "Ana has 3 left on day 1").waivable
    assert ("Chores",) not in game.options(BEN)
    assert game.do(c.EndDay()).tap(ANA, "Chores", cubes=12).cash() == 100 + 21 * 5


def test_chores_placed_under_a_referee_count_after_stepping_down():
    game = Sitting(Level.REFEREE).do(c.DoChores(ANA, 8), StepDown(Level.SCOREKEEPER))
    game.refuses(c.DoChores(ANA, 5), "Ana has 4 left")


@pytest.mark.parametrize(
    ("shop", "least", "left"), [("Mail Order", 4, 10), ("Sneak Preview", 6, 0)]
)
def test_a_purchase_brings_the_chores_that_paid_for_it(shop, least, left):
    game = Sitting(Level.SCOREKEEPER)
    assert game.options(ANA)["Buy", shop, "2"].blanks[0].choices[0].value == least
    assert game.tap(ANA, "Buy", shop, "2", chores=6).cash() == left
    assert game.log[-1].endswith("Ana did chores with 6 cubes. Ana gets 30¢ (6 × 5¢).")
    game.refuses(c.DoChores(ANA, 7), "Ana has 6 left")


def test_a_sale_from_a_set_is_taken_after_that_days_grading_and_no_later(game):
    game.do(rat_man(ANA, 1, 2, 3, 4, 5), c.EndDay()).give(ANA, 15).do(c.Grade(ANA, "Rat Man"))
    assert game.tap(ANA, "Sell", "Displayed", card="Rat Man 1").cash() == 40
    game.do(c.EndDay()).refuses(c.Sell(ANA, "displayed", "Rat Man 2"), "is graded")


def test_an_unbagging_entered_after_the_display_takes_the_autograph_off(game):
    game.do(c.Sign(ANA, ("Rat Man 1", "Rat Man 2")), c.EndDay(), rat_man(ANA, 1, 2, 3))
    (shown,) = game.tap(ANA, "Unbag", "Rat Man 1").view.players[ANA].sets
    assert [comic.signed for comic in shown.comics] == [False, True, False]
    game.do(c.EndDay()).refuses(c.UnbagSigned(ANA, "Rat Man 2"), "has no signed")


def test_an_autograph_entered_after_the_display_goes_on_the_displayed_comic(game):
    game.do(rat_man(ANA, 1, 2, 3)).refuses(c.Sign(BEN, ("Rat Man 1",)), "in Ana's set")
    game.tap(ANA, "Autograph", cards=("Rat Man 2", "Rat Man 4"))
    (shown,), (bagged,) = game.view.players[ANA].sets, game.view.players[ANA].bagged
    assert [comic.issue for comic in (*shown.comics, bagged) if comic.signed] == [2, 4]
    game.do(c.EndDay()).refuses(c.Sign(ANA, ("Rat Man 1",)), "in Ana's set")
