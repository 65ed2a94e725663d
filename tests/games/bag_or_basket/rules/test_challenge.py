import pytest

from companion.engine.seats import Level
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket.playing import (
    ANA,
    ASSISTANT,
    BEN,
    CY,
    DI,
    EVE,
    FLO,
    REFEREE,
    SCOREKEEPER,
    Play,
    die,
)

with_books = pytest.mark.parametrize("level", [SCOREKEEPER, REFEREE])
at_every_level = pytest.mark.parametrize("level", Level)


def challenged(handbag, level=REFEREE, players=4, **switches):
    game = Play(level, players, **switches).give(BEN, handbag)
    return game.camera_on(BEN).do(cmd.Challenge(ANA, BEN))


def test_the_detective_must_challenge_one_other_shopper_in_the_lane():
    game = Play().put(CY, "B4").put(DI, "B5").camera_on(ANA, BEN)
    assert game.offered(ANA) == {"Challenge": {BEN, CY}}
    game.refuses(cmd.Challenge(ANA, DI), "Di isn't in lane 2")
    game.refuses(cmd.Challenge(ANA, ANA), "can't be accused")
    game.refuses(cmd.Challenge(BEN, CY), "Ben isn't the detective")
    game.refuses(cmd.NobodyThere(ANA), "must challenge")
    game.do(cmd.Challenge(ANA, BEN)).refuses(cmd.Challenge(ANA, CY), "one challenge")


def test_a_detective_alone_in_the_lane_has_nobody_to_challenge():
    game = Play().camera_on(ANA)
    assert (game.view().camera.outcome, game.due) == ("nobody", ("d6", CY))


def test_the_challenge_comes_after_the_moves_so_a_shopper_can_leave_the_lane():
    game = Play().put(BEN, "2-1").put(CY, "2-4").throw(1, 1, "blue 2")
    game.refuses(cmd.Challenge(ANA, BEN), "Everyone moves first")
    game.do(cmd.Move(BEN, 3, "F5")).stay_put()
    assert game.offered(ANA) == {"Challenge": {CY}}


def test_a_good_stolen_under_the_camera_is_in_the_handbag_for_the_search():
    game = Play().throw(1, 1, "blue 2").arrive(BEN, "2-3")
    game.do(*map(cmd.SkipGo, (ANA, CY, DI))).refuses(cmd.Challenge(ANA, BEN), "takes a good or not")
    game.take(BEN, 6, "handbag").do(cmd.Challenge(ANA, BEN))
    assert game.offered(BEN) == {"Show a disc": {6}}


def test_switch_with_no_moves_on_the_d12_the_challenge_comes_at_once():
    game = Play(still_on_d12=True).put(BEN, "2-1").throw(1, 1, "blue 2")
    assert game.offered(ANA) == {"Challenge": {BEN}}


def test_switch_the_camera_searches_the_lane_of_the_d6():
    game = Play(lane_from_d6=True).put(BEN, "2-1").put(CY, "5-1").throw(1, 2, "blue 5").stay_put()
    assert game.offered(ANA) == {"Challenge": {BEN}}


@with_books
@pytest.mark.parametrize("every_colour", [False, True])
def test_an_empty_handbag_is_safe(level, every_colour):
    game = Play(level, show_every_colour=every_colour).give(BEN, [16], "full").camera_on(BEN)
    game.do(cmd.Challenge(ANA, BEN))
    assert (game.view().camera.outcome, game.due) == ("empty", ("d6", CY))


@with_books
def test_the_shopper_picks_one_disc_from_the_handbag(level):
    game = challenged([16, 30], level).give(BEN, [1], "full")
    assert game.offered(BEN)["Show a disc"] == {16, 30}
    game.refuses(cmd.Show(BEN, 1), "isn't in the handbag")
    game.do(cmd.Show(BEN, 30)).refuses(cmd.Show(BEN, 16), "yet to name a stand")


@with_books
@pytest.mark.parametrize(("named", "outcome"), [(16, "wrong"), (19, "caught"), (22, "wrong")])
def test_a_blue_disc_could_be_seafoods_toiletries_or_frozen_dinners(level, named, outcome):
    game = challenged([19], level).do(cmd.Show(BEN, 19))
    assert (game.view().camera.colour, game.offered(ANA)["Accuse"]) == ("blue", {16, 19, 22})
    game.refuses(cmd.Accuse(ANA, 18), "isn't the colour")
    assert game.do(cmd.Accuse(ANA, named)).view().camera.outcome == outcome


@with_books
def test_with_stationery_and_dairy_in_the_handbag_only_the_disc_shown_counts(level):
    game = challenged([18, 30], level).do(cmd.Show(BEN, 30), cmd.Accuse(ANA, 18))
    assert (game.view().camera.outcome, game.due) == ("wrong", ("d6", CY))
    game.refuses(cmd.Accuse(ANA, 30), "No challenge is under way")


@with_books
def test_only_the_detective_sees_the_number_and_only_after_naming_a_stand(level):
    game = challenged([19], level).do(cmd.Show(BEN, 19))
    assert game.view(ANA).camera.disc is None
    game.do(cmd.Accuse(ANA, 16))
    assert [game.view(seat).camera.disc for seat in (ANA, BEN, CY, None)] == [19, 19, None, None]


@with_books
def test_switch_every_colour_is_shown_and_the_detective_picks(level):
    game = challenged([30, 16, 18], level, show_every_colour=True)
    assert game.view().camera.colours == ("blue", "white", "white")
    game.refuses(cmd.Show(BEN, 30), "yet to pick a colour")
    game.refuses(cmd.PickColour(ANA, "red"), "No disc of that colour")
    game.do(cmd.PickColour(ANA, "blue"), cmd.Accuse(ANA, 16))
    assert game.view().camera.outcome == "caught"


def test_switch_among_discs_of_the_colour_picked_the_shopper_says_which():
    game = challenged([30, 16, 18], show_every_colour=True).do(cmd.PickColour(ANA, "white"))
    assert game.offered(BEN) == {"Show a disc": {18, 30}}
    game.refuses(cmd.Show(BEN, 16), "picked white")


def test_switch_a_lone_disc_needs_no_picking():
    assert challenged([16], show_every_colour=True).offered(ANA) == {"Accuse": {16, 19, 22}}


def test_no_advice_with_six_players():
    game = challenged([19], players=6).do(cmd.Show(BEN, 19))
    game.refuses(cmd.AskAdvice(ANA), "7 players or more")


def test_with_seven_players_the_detective_may_ask_those_still_in_the_store():
    game = challenged([19], players=7).do(cmd.SetBarred(FLO, True), cmd.Show(BEN, 19))
    game.refuses(cmd.Advise(CY, 19), "hasn't asked")
    game.do(cmd.AskAdvice(ANA), cmd.Advise(CY, 19), cmd.Advise(DI, None))
    assert game.view().camera.advice == ((CY, 19), (DI, None))
    assert [seat for seat in range(7) if "Advise" in game.offered(seat)] == [EVE, 6]
    assert game.do(cmd.Accuse(ANA, 19)).view().camera.outcome == "caught"


@pytest.mark.parametrize("outcome", ["empty", "wrong"])
def test_at_assistant_level_real_discs_settle_it(outcome):
    game = Play(ASSISTANT).camera_on()
    assert game.offered(ANA) == {"Challenge": {BEN, CY, DI}, "Nobody there": set()}
    assert game.do(cmd.Challenge(ANA, DI), cmd.Settle(ANA, outcome)).due == ("d6", CY)


@at_every_level
def test_the_caught_shopper_picks_any_other_player_in_the_store_to_throw(level):
    game = Play(level).catch(BEN).do(cmd.SetBarred(CY, True))
    assert (game.offered(BEN)["Plead"], game.due) == ({ANA, DI}, (None, None))
    game.refuses(cmd.Plead(BEN, BEN), "Another player")
    game.refuses(cmd.Plead(BEN, CY), "Cy is barred")
    assert (game.do(cmd.Plead(BEN, DI)).due, game.status.alarm) == (("d6", DI), "caught")
    game.refuses(die("red 1"), "with the d6")


@at_every_level
@pytest.mark.parametrize("face", range(1, 7))
def test_an_even_plea_bars_and_an_odd_one_lets_off(level, face):
    game = Play(level).catch(BEN).do(cmd.Plead(BEN, DI), die(face))
    assert game.view().shoppers[BEN].barred == (face in (2, 4, 6))


@at_every_level
def test_the_plea_is_outside_the_cycle_and_moves_nobody(level):
    game = Play(level).catch(BEN).do(cmd.Plead(BEN, CY), die(3))
    assert (game.state.throw, game.due) == (3, ("d6", CY))
    assert not any(shopper.doing for shopper in game.view().shoppers)
    assert game.throw(1, 1).stay_put().due == ("d12", BEN)


def test_a_shopper_let_off_keeps_the_disc_and_can_be_accused_of_it_again():
    game = Play().catch(CY).do(cmd.Plead(CY, DI), die(1)).camera_on(CY)
    game.do(cmd.Challenge(BEN, CY), cmd.Show(CY, 16), cmd.Accuse(BEN, 16))
    assert game.view().camera.outcome == "caught"


def test_a_barred_shopper_does_nothing_and_is_not_waited_for():
    game = Play().catch(CY).do(cmd.Plead(CY, DI), die(2), die(2))
    game.refuses(cmd.Move(CY, 4, "2-6"), "Cy is barred")
    assert game.offered(CY) == {}
    assert str(game.view().hold_up) == "Waiting for Ana, Ben and Di to move."


@with_books
@pytest.mark.parametrize(("shown", "outcome"), [(18, "caught"), (30, "wrong")])
def test_switch_a_stand_named_at_once_is_sealed_until_the_disc_is_chosen(level, shown, outcome):
    game = challenged([30, 16, 18], level, show_every_colour=True)
    assert game.offered(ANA)["Accuse"] == {16, 19, 22, 7, 18, 30}
    game.refuses(cmd.Accuse(ANA, 1), "No disc of that colour")
    other = challenged([30, 16, 18], level, show_every_colour=True)
    lines = []
    for each, named in ((game, 18), (other, 7)):
        command = cmd.Accuse(ANA, named)
        lines.append(GAME.narrate(each.state, command, GAME.decide(each.state, command)))
        each.do(command)
    assert lines[0] == lines[1]
    assert all(game.view(seat) == other.view(seat) for seat in (None, BEN, CY))
    assert game.do(cmd.Show(BEN, shown)).view().camera.outcome == outcome


def test_switch_the_only_disc_of_the_named_stands_colour_settles_it():
    game = challenged([30, 16, 18], show_every_colour=True).do(cmd.Accuse(ANA, 19))
    assert (game.view(ANA).camera.outcome, game.view(ANA).camera.disc) == ("wrong", 16)
    assert game.view(CY).camera.disc is None


@pytest.mark.parametrize("stolen_on", [2, 3])
@pytest.mark.parametrize("throws_since", [(), (4,), (4, 5, "red 1")])
def test_a_late_theft_reopens_the_challenge_that_found_an_empty_handbag(stolen_on, throws_since):
    game = challenged([], SCOREKEEPER).throw(*throws_since)
    due = game.due
    game.do(cmd.Take(BEN, stolen_on, 16, "handbag"))
    assert (game.offered(BEN)["Show a disc"], game.due) == ({16}, (None, None))
    assert str(game.log[-1].text).endswith("so Ana challenges Ben again.")
    game.do(cmd.Show(BEN, 16), cmd.Accuse(ANA, 19))
    assert game.do(cmd.Take(BEN, 1, 30, "handbag")).due == due, "one guess, and no more"


@pytest.mark.parametrize(
    "take",
    [
        cmd.Take(BEN, 3, 16, "basket"),
        cmd.Take(BEN, 4, 16, "handbag"),
        cmd.Take(CY, 3, 16, "handbag"),
    ],
)
def test_an_entry_that_the_search_could_not_have_found_reopens_nothing(take):
    assert challenged([], SCOREKEEPER).throw(4).do(take).view().camera is None


def test_a_purchase_corrected_to_a_theft_reopens_the_challenge_too():
    game = Play(SCOREKEEPER).camera_on().take(BEN, 16).do(cmd.Challenge(ANA, BEN))
    assert game.give(BEN, [16]).offered(BEN)["Show a disc"] == {16}


def test_a_challenge_is_reopened_only_once_the_one_under_way_is_over():
    game, late = challenged([], SCOREKEEPER).camera_on(), cmd.Take(BEN, 3, 16, "handbag")
    game.refuses(late, "once this one is over")
    game.do(cmd.Challenge(BEN, CY), late, cmd.Show(BEN, 16), cmd.Accuse(ANA, 19))
    assert game.take(CY, 30, "handbag").offered(CY)["Show a disc"] == {30}


def test_a_late_theft_is_no_way_out_of_a_disc_that_has_been_shown():
    game = challenged([19], SCOREKEEPER).do(cmd.Show(BEN, 19)).take(BEN, 30, "handbag")
    assert game.do(cmd.Accuse(ANA, 19)).view().camera.outcome == "caught"


def test_switch_a_theft_entered_during_the_search_shows_its_colour_too():
    game = challenged([19], SCOREKEEPER, show_every_colour=True).take(BEN, 30, "handbag")
    assert game.offered(ANA)["Pick a colour"] == {"blue", "white"}


def test_a_special_stays_lit_while_an_earlier_challenge_is_reopened():
    game = challenged([], SCOREKEEPER).throw(4, 5, "red 1").do(cmd.Take(BEN, 3, 16, "handbag"))
    assert (game.status.lamps, game.status.alarm) == ((("red", 1),), "camera")
