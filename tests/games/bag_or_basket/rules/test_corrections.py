from contextlib import suppress
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from companion.engine.commands import FACES, StepDown, Throw
from companion.engine.errors import Refusal
from companion.engine.seats import Level, Viewer
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket.playing import (
    ANA,
    ASSISTANT,
    BEN,
    CY,
    DI,
    REFEREE,
    SCOREKEEPER,
    SWITCHES,
    Play,
    die,
)


def test_a_corrected_face_moves_the_special_and_reprices_nothing():
    game = Play(SCOREKEEPER).throw(1, 1, "red 2").take(ANA, 6).do(cmd.CorrectFace(3, "red"))
    assert (game.status.lamps, game.cash(ANA)) == ((("red", 3),), 245)
    assert game.take(BEN, 6).cash(BEN) == 240


def test_a_corrected_dot_starts_or_drops_the_challenge():
    game = Play(ASSISTANT).throw(1, 1, "red 2").do(cmd.CorrectFace(2, "blue"))
    assert "Challenge" in game.offered(ANA)
    assert game.do(cmd.CorrectFace(2, "red")).due == ("d6", CY)
    game.refuses(cmd.CorrectFace(2), "no such face")


def test_whose_throw():
    game = Play(ASSISTANT).do(cmd.HandDie("d6", DI))
    assert [game.due, game.throw(1).due] == [("d6", DI), ("d6", ANA)]


def test_a_throw_out_of_turn_sets_the_cycle():
    game = Play(ASSISTANT).throw(1).do(Throw("d12", 2, "red", anyway=True))
    assert [game.due[0], game.throw(1).due[0], game.throw(1).due[0]] == ["d6", "d6", "d12"]


def test_cash_follows_a_corrected_check_list():
    game = Play(SCOREKEEPER).throw(1).take(ANA, 6)
    left = [
        game.do(cmd.MarkList(ANA, 6, way)).cash(ANA) for way in ("half", "stolen", "full", None)
    ]
    assert left == [245, 250, 240, 250]
    game.do(cmd.SetCash(ANA, 0)).refuses(cmd.MarkList(ANA, 6, "half"), "can't pay")
    game.refuses(cmd.SetCash(ANA, -1), "from \\$0")


def test_a_disc_cant_leave_a_handbag_in_mid_search():
    game = Play().give(BEN, [16]).camera_on(BEN).do(cmd.Challenge(ANA, BEN))
    game.refuses(cmd.MarkList(BEN, 16, None), "being searched")
    assert game.do(cmd.CallOffCamera(), cmd.MarkList(BEN, 16, None)).due == ("d6", CY)


def test_a_barred_shopper_can_be_let_back_in_where_they_stood():
    game = Play().catch(BEN).do(cmd.Plead(BEN, CY), die(2), cmd.SetBarred(BEN, False))
    assert game.throw(1).offered(BEN) == {"Move": {"2-3", "2-5"}}


def test_if_the_pleas_thrower_is_barred_another_is_picked():
    game = Play().catch(BEN).do(cmd.Plead(BEN, CY), cmd.SetBarred(CY, True))
    assert game.offered(BEN) == {"Plead": {ANA, DI}}


def test_the_host_may_allow_a_move_anyway():
    game = Play().throw(1).do(cmd.Move(BEN, 1, "6-6", anyway=True))
    assert game.may_take(BEN) == {27, 28}


def test_stepping_down_keeps_the_books_and_the_challenge():
    game = Play().give(BEN, [16], "half").give(BEN, [19]).camera_on(BEN)
    game.do(cmd.Challenge(ANA, BEN), StepDown(SCOREKEEPER))
    assert (game.cash(BEN), game.offered(BEN)["Show a disc"]) == (245, {19})
    game.refuses(StepDown(REFEREE), "only step down")
    assert "Settle" in game.do(StepDown(ASSISTANT)).offered(ANA)


def test_bots_cant_step_down():
    Play(bots=(BEN,)).refuses(StepDown(SCOREKEEPER), "Bar Ben first")


@pytest.mark.parametrize("seed", range(24))
def test_no_run_of_corrections_breaks_or_stalls_the_game(seed):
    rng = Random(seed)
    answers = {switch: rng.random() < 0.5 for switch in SWITCHES}
    state = Play(list(Level)[seed % 3], rng.randint(4, 8), placed=False, **answers).state
    viewers, past = [None, *range(len(state.players))], []
    for _ in range(400):
        legal = [o.at_random(rng) for seat in viewers for o in GAME.options(state, seat)]
        legal += [rng.choice(FACES[due])] if (due := GAME.status(state).due) else []
        assert any(not isinstance(command, cmd.Take | cmd.Claim) for command in legal)
        past.append(rng.choice(legal))
        after = played(state, past[-1])

        fixes = GAME.corrections(state, None) + GAME.corrections(state, rng.choice(viewers))
        meddling = [rng.choice(fixes).at_random(rng), replace(rng.choice(past), anyway=True)]
        for command in meddling if rng.random() < 0.3 else ():
            with suppress(Refusal):
                corrected = played(state, command)
                if corrected.level is state.level or rng.random() < 0.1:
                    after = corrected
        GAME.view(after, Viewer(rng.choice(viewers)))
        assert all(book.cash >= 0 for book in after.books or ())
        state = state if after.ending else after


def played(state, command):
    events = GAME.decide(state, command)
    assert stored(command, GAME.command_type) == command
    assert stored(events, tuple[GAME.event_type, ...]) == events
    assert GAME.narrate(state, command, events).text
    return GAME.after(state, events)


def stored(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)
