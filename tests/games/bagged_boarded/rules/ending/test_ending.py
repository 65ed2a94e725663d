"""The three ends, and what is declared before the score."""

import pytest
from msgspec.structs import replace

from companion.engine.commands import EndGame, StepDown
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.parts import Action, EndgameCard
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from tests.games.bagged_boarded.playing import (
    ANA,
    BAGGED,
    BEN,
    Sitting,
    issues,
)

FIVE = ("Rat Man", "Bicyclops", "Hovergirl", "Haberdash", "Doctor Weird")


def totals(game):
    return [player.total for player in game.view.score.players]


def test_the_trigger_finishes_the_day_and_plays_one_more():
    game = Sitting(Level.SCOREKEEPER, 2).do(c.EndDay())
    for hero in FIVE:
        assert game.view.last_day is None
        game.do(c.Display(ANA, hero, issues(hero, 1, 2, 3)))
    assert "Day 3 is the last." in game.log[-1]
    assert game.tap(None, "End day").view.headline == "The last day"
    game.do(c.Display(BEN, "Gumslinger", issues("Gumslinger", 1, 2, 3)))
    assert (game.to_do(BEN), game.view.last_day) == ([], 3)  # The superpowers are gone.
    assert game.tap(None, "End the last day").view.ending == "last_day"
    assert game.cash(ANA) == 10 + 5 * 20  # Superpowers that were never settled are sold.
    game.refuses(c.DoChores(ANA, 1), "The game has ended")


def test_the_referee_ends_the_last_day_with_no_clean_up():
    game = Sitting(Level.REFEREE, 2)
    for hero in FIVE:
        game.shows(ANA, hero, 1, 2, 3)
    assert game.claims().until().do(c.EndDay()).view.ending is None
    assert game.claims().until().view.ending == "last_day"


@pytest.mark.parametrize("end", [EndGame(), c.SupplyOut(anyway=True)])
def test_an_end_while_cubes_are_placed_pays_the_chores_once(end):
    game = Sitting(Level.REFEREE).give(ANA, 10).give(BEN, 10)
    game.do(c.DoChores(ANA, 3, anyway=True), end)
    assert (game.cash(ANA), game.cash(BEN)) == (10 + 3 * 5, 10)
    assert game.do(StepDown(Level.SCOREKEEPER)).cash(ANA) == 10 + 3 * 5


def test_an_end_after_the_chores_does_not_pay_them_again():
    game = Sitting(Level.REFEREE).give(ANA, 10).claims(c.DoChores(ANA, 3))
    assert game.do(EndGame()).cash(ANA) == 10 + 3 * 5


def test_an_unfilled_draw_ends_the_game_once_the_purchase_is_finished():
    game = Sitting(Level.REFEREE).give(ANA, 30).count(supply=2, supply_discard=1)
    game.claims(c.Claim(ANA, Action.MAIL_ORDER, 0), c.Claim(BEN, Action.MAIL_ORDER, 1))
    assert (game.view.ending, game.view.waiting_for) == (None, (ANA,))
    assert game.to_do() == ["Draw 3, buy up to 2 at 15¢, the rest to the Supply discard"]
    assert (game.tap(ANA, "Buy 2").view.ending, game.hidden()) == ("supply", (3, 5))


@pytest.mark.parametrize(("supply", "ending"), [(4, None), (3, "supply"), (2, "supply")])
def test_the_clean_up_ends_the_game_with_the_supplys_last_card(supply, ending):
    game = Sitting(Level.REFEREE).claims().until().count(supply=supply)
    assert game.do(c.EndDay()).view.ending == ending  # One to Swag, two to Sneak Preview.


@pytest.mark.parametrize(("count", "ending"), [(4, None), (5, "supply")])
def test_a_purchase_that_draws_the_last_cards_ends_the_game_unless_it_discards(count, ending):
    game = Sitting(Level.REFEREE).give(ANA, 75).count(supply=5)
    game.claims(c.Claim(ANA, Action.MAIL_ORDER, 0), *[c.Boost(ANA, Action.MAIL_ORDER, 1)] * 3)
    assert game.tap(ANA, f"Buy {count}").view.ending == ending


def test_below_referee_level_the_table_says_when_the_supply_is_out():
    assert Sitting(Level.ASSISTANT).do(c.SupplyOut()).view.ending == "supply"
    Sitting(Level.REFEREE).refuses(c.SupplyOut(), "the Supply hasn't run out")


def test_the_score_waits_for_bagged_comics_cash_and_cards_settled_by_hand():
    game = Sitting(
        Level.ASSISTANT, 2, endgame_1="Fan Club: Monster Comics", endgame_2="Another card"
    )
    game.shows(ANA, "Rat Man", 1, 2, 3, 4).do(c.Sign(BEN, ("Rat Man 5",)), EndGame())
    assert game.to_do() == ["Declare bagged comics, cash and endgame money"]
    game.tap(ANA, "Declare bagged comics", cards=("Rat Man 6",))
    game.refuses(c.DeclareComics(BEN, "bagged", ("Rat Man 6",)), "one of Ana's bagged comics")
    game.refuses(c.DeclareComics(BEN, "bagged", issues("Hovergirl", *range(1, 9))), "at most 7")
    game.tap(BEN, "Declare bagged comics", cards=())
    for seat, cash, by_hand in ((ANA, 35, 0), (BEN, 5, 30)):
        assert not GAME.status(game.state).over
        game.tap(seat, "Declare cash", cents=cash).tap(seat, "Declare endgame money", cents=by_hand)
    assert totals(game) == [35 + 150 + 15, 5 + 45 + 120 + 30]
    assert GAME.status(game.state).winners == (ANA, BEN)


def test_the_referee_wants_exactly_the_bagged_comics_that_it_counted():
    game = Sitting(Level.REFEREE, 2).count(BEN, bagged=0).do(EndGame())
    game.refuses(c.DeclareComics(ANA, "bagged", issues("Rat Man", 1, 2)), "has 3 face-down")
    assert totals(game.do(c.DeclareComics(ANA, "bagged", issues("Rat Man", 1, 2, 3)))) == [25, 10]


def test_an_owners_endgame_card_can_ask_for_the_loose_comics():
    card = EndgameCard("Messy Room", "each", (25,), zone="loose", crossover=True)
    edition = replace(default_edition(), endgame_cards=(card,))
    game = Sitting(Level.SCOREKEEPER, 2, edition=edition, endgame_1="Messy Room").do(EndGame())
    for seat, loose in ((ANA, issues("Rat Man", 1, 6, 7)), (BEN, ())):
        game.do(c.DeclareComics(seat, "bagged")).tap(seat, "Declare loose comics", cards=loose)
    assert totals(game) == [60, 10]


def test_the_score_waits_for_a_question_that_is_worth_money():
    game = Sitting(Level.SCOREKEEPER, 2, camera=True).do(c.CardLeft(BAGGED[0]), EndGame())
    game.do(c.DeclareComics(ANA, "bagged", BAGGED[:1]), c.DeclareComics(BEN, "bagged"))
    assert game.view.score is None
    assert totals(game.tap(ANA, "Bought The Troll 1")) == [5, 10]
