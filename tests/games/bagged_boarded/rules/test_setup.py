"""Set-up, the draft and the first day's handicaps."""

from random import Random

import pytest

from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from tests.games.bagged_boarded.playing import (
    ANA,
    NAMES,
    PUBLISHERS,
    Sitting,
)


def prepared(players=3, seed=0, **answers):
    return GAME.prepare(
        Seating(Level.REFEREE, NAMES[:players]), default_edition(), answers, Random(seed)
    )


@pytest.mark.parametrize(
    ("players", "publishers", "superpowers", "bin_pile", "in_rows"),
    [(2, 3, 5, 7, 9), (3, 4, 7, 10, 10), (4, 5, 9, 10, 10), (5, 6, 11, 10, 10), (6, 6, 12, 10, 10)],
)
def test_the_table_is_set_for_the_player_count(players, publishers, superpowers, bin_pile, in_rows):
    game = Sitting(Level.REFEREE, players, deal=False)
    checklist = " ".join(game.view.checklist)
    assert f"Lay out {superpowers} superpowers" in checklist
    assert f"1 to Swag, 5 to Sneak Preview and {bin_pile} to the Bargain Bin" in checklist
    view = game.tap(None, "The table is set").view
    piles = view.referee.piles
    assert (len(game.state.setup.publishers), view.trigger) == (publishers, superpowers)
    assert (piles.swag, piles.preview, piles.bin) == (1, 5, bin_pile)
    assert sum(slot.filled for row in view.rows for slot in row.slots) == in_rows
    assert piles.supply == 26 * publishers - 6 - bin_pile - in_rows
    assert view.slabs == (100, 90, 80, 70, 60, 50, 40)[: players + 1]
    assert view.slabs_assumed


def test_the_draft_leaves_three_loose_three_bagged_and_two_in_the_bin_discard():
    game = Sitting(Level.REFEREE, 3)
    assert [game.hidden(seat) for seat in range(3)] == [(3, 3)] * 3
    assert game.view.referee.piles.bin_discard == 6
    assert game.view.referee.piles.supply == 104 - 26 - 24


@pytest.mark.parametrize(("players", "cubes"), [(2, [11, 12]), (3, [10, 11, 12])])
def test_early_players_forfeit_cubes_on_the_first_day_only(players, cubes):
    game = Sitting(Level.REFEREE, players)
    assert [player.cubes for player in game.view.players] == cubes
    game.claims().until().do(c.EndDay())
    assert [player.cubes for player in game.view.players] == [12] * players


def test_the_last_in_turn_order_get_extra_money():
    game = Sitting(Level.SCOREKEEPER, 6, order="random")
    assert game.state.setup.order != tuple(range(6))
    assert [game.cash(seat) for seat in game.state.setup.order] == [10, 10, 10, 10, 15, 15]


def test_with_two_players_the_leftmost_loose_slot_stays_closed():
    game = Sitting(Level.REFEREE, 2)
    game.refuses(c.Claim(ANA, Action.RESERVE_LOOSE, 0), "no such row open")
    game.claims().until().do(c.EndDay())
    assert [slot.filled for slot in game.view.rows[0].slots] == [False, True, True, True, True]


def test_with_a_camera_the_referee_waits_for_the_rows():
    game = Sitting(Level.REFEREE, camera=True, deal=False)
    game.refuses(c.FinishSetup(), "Reserve Loose has yet to be filled")


def test_the_companion_picks_the_publishers_that_the_host_leaves_open():
    picked = {prepared(2, seed, publishers=("Oddball Press",)).publishers for seed in range(9)}
    assert len(picked) > 1
    assert all(len(each) == 3 and "Oddball Press" in each for each in picked)


def test_endgame_cards_get_a_publisher_in_play():
    setup = prepared(2, endgame_1="Fan Club", endgame_2="Fan Club: Night Light Books")
    drawn, named = setup.endgame
    assert named.publisher == "Night Light Books" != drawn.publisher
    assert {drawn.publisher, named.publisher} < set(setup.publishers)


@pytest.mark.parametrize(
    ("players", "answers", "reason"),
    [
        (1, {}, "2 to 6 players"),
        (2, {"publishers": (*PUBLISHERS, "Lunchbox Comics")}, "use 3 publishers, and you chose 4"),
        (2, {"publishers": ("Monster Comix",)}, "Did you mean “Monster Comics”"),
        (2, {"publishers": PUBLISHERS, "endgame_1": "Fan Club: Lunchbox Comics"}, "in play"),
        (2, {"endgame_1": "Fan Clob"}, "Did you mean “Fan Club”"),
        (2, dict.fromkeys(("endgame_1", "endgame_3"), "Fan Club: Oddball Press"), "twice"),
    ],
)
def test_a_set_up_that_cannot_be_is_refused(players, answers, reason):
    with pytest.raises(Refusal, match=reason):
        prepared(players, **answers)
