"""Placing time cubes."""

import pytest

from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from tests.games.bagged_boarded.playing import (
    ANA,
    BEN,
    CLEO,
    Sitting,
)


@pytest.fixture
def game():
    """Ana has 10 cubes, Ben 11 and Cleo 12."""
    return Sitting(Level.REFEREE)


def cubes(game):
    return [player.cubes for player in game.view.players]


def others_do_a_chore(game):
    game.do(c.DoChores(BEN, 1), c.EndTurn(BEN), c.DoChores(CLEO, 1), c.EndTurn(CLEO))


def test_a_turn_claims_one_row_and_passes_in_turn_order(game):
    game.refuses(c.Claim(BEN, Action.DISPLAY, 0), "It is Ana's turn")
    game.do(c.Claim(ANA, Action.MAIL_ORDER, 1))
    assert cubes(game) == [8, 11, 12]
    game.refuses(c.Claim(ANA, Action.DISPLAY, 0), "It is Ben's turn")


def test_a_row_is_taken_whole_and_by_one_player(game):
    game.do(c.Claim(ANA, Action.DISPLAY, 0), c.SetCubes(BEN, 2))
    game.refuses(c.Claim(BEN, Action.DISPLAY, 0), "Ana has claimed that row")
    game.refuses(c.Claim(BEN, Action.DISPLAY, 2), "takes 3 cubes, and Ben has 2")


def test_nobody_holds_two_rows_of_one_action(game):
    others_do_a_chore(game.do(c.Claim(ANA, Action.DISPLAY, 0)))
    game.refuses(c.Claim(ANA, Action.DISPLAY, 1), "nobody holds two")


def test_each_reserve_slot_is_a_group_of_its_own(game):
    others_do_a_chore(game.do(c.Claim(ANA, Action.RESERVE_BAGGED, 0)))
    game.tap(ANA, "Reserve Bagged", "Slot 4")
    assert [slot.claimant for slot in game.view.rows[1].slots] == [ANA, None, None, ANA, None]


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        (Action.SELL, Action.BARGAIN_BIN, [8, 7]),
        (Action.AUTOGRAPH, Action.GRADE, [7, 6]),
        (Action.SELL, Action.GRADE, [8, 5]),
    ],
)
def test_travel_is_paid_once_a_day_for_each_place(game, first, second, left):
    others_do_a_chore(game.do(c.Claim(ANA, first, 0)))
    assert [cubes(game)[ANA], cubes(game.do(c.Claim(ANA, second, 0)))[ANA]] == left


def test_swag_is_three_hours_in_line(game):
    assert str(game.options(ANA)["Swag",].note) == "3 cubes and 2 for travel: take all, free"


def test_a_boost_needs_ones_own_claim(game):
    game.do(c.Claim(ANA, Action.MAIL_ORDER, 0))
    game.refuses(c.Boost(BEN, Action.MAIL_ORDER, 0), "Ben has none at Mail Order")


def test_a_player_boosts_at_will_until_the_next_one_moves(game):
    game.do(c.Claim(ANA, Action.MAIL_ORDER, 0), c.Boost(ANA, Action.MAIL_ORDER, 1))
    game.do(c.Boost(ANA, Action.MAIL_ORDER, 0), c.DoChores(ANA, 1), c.DoChores(BEN, 1))
    assert cubes(game)[ANA] == 10 - 2 - 2 - 1 - 1
    game.refuses(c.Boost(ANA, Action.MAIL_ORDER, 0), "It is Ben's turn")


def test_a_turn_places_at_least_one_cube(game):
    game.refuses(c.EndTurn(ANA), "at least one cube")
    assert game.do(c.DoChores(ANA, 1), c.EndTurn(ANA)).view.referee.turn == BEN


def test_a_player_with_no_cubes_is_skipped(game):
    game.do(c.Claim(ANA, Action.DISPLAY, 0), c.DoChores(BEN, 11), c.Claim(CLEO, Action.DISPLAY, 1))
    assert game.do(c.Claim(ANA, Action.SELL, 0)).view.referee.turn == CLEO


def test_chores_pay_five_cents_a_cube_once_all_cubes_are_placed(game):
    game.do(c.DoChores(ANA, 10), c.DoChores(BEN, 11))
    assert game.cash(ANA) == 10
    game.do(c.DoChores(CLEO, 12))
    assert [game.cash(seat) for seat in range(3)] == [60, 65, 70]
    assert "Ana gets 50¢ (10 × 5¢)." in game.log[-1]


@pytest.mark.parametrize(("players", "rows"), [(2, 2), (3, 3), (4, 3), (5, 4)])
def test_rows_are_closed_by_player_count(players, rows):
    game = Sitting(Level.REFEREE, players)
    assert len([path for path in game.options(ANA) if path[0] == "Display"]) == rows
    game.refuses(c.Claim(ANA, Action.DISPLAY, rows), f"no such row open for {players} players")
