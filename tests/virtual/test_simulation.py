from collections import Counter
from functools import partial

import pytest
from msgspec.structs import replace

from companion.cli.plugins import plugin_called
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.bots.shopper import RECKLESS
from companion.games.bag_or_basket.edition.facts import GAME_ID, PLAYERS, Bots, default_edition
from companion.games.bag_or_basket.edition.plea import Plea
from companion.games.bag_or_basket.model import events as ev
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.people import Shoppers
from companion.games.bag_or_basket.virtual.study import MIXED
from companion.virtual import play
from companion.virtual.simulation import Simulation, line_up, play_one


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


@pytest.mark.parametrize("penalty", ["out", "throws"])
def test_a_results_figures_are_those_of_the_games_events(penalty):
    edition = replace(default_edition(), plea=Plea(penalty=penalty), bots=Bots(memory=100))
    simulation = Simulation(partial(plugin_called, GAME_ID), 8, edition=edition, mix=(RECKLESS,))
    punished = 0
    for seed in range(2):
        result, _ = play_one(simulation, seed)
        kinds = dict.fromkeys(range(8), RECKLESS)
        seating = Seating(Level.REFEREE, play.PLAYERS)
        people = Shoppers(seating, seed, edition=edition, temperaments=kinds)
        events = [(e, s.after.throw) for s in play.play_out(GAME, people) for e in s.events]
        count, last = Counter(type(event) for event, _ in events), events[-1][1]
        barred_on, missed = [None] * 8, [0] * 8
        for event, throw in events:
            if isinstance(event, ev.Barred):
                barred_on[event.seat], missed[event.seat] = throw, last - throw
            elif isinstance(event, ev.Punished):
                missed[event.sentence.seat] += min(3, last - throw)
        assert (result.rounds, result.barred_on, result.sat_out) == (last, barred_on, missed)
        assert result.cameras == sum(
            e.round.dot == "blue" for e, _ in events if isinstance(e, ev.Thrown)
        )
        assert (result.challenges, result.guesses) == (count[ev.Challenged], count[ev.Accused])
        assert result.caught == result.pleas == count[ev.PleaThrown]
        assert result.punished == count[ev.Barred] + count[ev.Punished]
        assert sum(result.visits.values()) == sum((out or last + 1) - 1 for out in barred_on)
        first, second, *_ = sorted(
            (p["full"] + p["half"] + p["stolen"] for p in result.players if not p["out"]),
            reverse=True,
        )
        assert result.lead == first - second
        punished += result.punished
    assert punished


def test_a_game_that_runs_too_long_is_marked():
    result, _ = play_one(Simulation(partial(plugin_called, GAME_ID), 4, most_commands=40), 0)
    assert result.stalled
    assert result.winners
