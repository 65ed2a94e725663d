from collections import Counter
from functools import partial

import pytest

from companion.cli.plugins import plugin_called
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.bots.shopper import RECKLESS
from companion.games.bag_or_basket.edition.facts import GAME_ID, PLAYERS
from companion.games.bag_or_basket.virtual.people import Shoppers
from companion.games.bag_or_basket.virtual.study import MIXED
from companion.virtual import play
from companion.virtual.simulation import Simulation, line_up, play_one
from tests.games.bag_or_basket.playing import steps


@pytest.mark.parametrize("players", PLAYERS)
def test_in_three_games_each_kind_has_each_seat_once(players):
    for first in (-3, 0, 3, 300):
        tables = [line_up(MIXED, players, seed) for seed in range(first, first + 3)]
        assert all(set(kinds) == set(MIXED) for kinds in zip(*tables, strict=True))
        for table in tables:
            assert {table.count(kind) for kind in MIXED} <= {players // 3, -(-players // 3)}


def test_no_kind_always_follows_another():
    pairs = Counter(tuple(line_up(MIXED, 6, seed)[:2]) for seed in range(900))
    # Two of the five other seats hold each other kind: 120 games, give or take 8.5.
    assert all(90 < pairs[a, b] < 150 for a in MIXED for b in MIXED if a != b)


def test_a_result_says_when_each_shopper_was_barred():
    barrings = 0
    for seed in range(4):
        result, _ = play_one(Simulation(partial(plugin_called, GAME_ID), 8, mix=(RECKLESS,)), seed)
        seating = Seating(Level.REFEREE, play.PLAYERS)
        people = Shoppers(seating, seed, temperaments=dict.fromkeys(range(8), RECKLESS))
        states = [state for _, state in steps(people)]
        out = [next((s.throw for s in states if seat not in s.in_store), None) for seat in range(8)]
        assert (result.barred_on, result.rounds) == (out, states[-1].throw)
        barrings += 8 - out.count(None)
    assert barrings


def test_a_game_that_runs_too_long_is_marked():
    result, _ = play_one(Simulation(partial(plugin_called, GAME_ID), 4, most_commands=40), 0)
    assert result.stalled
    assert result.winners
