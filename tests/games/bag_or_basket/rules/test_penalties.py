"""An edition's odds of the plea, and its penalty."""

import pytest

from companion.games.bag_or_basket.model import commands as cmd
from tests.games.bag_or_basket.playing import ANA, ASSISTANT, BEN, CY, REFEREE, SCOREKEEPER, Play


def pleading(level=SCOREKEEPER, **plea):
    game = Play(level, house={f"plea.{key}": value for key, value in plea.items()})
    return game.catch(BEN).do(cmd.Plead(BEN, CY))


@pytest.mark.parametrize(
    ("let_off", "faces", "words"),
    [
        (1, [1], "1: let off. 2 to 6: barred"),
        (3, [1, 3, 5], "Odd: let off. Even: barred"),
        (4, [1, 2, 3, 4], "1 to 4: let off. 5 to 6: barred"),
    ],
)
def test_so_many_faces_let_a_shopper_off(let_off, faces, words):
    games = {face: pleading(let_off=let_off).throw(face) for face in range(1, 7)}
    assert [face for face, game in games.items() if BEN in game.state.in_store] == faces
    assert words in str(games[1].state.edition.plea.odds)


@pytest.mark.parametrize(("fine", "left"), [(4000, 210), (30_000, 0)])
def test_a_fine_takes_at_most_the_cash_and_the_log_doesnt_tell_how_much(fine, left):
    game = pleading(penalty="fine", fine=fine).throw(2)
    assert (game.cash(BEN), game.state.in_store) == (left, (0, 1, 2, 3))
    assert str(game.log[-1].text) == f"The plea's d6 showed 2. Ben is fined ${fine // 100}."


def test_a_paper_list_with_a_fine_on_it_says_what_is_left():
    game = pleading(ASSISTANT, penalty="fine").throw(2)
    game.refuses(cmd.Claim(BEN, 10, 0, 20), "how much cash")
    game.do(cmd.Claim(BEN, 10, 0, 20, 10_000), cmd.Claim(CY, 11, 0, 19), cmd.ConfirmWinner())
    assert game.state.winners == (CY,)


def test_a_lost_disc_can_be_fetched_again():
    game = pleading(penalty="disc").throw(2)
    assert game.view().shoppers[BEN].goods == 0
    assert 16 in game.throw(1).may_take(BEN)


@pytest.mark.parametrize("level", [SCOREKEEPER, REFEREE])
def test_a_shopper_who_misses_throws_neither_shops_nor_is_challenged(level):
    game = pleading(level, penalty="throws", throws=3).throw(2)
    for face in (1, 1, "blue 2"):
        game.throw(face).refuses(cmd.Take(BEN, game.state.throw, 6, "basket"), "misses throw")
        assert (game.may_take(BEN), "Move" in game.offered(BEN)) == (set(), False)
        assert game.view().shoppers[BEN].back_on == 7
    # Ben is the detective now, so give that throw to Ana.
    game = pleading(level, penalty="throws", throws=3).throw(2).do(cmd.HandDie("d12", ANA))
    assert BEN not in game.throw(1, 1, "blue 2").stay_put().offered(ANA).get("Challenge", ())
    assert game.throw(1).may_take(BEN) or "Move" in game.offered(BEN)


@pytest.mark.parametrize("penalty", ["out", "fine", "disc", "throws"])
def test_a_corrected_plea_gives_or_takes_back_the_penalty(penalty):
    for thrown, meant in ((1, 2), (2, 1), (2, 4)):
        corrected = pleading(penalty=penalty).throw(thrown).do(cmd.CorrectFace(meant))
        assert corrected.state == pleading(penalty=penalty).throw(meant).state
