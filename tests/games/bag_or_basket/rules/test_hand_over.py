from msgspec.structs import replace

from companion.engine.commands import StepDown
from companion.games.bag_or_basket.model import commands as cmd
from tests.games.bag_or_basket.playing import ANA, ASSISTANT, BEN, CY, DI, SCOREKEEPER, Play


def handed(game, seat=None, **how):
    def english(lines):
        return tuple(map(str, lines))

    last = game.view(seat, **how).hand_overs[0]
    players = tuple(map(english, last.players))
    return replace(last, table=english(last.table), players=players, secret=english(last.secret))


def test_a_check_list_goes_to_its_owner_and_to_nobody_else():
    game = Play(SCOREKEEPER).give(BEN, [16], "half").give(BEN, [19], "full").give(BEN, [1])
    other = Play(SCOREKEEPER).give(BEN, [2, 3, 4])
    for each in (game, other):
        each.do(StepDown(ASSISTANT)).throw(1, 2)
    assert handed(game, BEN).secret == (
        "Cash left: $235.",
        "Goods: 3 of 30.",
        "In your basket, at full price: 19 Toiletries.",
        "In your basket, on special: 16 Seafoods.",
        "In your handbag, stolen: 1 Bread.",
    )
    assert all(game.view(seat) == other.view(seat) for seat in (None, ANA, CY, DI))


def test_pawns_and_unfinished_moves_are_public_while_the_throw_lasts():
    game = Play().throw(3).arrive(BEN, "2-4").do(cmd.SkipGo(CY), StepDown(SCOREKEEPER))
    spots = game.state.board.spots
    start, moved = (f"Pawn: {spots[square].name}." for square in ("F2", "2-4"))
    bens = (moved, "Has moved, and may still take a good on this throw.")
    assert handed(game).players == (
        (start, "Still to move 3 on this throw, or jump."),
        bens,
        (start,),
        (start, "Still to move 3 on this throw."),
    )
    assert handed(game, BEN, looking_back=True).players == ((), bens, (), ())
    game.take(BEN, 7).throw(1)
    assert (handed(game).players, handed(game, BEN).players[BEN]) == (((),) * 4, bens)


def test_a_search_goes_on_with_the_disc_that_was_shown():
    game = Play().give(BEN, [16, 19]).camera_on(BEN)
    game.do(cmd.Challenge(ANA, BEN), cmd.Show(BEN, 16), StepDown(ASSISTANT))
    assert "Ana finishes searching Ben's handbag with the real discs." in handed(game).table
    assert handed(game, BEN).secret[-1] == "The disc that you show is 16 Seafoods."
    assert not any("Seafoods" in repr(handed(game, seat)) for seat in (None, ANA, CY))
    assert game.do(cmd.Settle(ANA, "caught"), cmd.Plead(BEN, CY)).due == ("d6", CY)


def test_a_full_list_still_wins():
    game = Play(SCOREKEEPER).throw(1).give(BEN, range(1, 31)).give(CY, range(1, 30))
    game.give(CY, [30], "full").do(StepDown(ASSISTANT))
    assert game.due == (None, None)
    assert game.do(cmd.ConfirmWinner()).status.winners == (BEN,)
