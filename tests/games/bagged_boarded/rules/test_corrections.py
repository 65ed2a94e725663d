"""The host's word is checked only for what is physically possible."""

import pytest
from msgspec.structs import replace

from companion.engine.commands import EndGame, StepDown
from companion.engine.seats import Level
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from tests.games.bagged_boarded.playing import (
    ANA,
    BAGGED,
    BEN,
    LOOSE,
    Sitting,
    issues,
)


@pytest.fixture
def game():
    return Sitting(Level.REFEREE, camera=True)


def correct(game, *path, **answers):
    option = next(each for each in GAME.corrections(game.state, None) if each.path == path)
    assert option.filled(answers).corrects
    return game.do(option.filled(answers))


def test_cash_can_be_given_taken_and_set_but_never_below_nothing(game):
    for how, cents, left in (("Give", 25, 35), ("Take", 5, 30), ("Set", 80, 80)):
        assert correct(game, "Players", "Ana", "Cash", how, cents=cents).cash() == left
    game.refuses(c.AdjustCash(ANA, "take", 81), "doesn't have that much")


def test_another_price_is_an_ordinary_purchase_otherwise(game):
    correct(
        game, "Players", "Ben", "Another price", "Buy from Reserve Bagged", card=BAGGED[0], price=3
    )
    assert (game.cash(BEN), game.hidden(BEN), game.state.rows[1][0]) == (7, (3, 4), None)


def test_anyway_waives_a_rule_but_not_what_cannot_be(game):
    pair = c.Display(ANA, "Rat Man", issues("Rat Man", 1, 2))
    assert game.refuses(pair, "A set needs 3").waivable
    assert len(game.do(replace(pair, anyway=True)).view.players[ANA].sets[0].comics) == 2
    assert not game.refuses(replace(pair, seat=BEN, anyway=True), "in Ana's set").waivable


def test_a_card_that_is_put_somewhere_leaves_where_it_was(game):
    correct(game, "Players", "Ana", "Put in a set", "The Troll", card=BAGGED[0])
    assert game.state.rows[1][0] is None
    correct(game, "Reserve Loose", "Slot 1", card=BAGGED[0])
    assert (game.view.players[ANA].sets, game.state.rows[0][0]) == ((), BAGGED[0])


def test_a_correction_never_reprices_the_past():
    game = (
        Sitting(Level.SCOREKEEPER)
        .shows(BEN, "Rat Man", 1, 2, 3)
        .do(c.SellByHero(ANA, "bagged", "Rat Man"))
    )
    assert game.do(c.HideComic("Rat Man 1")).value("Rat Man") == 10
    assert game.cash() == 30


def test_an_autograph_goes_on_and_off_and_the_count_follows(game):
    correct(game, "Players", "Ana", "Autograph", "On a loose comic", card="Rat Man 1")
    assert (game.hidden(), len(game.view.players[ANA].loose)) == ((2, 3), 1)
    correct(game, "Players", "Ana", "Autograph", "Take one off", card="Rat Man 1")
    assert (game.hidden(), len(game.view.players[ANA].loose)) == ((3, 3), 0)


def test_a_slab_that_is_taken_off_returns_to_the_stack(game):
    game.shows(ANA, "Rat Man", 1, 2, 3).do(c.SetSlab(ANA, "Rat Man", 90))
    assert game.view.slabs == (100, 80, 70)
    assert game.do(c.SetSlab(ANA, "Rat Man", 100)).view.slabs == (90, 80, 70)


def test_a_hero_counted_by_mistake_takes_the_trigger_back():
    game = Sitting(Level.ASSISTANT, 2)
    game.do(*(c.SetUniqueHero(True, value.hero) for value in game.view.heroes[:5]))
    assert game.view.last_day == 2
    assert correct(game, "Unique heroes", "Remove", hero="Rat Man").view.last_day is None


def test_the_camera_can_be_believed(game):
    seen = (tuple(reversed(LOOSE)), BAGGED)
    assert game.do(GAME.row_rules.adopt(game.state, seen)).state.rows == seen


def test_a_wrong_declaration_can_be_made_again():
    game = Sitting(Level.SCOREKEEPER, 2).do(
        EndGame(), c.DeclareComics(ANA, "bagged"), c.DeclareComics(BEN, "bagged")
    )
    assert not GAME.status(correct(game, "Players", "Ben", "Declare again").state).over
    assert GAME.status(game.do(c.DeclareComics(BEN, "bagged", ("Rat Man 1",))).state).winners == (
        BEN,
    )


def test_a_table_steps_down_and_keeps_what_the_lower_level_keeps(game):
    game.give(ANA, 70).shows(ANA, "Rat Man", 1, 2, 3).do(StepDown(Level.SCOREKEEPER))
    assert (game.view.referee, game.do(c.DoChores(ANA, 1)).cash()) == (None, 75)
    game.refuses(StepDown(Level.REFEREE), "can only step down")
    game.do(c.CardLeft(LOOSE[0]), StepDown(Level.ASSISTANT))
    assert (game.cash(), game.asked, game.value("Rat Man")) == (None, [], 20)
