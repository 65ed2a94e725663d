"""Expected values are from printed tables and from sums done by hand."""

import math
from math import comb
from random import Random

import pytest

from companion.virtual.balance.samples import Ratio, Sample, student


def sample(values):
    made = Sample()
    for value in values:
        made.add(value)
    return made


# Newcombe (1998), "Two-sided confidence intervals for the single proportion", the score method.
@pytest.mark.parametrize(
    ("hits", "games", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_a_share_has_wilsons_interval(hits, games, low, high):
    wins = [1] * hits + [0] * (games - hits)
    assert sample(wins).share() == pytest.approx((hits / games, low, high), abs=5e-5)
    losses = sample(1 - win for win in wins).share()
    assert (losses.low, losses.high) == pytest.approx((1 - high, 1 - low), abs=5e-5)


@pytest.mark.parametrize("truth", [0.03, 0.15, 1 / 3])
def test_about_19_intervals_in_20_hold_the_truth(truth):
    games, held = 200, 0
    for hits in range(games + 1):
        share = sample([1] * hits + [0] * (games - hits)).share()
        chance = comb(games, hits) * truth**hits * (1 - truth) ** (games - hits)
        held += chance * (share.low <= truth <= share.high)
    assert 0.93 < held < 0.97


@pytest.mark.parametrize(
    ("freedom", "t"),
    [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (9, 2.262), (30, 2.042), (1000, 1.962)],
)
def test_students_t(freedom, t):
    assert student(freedom) == pytest.approx(t, rel=0.002)


def test_a_mean_has_students_interval():
    # The squares about 5 add up to 32, so the reach is 2.365 * sqrt(32 / 7 / 8) = 1.788.
    assert sample([2, 4, 4, 4, 5, 5, 7, 9]).mean() == pytest.approx((5, 3.212, 6.788), abs=0.001)


def test_one_game_bounds_no_mean():
    assert sample([38]).mean() == (38, -math.inf, math.inf)


def test_percentiles():
    assert list(map(sample(range(20, 0, -1)).percentile, (5, 6, 50, 95, 100))) == [1, 2, 10, 19, 20]


def ratio(games):
    made = Ratio()
    for game in games:
        made.add(*game)
    return made


def test_with_one_try_a_game_a_ratio_is_a_sample():
    assert ratio((n, 1) for n in [2, 4, 4, 4, 5, 5, 7, 9]).mean() == pytest.approx(
        (5, 3.212, 6.788), abs=0.001
    )
    wins = [(1, 1)] * 81 + [(0, 1)] * 182 + [(0, 0)] * 50
    assert ratio(wins).share() == pytest.approx((81 / 263, 0.2553, 0.3662), abs=5e-5)


def test_a_ratios_interval_holds_the_truth_though_tries_in_one_game_go_together():
    rng, held = Random(0), 0
    for _ in range(300):
        games = [(rng.choice((0.05, 0.55)), rng.randint(0, 12)) for _ in range(40)]
        share = ratio((sum(rng.random() < p for _ in range(n)), n) for p, n in games).share()
        held += share.low <= 0.3 <= share.high
    assert 0.91 < held / 300 < 0.98
