from random import Random

import pytest

from companion.engine.commands import EndGame, StepDown
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from tests.games.bagged_boarded.playing import ANA, BEN, CLEO, LOOSE, Sitting, issues

ASSISTANT, SCOREKEEPER, REFEREE = Level


def handed(game, level):
    return game.do(StepDown(level)).view.hand_overs[0]


def placing():
    """Ana started with 10 cubes and Ben with 11; everybody has 10¢, and a chore pays 5¢."""
    game = Sitting(REFEREE)
    game.do(c.DoChores(ANA, 2), c.Claim(ANA, Action.SELL, 0), c.Boost(ANA, Action.SELL, 0))
    return game.do(c.DoChores(BEN, 3))


def test_chores_already_placed_are_paid_once():
    game = placing().do(StepDown(SCOREKEEPER))
    assert [game.cash(seat) for seat in (ANA, BEN, CLEO)] == [20, 25, 10]
    assert "Ana gets 10¢" in game.log[-1]
    assert [lines[0] for lines in handed(game, ASSISTANT).players] == [
        f"Take {cents}¢ in coins." for cents in (20, 25, 10)
    ]


def test_cubes_claims_and_counts_are_handed_over():
    hand_over = handed(placing(), ASSISTANT)
    assert hand_over.players[ANA] == (
        "Take 20¢ in coins.",
        "Cubes left to place: 5.",
        "Cubes on the board: 2 on Chores; 1 on Sell, row 1; 1 boosting Sell; 1 for travel.",
        "Sell: Sell up to 5: loose at half value, others at full.",
        "Face down: 3 loose, 3 bagged.",
    )
    order, turn, piles = hand_over.table
    assert order == "Turn order: Ana, Ben and Cleo."
    assert "it is Ben's turn" in turn
    assert "Bargain Bin 10, Bargain Bin discard 6" in piles


def test_in_the_middle_of_the_actions_only_what_is_left_is_listed():
    game = Sitting(REFEREE).claims(
        c.DoChores(ANA, 2),
        c.Claim(ANA, Action.MAIL_ORDER, 0),
        c.Claim(ANA, Action.SELL, 0),
        c.Claim(ANA, Action.EARLY_BEDTIME, 0),
    )
    game.until(Action.SELL).do(c.SellByHero(ANA, "loose", "Rat Man"))
    before = game.cash()
    hand_over = handed(game, SCOREKEEPER)
    assert game.cash() == before
    assert hand_over.table[1].startswith("Go on at Sell.")
    assert hand_over.players[ANA] == (
        "Sell: Sell up to 2: loose at half value, others at full.",
        "Early Bedtime: Go first tomorrow.",
        "Face down: 2 loose, 3 bagged.",
    )


def test_before_the_first_day_the_set_up_and_each_players_cubes_are_handed_over():
    hand_over = handed(Sitting(REFEREE, deal=False), SCOREKEEPER)
    assert any(line.startswith("Shuffle the comics") for line in hand_over.table)
    assert hand_over.players == tuple((f"Take {n} cubes for day 1.",) for n in (10, 11, 12))


def test_money_that_the_bank_has_yet_to_move_is_named():
    game = Sitting(SCOREKEEPER, camera=True)
    game.do(c.Display(BEN, "Rat Man", issues("Rat Man", 1, 2, 3)))
    game.do(c.CardLeft(LOOSE[0]), c.CardArrived("loose", "Rat Man 5"))
    hand_over = handed(game, ASSISTANT)
    bought, sold = (line.replace("*", "") for line in hand_over.table)
    assert bought == "If anybody bought Gorgonzilla 1, they have yet to pay 5¢."
    assert sold == "Whoever sold Rat Man 5 has yet to take 10¢ if loose, 20¢ if bagged."
    assert "20¢" in hand_over.players[BEN][1]
    assert "unless you keep Rat Man's superpower" in hand_over.players[BEN][1]


def test_it_stays_as_it_was_for_the_rest_of_the_game():
    game = placing()
    first = handed(game, SCOREKEEPER)
    game.do(c.DoChores(CLEO, 4), c.EndDay(), StepDown(ASSISTANT))
    latest, earlier = game.view.hand_overs
    assert (earlier.table, earlier.players) == (first.table, first.players)
    assert [(each.when, each.fresh) for each in (latest, earlier)] == [
        ("day 2", True),
        ("day 1", False),
    ]


def test_after_the_end_the_banks_cash_counts_as_declared():
    game = Sitting(SCOREKEEPER, 2).give(BEN, 135).do(EndGame(), StepDown(ASSISTANT))
    game.do(c.DeclareComics(ANA, "bagged"), c.DeclareComics(BEN, "bagged"))
    assert (game.cash(BEN), GAME.status(game.state).winners) == (135, (BEN,))


@pytest.mark.parametrize("players", [2, 5])
def test_at_any_moment_every_player_gets_their_cash_and_each_chore(players):
    game, rng, actions = Sitting(REFEREE, players, deal=False), Random(players), set()
    chores = [0] * players
    while game.state.day < 4:
        before, down = game.state, GAME.play(game.state, StepDown(SCOREKEEPER))
        assert [now - was for now, was in zip(down.cash, before.cash, strict=True)] == chores
        assert all(handed(game, ASSISTANT).players)
        game.state = before
        seats = (None, *before.seats)
        command = rng.choice([o for s in seats for o in game.options(s).values()]).at_random(rng)
        if isinstance(command, c.DoChores):
            chores[command.seat] += 5 * command.cubes
        if game.do(command).state.referee.stage != "claiming":
            chores = [0] * players
        actions.add(game.state.referee.action)
    assert len(actions) > 5
