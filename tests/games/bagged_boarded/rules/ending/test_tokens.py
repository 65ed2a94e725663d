"""At Assistant level, autographs and slabs are told at a sale or with the cash."""

from companion.engine.commands import EndGame
from companion.engine.seats import Level
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.events import Paid
from companion.games.bagged_boarded.rules.game import GAME
from tests.games.bagged_boarded.playing import ANA, BEN, Sitting

TOKENS = "Autographs and slabs"


def ended(*commands):
    game = Sitting(Level.ASSISTANT, 2).shows(ANA, "Rat Man", 1, 2, 3, 4)
    game.shows(BEN, "Hovergirl", 1, 2, 3).do(*commands, EndGame())
    return game.do(c.DeclareComics(BEN, "bagged"))


def parts(game, seat):
    game.do(c.DeclareMoney(ANA, "cash", 0), c.DeclareMoney(BEN, "cash", 0))
    score = game.view.score.players[seat].summary()
    return score["autographs"], score["slabs"], score["bagged"]


def test_tokens_told_at_the_end_score_as_those_told_in_play():
    game = ended().do(c.DeclareComics(ANA, "bagged", ("Rat Man 5", "Rat Man 6")))
    game.tap(ANA, TOKENS, "Signed", cards=("Rat Man 1", "Rat Man 5"))
    game.tap(ANA, TOKENS, "Rat Man", slab=90)
    assert parts(game, ANA) == (20, 90, 45 + 15)


def test_what_was_told_in_play_can_be_taken_back():
    game = ended(c.Sign(ANA, ("Rat Man 5",)), c.Grade(ANA, "Rat Man"))
    game.refuses(c.DeclareSlab(BEN, "Hovergirl", 100), "No such slab is left")
    game.do(c.DeclareComics(ANA, "bagged"), c.DeclareAutographs(ANA), c.DeclareSlab(ANA, "Rat Man"))
    game.do(c.DeclareSlab(BEN, "Hovergirl", 100))
    assert parts(game, ANA) == (0, 0, 15)


def test_they_are_told_between_the_bagged_comics_and_the_cash():
    game = ended()
    assert ("Declare cash",) not in game.options(ANA)
    game.refuses(c.DeclareAutographs(ANA, ("Rat Man 1",)), "after the bagged comics")
    game.refuses(c.DeclareAutographs(BEN, ("Rat Man 1",)), "neither on display nor bagged")
    game.refuses(c.DeclareSlab(BEN, "Rat Man", 100), "no set of Rat Man")
    game.do(c.DeclareMoney(BEN, "cash", 0))
    game.refuses(c.DeclareSlab(BEN, "Hovergirl", 100), "before the cash")


def test_a_sale_asks_about_the_autograph_only_with_real_coins():
    sale = c.Sell(ANA, "displayed", "Rat Man 4", signed=True)
    game = Sitting(Level.ASSISTANT, 2).shows(ANA, "Rat Man", 1, 2, 3, 4).do(c.EndDay())
    assert game.options(ANA)["Sell", "Displayed and signed"].covers(sale)
    assert [e.cents for e in GAME.decide(game.state, sale) if isinstance(e, Paid)] == [60]
    banked = Sitting(Level.SCOREKEEPER, 2).shows(ANA, "Rat Man", 1, 2, 3, 4)
    banked.refuses(sale, "has no autograph")
