"""Autographs, displays, slabs and superpowers."""

import pytest
from msgspec.structs import replace

from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from tests.games.bagged_boarded.playing import (
    ANA,
    BEN,
    Sitting,
    issues,
)


@pytest.fixture
def game():
    return Sitting(Level.SCOREKEEPER).give(ANA, 100)


def display(seat, hero, *numbers):
    return c.Display(seat, hero, issues(hero, *numbers))


def keep(game, name, hero="Hovergirl"):
    return game.do(
        replace(display(ANA, hero, 1, 2, 3), anyway=True), c.KeepSuperpower(ANA, hero, name)
    )


def test_one_hero_is_on_every_issue_of_a_set(game):
    ring = (*issues("Haberdash", 8), *issues("Gumslinger", 7, 6))
    for hero in ("Haberdash", "Bicyclops", "Gumslinger"):
        game.refuses(c.Display(ANA, hero, ring, anyway=True), f"has no {hero}")


@pytest.mark.parametrize("hero", ["Doctor Weird", "Diversion Man"])
def test_a_crossover_joins_either_set_but_links_none(game, hero):
    game.shows(ANA, "Doctor Weird", 1, 2, 3).shows(ANA, "Diversion Man", 1, 2, 3)
    game.tap(ANA, "Display", hero, cards=("Doctor Weird 6",))
    assert sorted(len(each.comics) for each in game.view.players[ANA].sets) == [3, 4]
    game.refuses(display(ANA, "Diversion Man", 6), f"is in Ana's set of {hero}")


@pytest.mark.parametrize(("switch", "value"), [("one", 20), ("both", 30)])
def test_the_switch_makes_a_crossover_count_for_both_heroes(switch, value):
    game = Sitting(Level.ASSISTANT, crossovers=switch)
    game.do(display(ANA, "Doctor Weird", 1, 2, 6), display(BEN, "Diversion Man", 1, 2, 3))
    assert game.value("Diversion Man") == value


def test_three_and_four_issues_of_quokkamole_put_it_on_space_seven(game):
    game.do(display(ANA, "Quokkamole", 1, 2, 3), display(BEN, "Quokkamole", 4, 5, 6, 7))
    assert [(h.displayed, h.cents) for h in game.view.heroes if h.hero == "Quokkamole"] == [(7, 60)]


def test_only_the_first_display_of_a_hero_counts_and_earns_a_superpower(game):
    game.do(display(ANA, "The Flush", 1, 2, 3), display(BEN, "The Flush", 4, 5, 6))
    assert (game.view.unique_heroes, game.view.superpowers_left) == (("The Flush",), 6)
    game.refuses(c.SellSuperpower(BEN, "The Flush"), "no superpower coming")
    assert game.do(display(BEN, "Doctor Weird", 1, 2, 3)).view.superpowers_left == 5


def test_four_issues_of_the_troll_sell_the_superpower_for_thirty_cents(game):
    game.do(display(ANA, "The Troll", 1, 2, 3, 4), display(BEN, "The Troll", 5, 6, 7))
    assert game.tap(ANA, "Sell The Troll's superpower").cash() == 130
    game.refuses(c.SellSuperpower(ANA, "The Troll"), "no superpower coming")


def test_with_real_coins_a_superpower_that_is_not_kept_needs_no_tap():
    game = Sitting(Level.ASSISTANT).do(display(ANA, "The Troll", 1, 2, 3))
    assert game.to_do() == ["Keep The Troll's superpower, or sell it for 20¢"]
    assert game.do(c.EndDay()).to_do() == []


def test_a_graded_set_is_closed_to_its_owner_only(game):
    game.shows(ANA, "Rat Man", 1, 2, 3).tap(ANA, "Grade", "Rat Man")
    assert (game.cash(), game.view.slabs) == (85, (90, 80, 70))
    game.refuses(display(ANA, "Rat Man", 4), "closed for good")
    game.refuses(display(ANA, "Rat Man", 4, 5, 6), "closed for good")
    game.refuses(c.Grade(ANA, "Rat Man"), "graded already")
    assert game.do(display(BEN, "Rat Man", 4, 5, 6)).value("Rat Man") == 50


def test_the_slabs_run_out():
    game = Sitting(Level.ASSISTANT, 2)
    for hero in ("Rat Man", "The Troll", "Bicyclops"):
        game.shows(ANA, hero, 1, 2, 3).do(c.Grade(ANA, hero))
    game.shows(BEN, "Hovergirl", 1, 2, 3).refuses(c.Grade(BEN, "Hovergirl"), "No slab is left")


def test_an_autograph_stays_on_display_but_is_never_added_there(game):
    game.tap(ANA, "Autograph", cards=("Rat Man 1",)).refuses(c.Sign(ANA, ("Rat Man 1",)), "signed")
    game.tap(ANA, "Display", "Rat Man", cards=issues("Rat Man", 1, 2, 3))
    assert [comic.signed for comic in game.view.players[ANA].sets[0].comics] == [True, False, False]
    game.do(c.EndDay(anyway=True)).refuses(c.Sign(ANA, ("Rat Man 2",)), "in Ana's set")
    game.refuses(c.Sign(ANA, ("Rat Man 4",), "loose"), "Only bagged comics")


def test_an_unbagged_comic_loses_its_autograph(game):
    game.do(c.Sign(ANA, ("Rat Man 1",))).tap(ANA, "Unbag", "Rat Man 1")
    assert game.view.players[ANA].bagged == game.view.players[ANA].loose == ()


def test_signed_comics_count_toward_the_eight_and_displayed_ones_do_not(game):
    game.do(c.Sign(ANA, issues("Rat Man", *range(1, 9)))).refuses(
        c.Sign(ANA, ("Hovergirl 1",)), "at most 8"
    )
    game.do(display(ANA, "Rat Man", 1, 2, 3), c.Sign(ANA, ("Hovergirl 1",)))
    assert len(game.view.players[ANA].bagged) == 6


def test_spring_cleaning_sells_anything_at_full_value_until_it_is_finished(game):
    game.do(c.Sign(ANA, ("Rat Man 1",)))
    keep(game, "Spring Cleaning").do(
        c.SellByHero(ANA, "loose", "Hovergirl"), c.Sell(ANA, "bagged", "Rat Man 1")
    )
    assert game.cash() == 100 + 20 + 30
    game.refuses(c.Sell(ANA, "displayed", "Hovergirl 1"), "A set needs 3")
    game.tap(ANA, "Finish Spring Cleaning").do(c.EndDay())
    assert game.do(c.SellByHero(ANA, "loose", "Hovergirl")).cash() == 160


def test_the_referee_waits_for_an_immediate_superpower():
    game = Sitting(Level.REFEREE).claims(
        c.Claim(ANA, Action.DISPLAY, 1), c.Claim(BEN, Action.DISPLAY, 2)
    )
    keep(game.until(Action.DISPLAY), "Spring Cleaning").do(
        *[c.SellByHero(ANA, "loose", "Rat Man")] * 3
    )
    game.refuses(display(BEN, "Rat Man", 1, 2, 3), "Ana has a superpower to deal with first")
    assert game.do(c.FinishSuperpower(ANA)).view.waiting_for == (BEN,)


def test_celebrity_sighting_signs_two_and_a_loose_one_keeps_its_autograph_when_bagged(game):
    keep(game, "Celebrity Sighting").tap(ANA, "Use Celebrity Sighting")
    game.refuses(c.Sign(ANA, issues("Rat Man", 1, 2, 3)), "2 autographs left")
    game.tap(ANA, "Autograph", "Loose", cards=("Rat Man 1",)).tap(
        ANA, "Autograph", "Bagged", cards=("Rat Man 2",)
    )
    game.refuses(c.UseSuperpower(ANA, "Celebrity Sighting"), "has no Celebrity Sighting")
    assert [comic.signed for comic in game.tap(ANA, "Bag Rat Man 1").view.players[ANA].bagged] == [
        True,
        True,
    ]


def test_a_one_time_superpower_is_used_on_ones_own_turn():
    game = Sitting(Level.REFEREE).do(c.SetSuperpower(BEN, True, "Celebrity Sighting"))
    game.refuses(c.UseSuperpower(BEN, "Celebrity Sighting"), "one's own turn")
    game.do(c.DoChores(ANA, 10)).tap(BEN, "Use Celebrity Sighting")
    assert game.do(c.Sign(BEN, issues("Rat Man", 1, 2), "loose")).hidden(BEN) == (1, 3)


def test_the_electric_scooter_makes_the_store_free_to_reach():
    game = keep(Sitting(Level.REFEREE), "Electric Scooter")
    assert game.view.referee.fares == {"home": 0, "store": 0, "convention": 2}
    assert game.do(c.Claim(ANA, Action.SELL, 0)).view.players[ANA].cubes == 9


def test_there_is_one_of_each_known_superpower(game):
    keep(game, "Electric Scooter").do(display(BEN, "Rat Man", 1, 2, 3))
    game.refuses(c.KeepSuperpower(BEN, "Rat Man", "Electric Scooter"), "taken already")
    game.tap(BEN, "Keep Rat Man's superpower", name="Another superpower")
    assert game.view.players[BEN].superpowers[0].effect == "by_hand"
