import tracemalloc

import pytest

from companion.engine.commands import FACES
from companion.games.bag_or_basket.model.rounds import Rounds
from tests.support.store import start_store


def test_rounds_read_like_a_list():
    rounds, plain = Rounds(), []
    for number in range(200):
        assert (list(rounds), len(rounds)) == (plain, number)
        assert [rounds[n] for n in range(-number, number)] == plain * 2
        for beyond in (number, -number - 1):
            with pytest.raises(IndexError):
                rounds[beyond]
        rounds = rounds.then(None).with_last(number)
        plain.append(number)


def test_the_states_of_a_long_game_dont_each_hold_every_throw(table):
    live = start_store(table)
    game, states = live.game, [live.state]
    tracemalloc.start()
    try:
        for _ in range(2000):
            state = states[-1]
            states.append(game.after(state, game.decide(state, FACES[game.status(state).due][0])))
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    # A tuple in each state would take 16 MB.
    assert held < 4e6
