import pytest

from companion.games.bag_or_basket.model import commands as cmd
from tests.games.bag_or_basket.playing import ANA, ASSISTANT, BEN, CY, DI, SCOREKEEPER, Play, die


def throwers(game, count):
    order = []
    for _ in range(count):
        order.append(game.due)
        game.throw(3 if game.status.due == "d6" else "red 3")
    return order


def test_throws_go_d6_d6_d12():
    assert [kind for kind, _ in throwers(Play(ASSISTANT), 7)] == ["d6", "d6", "d12"] * 2 + ["d6"]


def test_a_die_out_of_turn_is_refused():
    game = Play(ASSISTANT)
    assert game.refuses(die("red 1"), "The d6 is due").waivable
    game.throw(1, 1).refuses(die(1), "The d12 is due")


def test_each_die_has_its_own_turn_order():
    order = throwers(Play(ASSISTANT, 6), 18)
    assert [seat for kind, seat in order if kind == "d6"] == [0, 1, 2, 3, 4, 5] * 2
    assert [seat for kind, seat in order if kind == "d12"] == [0, 1, 2, 3, 4, 5]


def test_switch_one_turn_order_leaves_two_detectives_among_six():
    order = throwers(Play(ASSISTANT, 6, one_turn_order=True), 18)
    assert [seat for _, seat in order] == [0, 1, 2, 3, 4, 5] * 3
    assert {seat for kind, seat in order if kind == "d12"} == {2, 5}


@pytest.mark.parametrize(
    ("shared", "order"), [(False, [ANA, CY, ANA, DI, ANA, CY]), (True, [ANA, CY, DI] * 2)]
)
def test_the_dice_skip_a_barred_shopper(shared, order):
    game = Play(ASSISTANT, one_turn_order=shared).do(cmd.SetBarred(BEN, True))
    assert [seat for _, seat in throwers(game, 6)] == order


def test_a_special_lasts_for_its_throw_and_the_next_d6():
    game = Play(ASSISTANT).throw(1, 2)
    lit = [(game.throw(f).status.lamps, game.view().special_left) for f in ("red 4", 5, 6)]
    assert lit == [((("red", 4),), 2), ((("red", 4),), 1), ((), 0)]


def test_a_camera_lights_its_lane_for_one_throw():
    game = Play(ASSISTANT).throw(1, 2, "blue 5")
    assert (game.status.lamps, game.status.alarm) == ((("blue", 5),), "camera")
    game.do(cmd.NobodyThere(ANA)).throw(5)
    assert (game.status.lamps, game.status.alarm) == ((), "")


@pytest.mark.parametrize("dot", ["red", "blue"])
def test_switch_the_lane_is_the_d6_before(dot):
    game = Play(ASSISTANT, lane_from_d6=True).throw(1, 2, f"{dot} 5")
    assert game.status.lamps == ((dot, 2),)


def test_no_die_is_due_until_the_challenge_is_over():
    game = Play(ASSISTANT).camera_on().do(cmd.Challenge(ANA, BEN))
    assert game.due == (None, None)
    game.refuses(die(1), "challenge comes first")
    assert str(game.status.why_no_die).endswith("has yet to say what the discs showed.")
    assert game.do(cmd.Settle(ANA, "wrong")).due == ("d6", CY)
    Play().camera_on(BEN).refuses(die(1), "has yet to challenge a shopper")


@pytest.mark.parametrize("level", [ASSISTANT, SCOREKEEPER])
def test_the_next_throw_stands_for_nobody_there(level):
    game = Play(level).camera_on()
    assert game.due == ("d6", CY)
    game.refuses(die("red 1"), "The d6 is due")
    assert game.throw(4).state == Play(level).camera_on().do(cmd.NobodyThere(ANA)).throw(4).state
    assert str(game.log[-1].text) == "Throw 4: Cy threw a 4. The camera found nobody in lane 2."


def test_no_throw_stands_for_the_last_throws_challenge():
    game = Play(SCOREKEEPER).camera_on().give(BEN, range(1, 31))
    game.refuses(die(1), "challenge comes first")


def test_at_referee_level_the_die_is_due_when_everyone_has_moved():
    game = Play().throw(2).do(*(cmd.Move(seat, 1, "1-1") for seat in (ANA, BEN, CY)))
    assert game.due == (None, None)
    game.refuses(die(1), "Waiting for Di to move")
    assert game.do(cmd.Move(DI, 1, "1-1")).due == ("d6", BEN)


def test_a_bot_doesnt_throw_while_somebody_may_still_take():
    game = Play(bots=(BEN,)).throw(2).do(cmd.Move(ANA, 1, "1-1"))
    game.do(*(cmd.Move(seat, 1, "F4") for seat in (BEN, CY, DI)))
    assert game.due == (None, None)
    assert game.take(ANA, 1).due == ("d6", BEN)


@pytest.mark.parametrize("d6s", [1, 4])
def test_an_edition_says_how_often_the_d12_is_thrown(d6s):
    game = Play(ASSISTANT, house={"dice.d6s": d6s})
    for _ in range(2):
        for _ in range(d6s):
            game.refuses(die("red 1"), "throws go " + "d6, " * d6s + "d12")
            game.throw(2)
        assert game.due[0] == "d12"
        game.throw("red 1")


@pytest.mark.parametrize(
    ("red", "face", "lamp", "told"),
    [
        (8, "blue 2", ("red", 2), "a blue 2, a special in lane 2"),
        (8, "blue 3", ("blue", 3), "a blue 3, a camera in lane 3"),
        (4, "red 4", ("red", 4), "a red 4, a special in lane 4"),
        (4, "red 5", ("blue", 5), "a red 5, a camera in lane 5"),
    ],
)
def test_an_edition_says_how_many_faces_count_as_red(red, face, lamp, told):
    game = Play(ASSISTANT, house={"dice.red": red}).throw(1, 1, face)
    assert game.status.lamps == (lamp,)
    assert told in str(game.log[-1].text)


def test_a_long_special_outlasts_a_camera_and_gives_way_to_another_special():
    game, seen = Play(ASSISTANT, house={"dice.special": 5}).throw(1, 1), []
    for face in ("red 2", 1, 1, "blue 4", 1, 1, "red 3", 1, 1, "red 6"):
        seen.append((dict(game.throw(face).status.lamps), game.view().special_left))
    assert seen == [
        *(({"red": 2}, left) for left in (5, 4, 3)),
        ({"red": 2, "blue": 4}, 2),
        ({"red": 2}, 1),
        ({}, 0),
        *(({"red": 3}, left) for left in (5, 4, 3)),
        ({"red": 6}, 5),
    ]
