"""Putting the edition right during a game, and the stars that say where it may be wrong."""

import pytest
from msgspec.structs import replace

from companion.engine.commands import EndGame
from companion.engine.editions import Marks
from companion.engine.editions.fixes import Fact, FixEdition
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from tests.games.bagged_boarded.playing import ANA, BEN, Sitting, issues

SLABS = "player_counts.2.slabs"


def fix(place, value):
    return FixEdition((Fact(place, value),))


def slabs_held(game):
    return [each.slab for player in game.state.players for each in player.sets]


def test_a_fixed_value_puts_right_only_the_sales_that_rested_on_a_guess():
    game = Sitting(Level.SCOREKEEPER).shows(BEN, "Rat Man", 1, 2, 3, 4, 5).give(ANA, 0)
    game.do(c.SellByHero(ANA, "bagged", "Rat Man"), fix("hero_track.4", 45))
    assert game.cash() == 45
    game.do(c.SellByHero(ANA, "bagged", "Rat Man"))
    assert game.log[-3:] == [
        "Ana sold a bagged issue of Rat Man for 40¢ (all of Rat Man's 40¢, an assumed number).",
        "Hero values, from now on. 5 displayed: 45¢ (was 40¢). So Ana gets 5¢.",
        "Ana sold a bagged issue of Rat Man for 45¢ (all of Rat Man's 45¢).",
    ]
    assert game.do(fix("hero_track.4", 50)).cash() == 45 + 45


def test_a_number_that_was_right_loses_its_star():
    game = Sitting(Level.ASSISTANT).do(fix(SLABS, [100, 90, 80, 70]))
    assert not game.view.slabs_assumed
    assert game.log == ["Slabs for 3 players: checked."]


def test_a_slab_that_was_taken_is_worth_what_is_really_on_it():
    game = Sitting(Level.ASSISTANT).shows(ANA, "Rat Man", 1, 2, 3).shows(BEN, "Bicyclops", 1, 2, 3)
    game.do(c.Grade(BEN, "Bicyclops"), c.Grade(ANA, "Rat Man"))
    game.refuses(fix(SLABS, [150]), "2 slabs have been taken")
    game.do(fix(SLABS, [150, 100, 100, 50, 25]))
    assert (slabs_held(game), game.state.slabs) == ([100, 150], (100, 50, 25))
    assert "Ben's set of Bicyclops has the $1.50 slab." in game.log[-1]


def test_a_slab_that_was_ticked_by_its_order_keeps_its_place_while_others_are_untold():
    game = Sitting(Level.ASSISTANT).shows(ANA, "Rat Man", 1, 2, 3).shows(BEN, "Bicyclops", 1, 2, 3)
    second = game.state.slabs[1]
    game.do(EndGame(), c.DeclareComics(ANA, "bagged"), c.DeclareSlab(ANA, "Rat Man", second))
    game.do(fix(SLABS, [150, 125, 90, 50]))
    assert (slabs_held(game), game.state.slabs) == ([125, None], (150, 90, 50))


def test_a_slab_that_the_host_has_put_right_stays():
    game = Sitting(Level.ASSISTANT).shows(ANA, "Rat Man", 1, 2, 3)
    game.do(c.Grade(ANA, "Rat Man"), c.SetSlab(ANA, "Rat Man", 90), fix(SLABS, [90, 80, 70]))
    assert (slabs_held(game), game.state.slabs) == ([90], (80, 70))


def test_a_claimed_row_gives_what_the_board_says_and_cannot_vanish():
    game = Sitting(Level.REFEREE).do(c.Claim(ANA, Action.MAIL_ORDER, 1))
    place, top = "actions.mail_order.small_side", {"cubes": 2, "count": 5, "buys": 2}
    game.refuses(fix(place, [top]), "Ana has cubes on Mail Order, row 2")
    game.do(fix(place, [top, {"cubes": 2, "count": 7, "buys": 3}])).claims()
    assert game.to_do() == ["Draw 7, buy up to 3 at 15¢, the rest to the Supply discard"]


def test_extra_cash_is_settled_only_before_play_begins():
    game = Sitting(Level.REFEREE, deal=False).do(fix("player_counts.2.extra_money.2", 15))
    assert game.cash(BEN) == 10 + 15
    game.do(c.FinishSetup(), c.FinishDraft(), fix("player_counts.2.extra_money.2", 5))
    assert game.cash(BEN) == 10 + 15


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (fix("hero_track.4", 55), "Hero values › 6 displayed: More issues can't be worth less"),
        (fix("hero_track.7", 10**9), r"8 displayed: It is at most \$100.00"),
        (fix("hero_track.4", {"a": []}), "5 displayed: Expected a whole number"),
        (fix("reserve.loose_slots", 6), "isn't a fact that can be fixed"),
        (fix("publishers.1.heroes.1", "Rat Boy"), "isn't a fact that can be fixed"),
        (fix("hero_track.0", 1), "isn't a fact that can be fixed"),
        (FixEdition(()), "Change a number"),
        (FixEdition((Fact("hero_track.1", 5),) * 2), "twice"),
    ],
)
def test_only_numbers_that_make_sense_are_taken(command, reason):
    Sitting(Level.REFEREE).refuses(command, reason)


def test_prizes_can_be_fixed_until_the_last_declaration_and_a_tie_has_a_star():
    game = Sitting(Level.SCOREKEEPER, 2, endgame_1="Fan Club: Monster Comics")
    game.do(c.Sign(ANA, ("Rat Man 1",)), c.Sign(BEN, ("Rat Man 2",)), EndGame())
    game.do(c.DeclareComics(ANA, "bagged"), fix("endgame_cards.1.prizes", [200, 100]))
    game.do(c.DeclareComics(BEN, "bagged"))
    (share,) = (item for item in game.view.score.players[ANA].items if item.part == "endgame")
    assert (share.cents, "prices.shared_prize_step" in share.assumed) == (150, True)
    game.refuses(fix("hero_track.1", 5), "The game is over, and keeps its numbers")


@pytest.mark.parametrize("star", ["", "*"])
def test_buttons_check_lists_and_the_log_star_what_is_assumed(star):
    known = ("hero_track", "prices", "player_counts", "allowance", "endgame_cards")
    edition = replace(default_edition(), marks=Marks(checked=() if star else known))
    dealing = Sitting(Level.REFEREE, edition=edition, deal=False, endgame_1="Fan Club").view
    assert f"Everybody has 12 time cubes and 10¢{star}." in dealing.checklist
    assert any(line.endswith(f"80¢{star} and 70¢{star}.") for line in dealing.checklist)
    assert dealing.endgame[0].text.endswith(f"then 60¢{star}.")
    assert dealing.referee.board[0].boosts[0].gives == f"5¢{star}"

    game = Sitting(Level.SCOREKEEPER, edition=edition).give(ANA, 100)
    game.do(c.Display(ANA, "Rat Man", issues("Rat Man", 1, 2, 3)))
    notes = {path[-1]: str(option.note) for path, option in game.options(ANA).items()}
    assert notes["Sell Rat Man's superpower"] == f"20¢{star}"
    assert notes["Mail Order"] == f"15¢{star} each"
    assert str(game.options(ANA)["Grade", "Rat Man"].note) == (
        f"the $1.00{star} slab, for a fee of 15¢{star}"
    )
    game.do(c.SellSuperpower(ANA, "Rat Man"), c.Grade(ANA, "Rat Man"))
    assert f"for 20¢{star} (" in game.log[-2]
    assert f"the $1.00{star} slab" in game.log[-1]
