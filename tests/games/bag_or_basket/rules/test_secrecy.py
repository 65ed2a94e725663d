"""Two games that differ only in one shopper's secrets look the same to everybody else."""

from random import Random

import pytest

from companion.engine.commands import FACES
from companion.engine.errors import Refusal
from companion.engine.seats import Viewer
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from tests.games.bag_or_basket.playing import ANA, BEN, CY, REFEREE, SCOREKEEPER, SWITCHES, Play
from tests.support.long import all_long_but


def seen_by(game, seat, looking_back=False):
    viewer = Viewer(seat, looking_back)
    open_options = [
        option
        for owner in (None, *game.state.in_store)
        for option in GAME.options(game.state, owner)
        if owner == seat or not option.secret
    ]
    log = [str(line.told_to(viewer, over=False)) for line in game.log]
    corrections = GAME.corrections(game.state, seat)
    return GAME.view(game.state, viewer), game.status, open_options, corrections, log


def refusal(game, command):
    try:
        GAME.decide(game.state, command)
    except Refusal as refused:
        return str(refused), refused.waivable
    return None


def probes(state, seat, rng):
    stand, other = rng.randint(1, 30), rng.randrange(len(state.players))
    yield cmd.Take(seat, state.throw, stand, rng.choice(["basket", "handbag"]))
    yield from (cmd.Show(seat, stand), cmd.Accuse(seat, stand), cmd.Advise(seat, stand))
    yield from (cmd.Challenge(seat, other), cmd.Challenge(seat, BEN), cmd.Plead(seat, other))
    yield from (cmd.PickColour(seat, "blue"), cmd.TakeNothing(seat, state.throw))


def next_commands(one, two, rng):
    """The same command for both games, but that Ben takes and shows what he likes in each."""
    state = one.state
    menus = [options for seat in state.in_store if (options := GAME.options(state, seat))]
    if one.status.due and (not menus or rng.random() < 0.2):
        faces = FACES[one.status.due]
        return (rng.choice(faces + faces[6:] * 2),) * 2
    options = rng.choice(menus)
    option = rng.choice((options[0], rng.choice(options)))
    command = option.at_random(rng)
    if command.seat != BEN or not isinstance(command, cmd.Take | cmd.Show):
        return command, command
    twins = [
        twin.filled({twin.blanks[0].field: choice.value})
        for twin in GAME.options(two.state, BEN)
        if type(twin.command) is type(command) and twin.path[:-1] == option.path[:-1]
        for choice in twin.blanks[0].choices
    ]
    if isinstance(command, cmd.Show):
        colour = state.edition.stand(command.stand).colour
        twins = [twin for twin in twins if state.edition.stand(twin.stand).colour == colour]
    return command, rng.choice(twins) if twins else None


def shown_to_the_table(game):
    """What the rules make Ben show: an empty handbag, colours, and whether a guess was right."""
    camera = game.state.camera
    return camera and (camera.colours, camera.colour, camera.outcome, camera.disc is None)


@pytest.mark.parametrize(
    ("level", "real_discs"), [(SCOREKEEPER, True), (REFEREE, True), (REFEREE, False)]
)
@pytest.mark.parametrize("seed", all_long_but(range(2), range(4)))
def test_one_shoppers_secrets_change_nothing_for_the_others(level, real_discs, seed):
    rng = Random(seed)
    answers = {switch: switch == SWITCHES[seed] and seed > 0 for switch in SWITCHES}
    one, two = (Play(level, 4 + seed, real_discs=real_discs, **answers) for _ in range(2))
    one.give(BEN, [16, 18]).do(cmd.SetCash(BEN, 20_000))
    two.give(BEN, [19, 30])
    two.do(cmd.SetCash(BEN, 3_000))
    compared = 0
    for _ in range(350):
        before = [(game.state, list(game.log)) for game in (one, two)]
        first, second = next_commands(one, two, rng)
        if not second:
            continue
        one.do(first), two.do(second)
        if (
            shown_to_the_table(one) != shown_to_the_table(two)
            or one.view().finishers
            or one.status.over
        ):
            (one.state, one.log), (two.state, two.log) = before
            # The challenge would tell the games apart, so both tables drop it.
            if one.state.camera and one.view().stage != "none":
                one.do(cmd.CallOffCamera()), two.do(cmd.CallOffCamera())
            continue

        seat = rng.choice([None, *one.state.others(BEN)])
        camera = one.state.camera
        turned_over = camera and camera.named and (camera.detective, camera.shopper) == (seat, BEN)
        in_plain_sight = not real_discs and one.view().shoppers[BEN].pickup
        # While it lasts that much is rightly shown, but never again after an undo.
        looking_back = bool(turned_over or in_plain_sight)
        assert seen_by(one, seat, looking_back) == seen_by(two, seat, looking_back)
        for probe in probes(one.state, seat, rng) if seat is not None else ():
            assert refusal(one, probe) == refusal(two, probe)
        compared += 1
    assert compared > 100
    assert one.view(BEN).shoppers[BEN].book != two.view(BEN).shoppers[BEN].book
    assert seen_by(one, BEN)[-1] != seen_by(two, BEN)[-1]


def test_past_squares_are_secret():
    one, two = (
        Play().throw(3).do(first).put(ANA, "3-3").throw(1)
        for first in (cmd.Move(ANA, 1, "1-2"), cmd.Jump(ANA, 1, "B8"))
    )
    one.log = [line for line in one.log if str(line.text) != "Ana was skipped."]
    assert seen_by(one, BEN) == seen_by(two, BEN)
    assert "Ana moved: Lane 1, square 2." in seen_by(one, ANA)[-1]


@pytest.mark.parametrize("real_discs", [False, True])
def test_with_no_discs_a_pick_up_is_shown_while_its_throw_lasts(real_discs):
    game = Play(real_discs=real_discs).throw(1).arrive(BEN, "1-5").take(BEN, 2, "handbag")
    ben = game.view(CY).shoppers[BEN]
    assert (ben.goods, ben.book) == (1, None)
    assert ben.pickup is None if real_discs else (ben.pickup.stand, ben.pickup.way) == (2, "stolen")
    assert game.throw(1).view(CY).shoppers[BEN].pickup is None


def test_looking_back_hides_the_others_pawns_pick_ups_and_discs():
    game = Play().throw(1, 1, "blue 2").arrive(BEN, "2-3").take(BEN, 6, "handbag").stay_put()
    game.do(cmd.Challenge(ANA, BEN), cmd.Show(BEN, 6), cmd.Accuse(ANA, 17))
    for seat in (None, ANA, CY):
        view = game.view(seat, looking_back=True)
        assert (view.shoppers[BEN].square, view.shoppers[BEN].pickup) == (None, None)
        assert (view.camera.colour, view.camera.disc, view.camera.named) == (None, None, None)
    assert game.view(BEN, looking_back=True).shoppers[BEN].square == "2-3"


def test_the_log_keeps_no_colour_or_stand_for_the_others():
    game = Play().catch(BEN)
    for seat in (None, ANA, CY):
        log = " ".join(seen_by(game, seat)[-1][-3:])
        assert log == "Ana challenged Ben. Ben showed a disc. Ana named a stand. Ben was caught!"


def test_everything_comes_out_when_the_game_is_over():
    game = Play(SCOREKEEPER).throw(1).take(BEN, 16, "handbag").do(cmd.NameWinners((BEN,)))
    assert game.view().shoppers[BEN].book.handbag == (16,)
    assert str(game.log[1].told_to(Viewer(), over=True)) == "Ben stole 16 Seafoods."
