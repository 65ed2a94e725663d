"""A number is asked for when money first rests on it, and the answer puts that money right."""

from companion.engine.commands import EndGame
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from tests.games.bagged_boarded.playing import ANA, BEN, CLEO, Sitting, issues
from tests.games.bagged_boarded.rules.box.test_edition_fixes import fix

FIVE, SIX, RULING = "hero_track.4", "hero_track.5", "switches.crossovers_count_for_both"


def asked(game):
    return GAME.editor.asked_now(game.state)


def five_on_display(level=Level.SCOREKEEPER, **more):
    return Sitting(level, **more).shows(CLEO, "Rat Man", 1, 2, 3, 4, 5)


def test_each_kind_of_trade_is_put_right_and_a_price_that_the_host_named_is_not():
    game = five_on_display().give(ANA, 0).give(BEN, 100)
    game.do(c.SellByHero(ANA, "bagged", "Rat Man", 7, anyway=True))
    assert asked(game) == ()
    game.do(c.SellByHero(ANA, "loose", "Rat Man"), c.SellByHero(ANA, "loose", "Rat Man"))
    (signed,) = issues("Rat Man", 6)
    game.do(c.Sign(ANA, (signed,)), c.Sell(ANA, "bagged", signed))
    game.do(c.BuyByHero(BEN, "bagged", "Rat Man"), c.BuyByHero(BEN, "loose", "Rat Man"))
    assert asked(game) == (FIVE,)
    game.do(fix(FIVE, 55))
    assert (game.cash(ANA), game.cash(BEN)) == (7 + 27 + 27 + 110, 100 - 55 - 27)
    assert (asked(game), game.state.edition.hero_track[4]) == ((), 55)


def test_a_superpower_follows_the_last_value_of_its_display_sold_or_not():
    game = Sitting(Level.SCOREKEEPER).give(ANA, 0).give(BEN, 0)
    game.do(c.Display(ANA, "Rat Man", issues("Rat Man", 1, 2, 3, 4, 5)))
    game.do(c.SellSuperpower(ANA, "Rat Man"), c.Display(ANA, "Rat Man", issues("Rat Man", 6)))
    game.do(c.Display(BEN, "Bicyclops", issues("Bicyclops", 1, 2, 3, 4, 5, 6)))
    assert asked(game) == (SIX,)
    game.do(fix(SIX, 65), c.SellSuperpower(BEN, "Bicyclops"))
    assert (game.cash(ANA), game.cash(BEN)) == (65, 65)


def test_with_real_coins_the_table_is_told_the_difference():
    game = Sitting(Level.ASSISTANT).do(c.Display(ANA, "Rat Man", issues("Rat Man", 1, 2, 3, 4, 5)))
    assert asked(game) == (FIVE,)
    assert "So Ana pays 5¢." in game.do(fix(FIVE, 35)).log[-1]


def test_a_guess_bars_no_purchase_and_what_is_short_comes_out_of_the_next_money():
    game = five_on_display().give(ANA, 35).give(BEN, 25)
    game.refuses(c.BuyByHero(BEN, "bagged", "Rat Man"), "Nobody goes into debt")
    game.tap(ANA, "Buy", "Reserve Bagged", hero="Rat Man")
    assert (game.cash(), "Ana is 5¢ short" in game.log[-1]) == (0, True)
    assert game.do(fix(FIVE, 50)).cash() == 0
    assert game.do(c.DoChores(ANA, 4)).cash() == 35 - 50 + 20


def test_cash_that_the_host_has_counted_rests_on_no_guess():
    game = five_on_display().do(c.SellByHero(ANA, "bagged", "Rat Man")).give(ANA, 55)
    assert asked(game) == ()
    assert game.do(fix(FIVE, 45)).cash() == 55


def test_a_sale_that_the_camera_saw_before_the_answer_is_paid_by_the_answer():
    game = Sitting(Level.SCOREKEEPER, camera=True).shows(CLEO, "The Troll", 6, 7, 8).give(ANA, 100)
    game.sees(bagged=(None, *game.state.rows[1][1:]))
    game.do(fix("hero_track.2", 25), c.Answer(ANA, 1))
    assert game.cash() == 75


def test_the_crossover_ruling_is_asked_once_a_price_depends_on_it():
    game = Sitting(Level.SCOREKEEPER).shows(CLEO, "Rat Man", 1, 2, 6).give(ANA, 0)
    assert asked(game.do(c.SellByHero(ANA, "bagged", "The Troll"))) == ()
    game.shows(BEN, "The Troll", 1, 2, 3).do(c.SellByHero(ANA, "bagged", "The Troll"))
    assert asked(game) == (RULING,)
    assert game.do(fix(RULING, True)).cash() == 10 + 30


def test_extra_cash_left_unchecked_is_asked_at_the_score_and_still_put_right():
    game, place = Sitting(Level.SCOREKEEPER, 5), "player_counts.4.extra_money"
    game.do(EndGame(), *(c.DeclareComics(seat, "bagged") for seat in range(5)))
    assert GAME.status(game.state).assumed == (place,)
    game.do(fix(place, [0, 0, 0, 5, 15]))
    assert [player.total for player in game.view.score.players] == [10, 10, 10, 15, 25]
    assert asked(Sitting(Level.ASSISTANT, 5)) == ()


def test_a_referee_asks_for_slots_forfeits_and_rows_as_each_comes_into_play():
    game, rows = Sitting(Level.REFEREE, deal=False), "actions.sell.small_side"
    assert asked(game) == ("reserve.loose_slots", "reserve.bagged_slots")
    game.do(fix("reserve.loose_slots", 4), c.FinishSetup(), c.FinishDraft())
    assert [len(row.slots) for row in game.view.rows] == [4, 5]
    game.do(c.Claim(ANA, Action.SELL, 0))
    forfeits, sell = (GAME.editor.guess(game.state.edition, place) for place in asked(game))
    assert str(forfeits.question) == "In turn order, are 2, 1, 0 cubes set aside on day 1?"
    assert str(sell.question).startswith("Does Sell show 1 cube: sell 3 / 1 cube: sell 2 / ")
    game.do(fix(forfeits.place, [3, 1, 1]), fix(rows, [{"cubes": 3, "count": 4}]))
    assert (game.state.referee.cubes, asked(game)) == ((12 - 3 - 3 - 1, 11, 11), ())


def test_a_price_follows_the_ruling_and_then_the_pairing_that_it_rested_on():
    game = Sitting(Level.SCOREKEEPER, learning=True).give(ANA, 0)
    game.do(c.Display(CLEO, "Rat Man", ("Rat Man 1", "Rat Man 2", "Rat Man 6")))
    game.do(c.Display(BEN, "Hovergirl", ("Hovergirl 1", "Hovergirl 2", "Hovergirl 3")), c.EndDay())
    assert asked(game.do(c.SellByHero(ANA, "bagged", "Hovergirl"))) == (RULING,)
    game.do(c.RenameHero("Hovergirl", "Hover Girl"), fix(RULING, True))
    assert (game.cash(), game.view.box_question) == (20, "Who else is on the cover of Rat Man 6?")
    game.tap(None, "Answer", partner="Hover Girl")
    assert (game.cash(), "So Ana gets 10¢." in game.log[-1]) == (30, True)
