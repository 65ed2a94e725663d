from random import Random

import pytest

from companion.engine.commands import EndGame
from companion.engine.seats import Level
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket.playing import ANA, ASSISTANT, BEN, CY, DI, SCOREKEEPER, Play, die

ALL_BUT_6 = [stand for stand in range(1, 31) if stand != 6]


def test_the_first_to_all_30_goods_wins_once_the_throw_is_played_out():
    game = Play().give(BEN, ALL_BUT_6).throw(1).arrive(BEN, "2-3").take(BEN, 6)
    assert not game.status.over
    assert game.stay_put().status.winners == (BEN,)
    game.refuses(die(1), "The game is over")


@pytest.mark.parametrize(("into", "winners"), [("handbag", (CY,)), ("basket", (BEN, CY))])
def test_among_several_most_cash_wins_and_then_the_win_is_shared(into, winners):
    game = Play().give(BEN, ALL_BUT_6).give(CY, ALL_BUT_6).throw(1)
    game.do(cmd.SkipGo(ANA), cmd.SkipGo(DI)).arrive(BEN, "2-3").arrive(CY, "2-3")
    assert game.take(BEN, 6).take(CY, 6, into).status.winners == winners


@pytest.mark.parametrize(("plea", "winners"), [(1, (BEN,)), (2, ())])
def test_the_last_throws_challenge_comes_before_the_win(plea, winners):
    game = Play().give(BEN, ALL_BUT_6).throw(1, 1, "blue 2").arrive(BEN, "2-3").take(BEN, 6)
    game.stay_put().do(cmd.Challenge(ANA, BEN), cmd.Show(BEN, 16), cmd.Accuse(ANA, 16))
    game.do(cmd.Plead(BEN, DI), die(plea))
    assert (game.status.over, game.status.winners) == (bool(winners), winners)


@pytest.mark.parametrize("level", Level)
def test_the_last_shopper_in_the_store_wins(level):
    game = Play(level).do(cmd.SetBarred(CY, True), cmd.SetBarred(DI, True)).catch(BEN)
    assert game.do(cmd.Plead(BEN, ANA), die(6)).status.winners == (ANA,)


def test_ended_early_most_goods_in_the_store_wins():
    game = Play().give(ANA, [1]).give(BEN, [1, 2], "full").give(CY, [1, 2, 3])
    assert game.do(cmd.SetBarred(CY, True), EndGame()).status.winners == (BEN,)


def test_at_assistant_level_the_host_says_who_has_most_goods():
    assert Play(ASSISTANT).do(cmd.NameWinners((DI, BEN))).status.winners == (BEN, DI)
    status = Play(ASSISTANT).do(EndGame()).status
    assert (status.over, status.winners) == (True, ())


def test_at_scorekeeper_level_the_table_confirms_the_winner():
    game = Play(SCOREKEEPER).give(BEN, ALL_BUT_6).throw(1)
    game.refuses(cmd.ConfirmWinner(), "Nobody in the store has all 30")
    assert game.take(BEN, 6).due == (None, None)
    assert game.do(cmd.ConfirmWinner()).status.winners == (BEN,)


def test_a_late_entry_can_show_who_was_first():
    game = Play(SCOREKEEPER).give(BEN, ALL_BUT_6).give(CY, ALL_BUT_6).throw(1, 1)
    game.take(BEN, 6, "handbag").do(cmd.Take(CY, 1, 6, "basket"), cmd.ConfirmWinner())
    assert game.status.winners == (CY,)


@pytest.mark.parametrize(
    ("full", "half", "stolen", "cash", "adds_up"),
    [
        (30, 0, 0, -50, False),
        (21, 9, 0, -5, False),
        (20, 10, 0, 0, True),
        (25, 0, 5, 0, True),
        (23, 4, 3, 0, True),
        (24, 3, 3, -5, False),
        (10, 4, 15, 130, False),
        (10, 4, 17, 130, False),
    ],
)
def test_an_honest_list_costs_300_dollars_and_needs_ten_specials(full, half, stolen, cash, adds_up):
    game = Play(ASSISTANT).throw(1).do(cmd.Claim(BEN, full, half, stolen))
    (claim,) = game.view().claims
    assert (claim.tally.cash, claim.adds_up) == (100 * cash, adds_up)
    assert ("Confirm the winner" in game.offered(None)) == adds_up == (game.status.due is None)


def test_paper_lists_are_compared_by_cash():
    game = Play(ASSISTANT).throw(1).do(cmd.Claim(BEN, 25, 0, 5), cmd.Claim(CY, 24, 1, 5))
    assert game.do(cmd.Claim(DI, 0, 0, 29), cmd.ConfirmWinner()).status.winners == (CY,)


def test_a_list_waits_for_the_challenge():
    Play(ASSISTANT).camera_on().refuses(cmd.Claim(BEN, 25, 0, 5), "played out first")


@pytest.mark.parametrize("level", Level)
def test_switch_the_last_shopper_still_needs_all_30(level):
    game = Play(level, last_needs_all=True).do(*(cmd.SetBarred(s, True) for s in (BEN, CY, DI)))
    game.refuses(cmd.SetBarred(ANA, True), "last shopper in the store")
    assert (game.camera_on().view().camera.outcome, game.due) == ("nobody", ("d6", ANA))
    for option in GAME.corrections(game.state, None):
        GAME.decide(game.state, option.at_random(Random(0)))
    if level is ASSISTANT:
        game.do(cmd.Claim(ANA, 0, 0, 30))
    else:
        game.give(ANA, range(1, 31))
    if not game.state.floor:
        game.do(cmd.ConfirmWinner())
    assert (game.state.ending, game.status.winners) == ("full list", (ANA,))


def test_switch_those_who_finish_on_one_throw_share_the_win():
    game = Play(finishers_share=True).give(BEN, ALL_BUT_6).give(CY, ALL_BUT_6).throw(1)
    game.arrive(BEN, "2-3").arrive(CY, "2-3").take(BEN, 6).take(CY, 6, "handbag")
    assert game.stay_put().status.winners == (BEN, CY)
    game = Play(ASSISTANT, finishers_share=True).throw(1)
    game.do(cmd.Claim(BEN, 25, 0, 5), cmd.Claim(CY, 24, 1, 5), cmd.ConfirmWinner())
    assert game.status.winners == (BEN, CY)
