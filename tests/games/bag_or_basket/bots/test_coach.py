"""The coach's figures against exhaustive counts, and that it knows only its own seat's view."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from companion.engine.commands import FACES
from companion.games.bag_or_basket.bots.coach import advise, mixes
from companion.games.bag_or_basket.model.state import Book, Mark
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket.playing import ANA, BEN, CY, REFEREE, SCOREKEEPER, Play, edition_with

HOUSES = [
    {},
    {"dice.red": 2},
    {"dice.red": 9, "layout.lanes": 4},
    {"switches.lane_from_d6": True, "layout.lanes": 5},
    {"switches.still_on_d12": True},
]


def advice(play, seat):
    return advise(play.view(seat), GAME.options(play.state, seat))


def test_at_the_start_twice_the_thefts_and_the_specials_must_reach_ten():
    assert advice(Play(SCOREKEEPER), ANA).mixes == tuple((n, 10 - 2 * n) for n in range(6))


@pytest.mark.parametrize("seed", range(30))
def test_the_mixes_are_the_least_of_all_ways_to_finish(seed):
    rng = Random(seed)
    left, red, spare, bag = rng.sample(range(1, 31), 5), rng.choice((3, 6)), seed % 2, seed % 3
    prices = {stand: rng.choice((300, 1000, 1750)) for stand in left}
    house = {f"stands.{stand}.price": price for stand, price in prices.items()}
    house |= {"dice.red": red, "shopping.goods": 30 - spare, "shopping.handbag": bag}
    edition, cash = edition_with(house | {"prices.purse": 100_000}), rng.randrange(3000)
    book = Book(cash, tuple(Mark(n, "full", 0, 0) for n in range(1, 31) if n not in left))
    possible = set()
    for ways in product(("full", "half", "stolen", "left"), repeat=5):
        paid = [(n, way) for n, way in zip(left, ways, strict=True) if way in ("full", "half")]
        bill = sum(prices[n] // (1 + (way == "half")) for n, way in paid)
        on_offer = all(n <= 5 * red for n, way in paid if way == "half")
        fits = ways.count("stolen") <= (bag or 5) and ways.count("left") == spare
        if bill <= cash and on_offer and fits:
            possible.add((ways.count("stolen"), ways.count("half")))
    least = [a for a in possible if sum(b[0] <= a[0] and b[1] <= a[1] for b in possible) == 1]
    assert list(mixes(edition, book)) == sorted(least)


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("seat", [ANA, BEN])
@pytest.mark.parametrize("start", ["2-4", "F2", "B4"])
def test_a_squares_odds_are_those_of_every_face_and_walk_played_out(house, seat, start):
    play = Play(house=house).throw(1, 2).put(seat, start)
    risks, before = advice(play, seat).risks, play.state
    assert {risk.spot.square for risk in risks} >= set(before.board.walks[start, 2])
    for risk in risks:
        play.state = before
        stood = play.put(seat, risk.spot.square).stay_put().state
        watched = cornered = 0
        for face in FACES["d12"]:
            state = GAME.play(stood, face)
            camera, spots = state.camera, state.board.spots
            moves = [o.blanks[0].choices for o in GAME.options(state, seat) if o.id == ("move",)]
            stops = [choice.value for choice in moves[0]] if moves else [risk.spot.square]
            if camera:
                watched += camera.lane == risk.spot.lane
                cornered += camera.detective != seat and all(
                    spots[stop].lane == camera.lane for stop in stops
                )
        assert (risk.watched, risk.cornered) == (Fraction(watched, 12), Fraction(cornered, 12))


@pytest.mark.parametrize("house", HOUSES)
def test_a_lanes_odds_are_those_of_every_pair_of_throws_to_come(house):
    play, lanes = Play(SCOREKEEPER, house=house).throw(1), Counter()
    for d6, d12 in product(FACES["d6"], FACES["d12"]):
        lanes[GAME.play(GAME.play(play.state, d6), d12).rounds[-1].camera] += 1
    odds = advice(play, BEN).lanes
    assert odds == {lane: Fraction(lanes[lane], 72) for lane in odds}


def test_a_camera_that_is_on_threatens_all_but_its_detective():
    play = Play().throw(1, 2, "blue 2").put(ANA, "2-1").put(BEN, "2-1")
    now = {risk.spot.square: risk.now for risk in advice(play, BEN).risks}
    assert now == {"2-3": True, "F3": False, "F5": False}
    assert not any(risk.now for risk in advice(play, ANA).risks)


@pytest.mark.parametrize("level", [SCOREKEEPER, REFEREE])
def test_games_that_differ_only_in_others_secrets_give_the_same_advice(level):
    one = Play(level).give(CY, [1, 2], "stolen").give(ANA, [3], "full").throw(1, 2)
    other = Play(level).give(CY, [9, 20], "full").give(ANA, [3], "full").throw(1, 2)
    assert advice(one, ANA) == advice(other, ANA)
    assert advice(one, CY) != advice(other, CY)
