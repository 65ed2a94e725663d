"""A collector goes home early."""

from random import Random

import pytest

from companion.engine.commands import ComeBack, EndGame, Leave
from companion.engine.seats import Level
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from tests.games.bagged_boarded.playing import ANA, BEN, CLEO, Sitting


def test_whoever_left_declares_nothing_and_cannot_win_but_their_set_counts():
    game = Sitting(Level.SCOREKEEPER).give(ANA, 500).give(BEN, 20).give(CLEO, 10)
    worth = game.shows(ANA, "Rat Man", 1, 2, 3).value("Rat Man")
    game.do(Leave(ANA))
    assert (game.log[-1], game.options(ANA), game.value("Rat Man")) == (
        "Ana has left the game.",
        {},
        worth,
    )
    game.refuses(c.DoChores(ANA, 1), "Ana has left")
    game.do(Leave(CLEO)).refuses(Leave(BEN), "last player")
    game.do(ComeBack(CLEO), c.DoChores(CLEO, 1), EndGame())
    game.do(c.DeclareComics(BEN, "bagged", ()), c.DeclareComics(CLEO, "bagged", ()))
    status = GAME.status(game.state)
    assert (status.over, status.winners, status.left) == (True, (BEN,), (ANA,))
    assert [each.rank for each in GAME.recap.standings(game.state)] == [3, 1, 2]
    assert str(game.view.score.verdict).startswith("Ben wins with 20¢")
    game.refuses(ComeBack(ANA), "has ended")


@pytest.mark.parametrize("seed", range(8))
def test_a_referee_never_waits_for_whoever_left(seed):
    game, rng = Sitting(Level.REFEREE), Random(seed)
    for step in range(250):
        if step == 7 * seed:
            gone = (*game.view.waiting_for, ANA)[0]
            game.do(Leave(gone))
        if GAME.status(game.state).over:
            break
        seats = (None, ANA, BEN, CLEO)
        options = [option for seat in seats for option in GAME.options(game.state, seat)]
        game.do(rng.choice(options).at_random(rng))
        assert not set(game.state.left) & set(game.view.waiting_for)
    assert game.state.day > 2
