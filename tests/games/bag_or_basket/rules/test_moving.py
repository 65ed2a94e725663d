import pytest

from companion.games.bag_or_basket.model import commands as cmd
from tests.games.bag_or_basket.playing import ANA, BEN, CY, DI, SCOREKEEPER, Play, die


def test_everyone_starts_on_a_shaded_square_of_their_choice():
    game = Play(placed=False)
    assert len(game.offered(ANA)["Start"]) == 20
    game.refuses(cmd.Start(ANA, "F1"), "shaded square")
    game.do(cmd.Start(ANA, "B8"), cmd.Start(BEN, "B8"), cmd.Start(CY, "F2"))
    game.refuses(cmd.Start(ANA, "F2"), "already on the board")
    game.refuses(die(1), "Di to pick a starting square")
    assert game.do(cmd.Start(DI, "F15")).due == ("d6", ANA)


def test_a_move_is_exactly_the_face_in_any_direction():
    game = Play().put(BEN, "2-2").throw(4)
    assert game.offered(BEN) == {"Move": {"2-6", "F2", "F6"}}


def test_four_forward_and_one_back_is_no_move_of_five():
    game = Play().put(BEN, "2-2").throw(5)
    game.refuses(cmd.Move(BEN, 1, "2-5"), "exactly 5 squares, without turning back")


def test_everyone_moves_once_in_any_order_and_pawns_share_squares():
    game = Play().throw(2).do(*(cmd.Move(seat, 1, "1-1") for seat in (DI, BEN, ANA, CY)))
    assert [shopper.square for shopper in game.view().shoppers] == ["1-1"] * 4
    game.refuses(cmd.Move(DI, 1, "1-3"), "already moved")


def test_a_move_names_its_throw():
    game = Play().throw(2, 2)
    game.refuses(cmd.Move(ANA, 1, "1-1"), "throw 1 is over")
    game.refuses(cmd.Move(ANA, 3, "1-1"), "hasn't been made")


@pytest.mark.parametrize(
    ("lane", "squares"),
    [(1, {"F2", "B2"}), (3, {"F6", "F8", "B6", "B8"}), (6, {"F15", "B15"})],
)
def test_the_jump_is_to_a_shaded_square_by_the_lane_thrown(lane, squares):
    game = Play().throw(lane)
    assert game.offered(ANA)["Jump"] == squares
    game.refuses(cmd.Jump(ANA, 1, "F11"), f"end of lane {lane}")


def test_only_the_thrower_of_a_d6_may_jump():
    game = Play().throw(3)
    game.refuses(cmd.Jump(BEN, 1, "F6"), "Only the shopper who threw the d6")
    game.throw(3, "red 3").refuses(cmd.Jump(ANA, 3, "F6"), "Only the shopper who threw the d6")


def test_a_jumper_takes_nothing_until_the_next_throw_whoever_throws_it():
    game = Play().throw(3).do(cmd.Jump(ANA, 1, "B6"))
    game.refuses(cmd.Take(ANA, 1, 15, "basket"), "nothing more on this throw")
    assert game.throw(1).do(cmd.Move(ANA, 2, "B7")).take(ANA, 15).cash(ANA) == 240


@pytest.mark.parametrize("lane_from_d6", [False, True])
def test_everyone_moves_the_d12s_own_number(lane_from_d6):
    game = Play(lane_from_d6=lane_from_d6).put(BEN, "4-6").throw(1, 1, "red 3")
    assert game.offered(BEN) == {"Move": {"4-3", "4-9"}}


def test_switch_nobody_moves_or_picks_up_on_the_d12():
    game = Play(still_on_d12=True).throw(1, 1, "red 2")
    game.refuses(cmd.Move(ANA, 3, "1-1"), "nobody moves on the d12")
    assert (game.offered(ANA), game.due) == ({}, ("d6", CY))
    game = Play(SCOREKEEPER, still_on_d12=True).throw(1, 1, "red 2")
    game.refuses(cmd.Take(ANA, 3, 6, "basket"), "nobody picks up on the d12")
    assert game.throw(1).take(ANA, 6).cash(ANA) == 245


def test_switch_a_jumper_takes_nothing_until_their_own_next_throw():
    game = Play(jumper_waits=True).throw(1, 1).do(cmd.Jump(BEN, 2, "F2"))
    for face in ("red 1", 1, 1):  # Ana's, Cy's and Di's.
        assert not game.throw(face).arrive(BEN, "2-3").may_take(BEN)
        game.refuses(cmd.Take(BEN, game.state.throw, 6, "basket"), "until their own next throw")
        assert game.arrive(ANA, "2-3").may_take(ANA) == {6, 8}
    assert (game.view(BEN).waits_after_jump, game.view().waits_after_jump) == (True, False)
    assert game.stay_put().due == ("d12", BEN)
    assert game.throw("red 1").arrive(BEN, "2-3").may_take(BEN) == {6, 8}
