"""The referee resolves the 13 actions, and counts every pile."""

import pytest

from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from tests.games.bagged_boarded.playing import (
    ANA,
    BEN,
    CLEO,
    Sitting,
    issues,
)


@pytest.fixture
def game():
    """The Supply has 54 cards, the Bargain Bin 10 and its discard 6."""
    return Sitting(Level.REFEREE).give(ANA, 200).give(BEN, 200)


def piles(game, *names):
    return tuple(getattr(game.view.referee.piles, name) for name in names)


def test_the_actions_come_in_their_printed_order(game):
    game.shows(ANA, "Rat Man", 1, 2, 3).count(ANA, bagged=3)
    game.claims(*(c.Claim(ANA, action, 0) for action in reversed(list(Action)[1:])))
    seen = []
    while action := game.view.referee.action:
        seen += [game.view.headline] * (game.view.headline not in seen)
        row = "loose" if action is Action.RESERVE_LOOSE else "bagged"
        game.do(c.Pass(ANA, action, 0) if game.to_do() else c.Sink(row))
    assert ", ".join(seen) == (
        "Mail Order, Reserve Loose, Sell, Bargain Bin, Reserve Bagged, Swag, Sneak Preview, "
        "Autograph, Grade, Bag and Board, Display"
    )


def test_mail_order_adds_up_its_boosts_and_buries_the_rest(game):
    game.claims(
        c.Claim(ANA, Action.MAIL_ORDER, 0),
        c.Boost(ANA, Action.MAIL_ORDER, 0),
        c.Boost(ANA, Action.MAIL_ORDER, 1),
    )
    assert game.to_do() == ["Draw 7, buy up to 3 at 15¢, the rest to the Supply discard"]
    game.refuses(c.BuyHidden(ANA, "mail_order", 4), "up to 3")
    game.tap(ANA, "Buy 3")
    assert (game.cash(), game.hidden()) == (155, (3, 6))
    assert piles(game, "supply", "supply_discard") == (47, 4)


def test_buying_is_optional_and_the_cubes_stay_spent(game):
    game.claims(c.Claim(ANA, Action.MAIL_ORDER, 0)).tap(ANA, "Pass")
    assert (game.cash(), game.hidden(), piles(game, "supply_discard")) == (200, (3, 3), (5,))
    game.refuses(c.DoChores(ANA, 2), "Cubes are placed at the start of a day")


def test_players_shop_side_by_side(game):
    game.claims(c.Claim(ANA, Action.MAIL_ORDER, 0), c.Claim(BEN, Action.MAIL_ORDER, 1))
    assert game.view.waiting_for == (ANA, BEN)
    assert game.tap(BEN, "Buy 1").view.waiting_for == (ANA,)


def test_a_draw_that_needs_a_reshuffle_waits_for_the_discards_before_it(game):
    game.count(supply=7).claims(
        c.Claim(ANA, Action.MAIL_ORDER, 0), c.Claim(BEN, Action.MAIL_ORDER, 1)
    )
    game.refuses(c.BuyHidden(BEN, "mail_order", 1), "Ana goes before Ben")
    game.tap(ANA, "Buy 1")
    assert "shuffled" in game.log[-1]
    assert piles(game, "supply", "supply_discard") == (2, 0)


def test_the_bargain_bin_sells_loose_comics_at_five_cents(game):
    game.claims(
        c.Claim(ANA, Action.BARGAIN_BIN, 0),
        c.Boost(ANA, Action.BARGAIN_BIN, 0),
        c.Boost(ANA, Action.BARGAIN_BIN, 1),
    )
    assert game.until(Action.BARGAIN_BIN).to_do() == [
        "Draw 5, buy up to 3 at 5¢, the rest to the Bargain Bin discard"
    ]
    game.tap(ANA, "Buy 2")
    assert (game.cash(), game.hidden()) == (190, (5, 3))
    assert piles(game, "bin", "bin_discard") == (5, 6 + 2 + 3)


def test_a_bin_with_no_cards_draws_the_rest_from_the_supply(game):
    game.count(bin=1, bin_discard=0).claims(c.Claim(ANA, Action.BARGAIN_BIN, 0)).until(
        Action.BARGAIN_BIN
    )
    assert piles(game, "bin", "bin_discard", "supply") == (0, 0, 53)  # 1, the 2 that sank, 1 more


def test_a_reserve_claim_buys_only_its_own_slot(game):
    game.claims(c.Claim(ANA, Action.RESERVE_LOOSE, 1), c.Claim(BEN, Action.RESERVE_LOOSE, 2))
    game.refuses(c.BuyByHero(ANA, "loose", "Rat Man", 2), "no claim left on that slot")
    game.refuses(c.Sink("loose"), "Ana has yet to buy or pass")
    game.tap(ANA, "Buy from slot 2", hero="Rat Man").tap(BEN, "Pass on slot 3").do(c.Sink("loose"))
    assert (game.cash(), game.hidden()) == (195, (4, 3))
    assert [slot.filled for slot in game.view.rows[0].slots] == [False] * 3 + [True] * 2


def test_the_rows_sink_even_if_nobody_claimed_them(game):
    assert "2 rightmost slots of Reserve Loose" in game.claims().view.checklist[0]
    game.tap(None, "Sink Reserve Loose").tap(None, "Sink Reserve Bagged")
    assert piles(game, "bin_discard") == (10,)


def test_sellers_go_top_row_first_and_within_their_allowance(game):
    game.claims(
        c.Claim(ANA, Action.SELL, 1), c.Claim(BEN, Action.SELL, 0), c.Boost(BEN, Action.SELL, 0)
    )
    assert game.until(Action.SELL).to_do(BEN) == [
        "Sell up to 5: loose at half value, others at full"
    ]
    sale = c.SellByHero(ANA, "loose", "Rat Man")
    game.refuses(sale, "Ben goes before Ana")
    game.do(*[c.SellByHero(BEN, "loose", "Rat Man")] * 3)
    game.refuses(c.SellByHero(BEN, "loose", "Rat Man"), "Ben has 0 face-down loose comics")
    game.tap(BEN, "Done").do(sale, sale).refuses(sale, "The table is at Reserve Bagged")


def test_swag_is_free_and_piles_up_until_somebody_takes_it(game):
    game.claims().until().do(c.EndDay()).claims(c.Claim(ANA, Action.SWAG, 0)).until(Action.SWAG)
    game.tap(ANA, "Take 2 comics")
    assert (game.cash(), game.hidden(), piles(game, "swag")) == (200, (3, 5), (0,))


def test_sneak_preview_sells_any_of_its_cards_at_twenty_cents(game):
    game.claims(c.Claim(ANA, Action.SNEAK_PREVIEW, 0)).until(Action.SNEAK_PREVIEW)
    game.refuses(c.BuyHidden(ANA, "sneak_preview", 6), "up to 5")
    game.tap(ANA, "Buy 4")
    assert (game.cash(), game.hidden(), piles(game, "preview")) == (120, (3, 7), (1,))


def test_two_cubes_buy_another_autograph(game):
    game.count(ANA, bagged=5).claims(
        c.Claim(ANA, Action.AUTOGRAPH, 0), c.Boost(ANA, Action.AUTOGRAPH, 0)
    )
    game.until(Action.AUTOGRAPH).refuses(c.Sign(ANA, issues("Rat Man", 1, 2, 3, 4)), "3 left")
    assert game.tap(ANA, "Autograph", cards=issues("Rat Man", 1, 2, 3)).hidden() == (3, 2)


def test_the_top_row_gets_the_top_slab_and_a_boost_waives_the_fee(game):
    game.shows(ANA, "Rat Man", 1, 2, 3).shows(ANA, "Hovergirl", 1, 2, 3).shows(
        BEN, "Bicyclops", 1, 2, 3
    )
    game.claims(
        c.Claim(ANA, Action.GRADE, 1), c.Claim(BEN, Action.GRADE, 0), c.Boost(BEN, Action.GRADE, 0)
    )
    game.until(Action.GRADE).tap(BEN, "Grade", "Bicyclops, no fee")
    game.refuses(c.Grade(ANA, "Rat Man", no_fee=True), "hasn't boosted")
    game.tap(ANA, "Grade", "Rat Man").refuses(c.Grade(ANA, "Hovergirl"), "actions are over")
    assert [(game.cash(s), game.view.players[s].sets[0].slab) for s in (ANA, BEN)] == [
        (185, 90),
        (200, 100),
    ]


def test_grade_lapses_at_no_cost_with_no_set(game):
    game.claims(c.Claim(ANA, Action.GRADE, 0)).until()
    assert "Ana's Grade lapses: no set." in game.log[-1]
    assert game.cash() == 200


def test_bag_and_board_moves_loose_comics(game):
    game.claims(c.Claim(ANA, Action.BAG_AND_BOARD, 1), c.Boost(ANA, Action.BAG_AND_BOARD, 0))
    assert game.until(Action.BAG_AND_BOARD).to_do() == ["Bag up to 3"]
    assert game.tap(ANA, "Bag 3").hidden() == (0, 6)


def test_whoever_goes_over_eight_unbags_before_the_next_action(game):
    game.do(c.PlaceComic(ANA, "bagged", "Rat Man 1")).count(ANA, bagged=7).count(swag=2)
    game.claims(c.Claim(ANA, Action.SWAG, 0)).until(Action.SWAG).do(c.TakeSwag(ANA))
    assert (game.view.headline, game.to_do()) == ("Swag", ["Unbag 2 of your 10: the limit is 8"])
    assert game.do(c.Unbag(ANA, 1)).view.headline == "Swag"
    assert game.do(c.UnbagSigned(ANA, "Rat Man 1")).view.headline == "Clean-up"
    assert game.hidden() == (5, 8)


def test_anyone_may_unbag_at_any_time(game):
    assert game.tap(CLEO, "Unbag", count=2).hidden(CLEO) == (5, 1)


def test_one_point_cannot_start_a_set_but_adds_to_one(game):
    game.shows(ANA, "Hovergirl", 1, 2, 3).count(ANA, bagged=8).claims(
        c.Claim(ANA, Action.DISPLAY, 0)
    )
    game.until(Action.DISPLAY).do(
        c.Display(ANA, "Rat Man", issues("Rat Man", 1, 2, 3)), c.SellSuperpower(ANA, "Rat Man")
    )
    game.refuses(c.Display(ANA, "Doctor Weird", issues("Doctor Weird", 1)), "A set needs 3")
    game.refuses(c.Display(ANA, "Doctor Weird", issues("Doctor Weird", 1, 2, 3)), "1 left")
    assert game.tap(ANA, "Display", "Hovergirl", cards=("Hovergirl 4",)).value("Hovergirl") == 30


def test_four_points_display_rat_man_and_add_to_the_pacifier(game):
    game.shows(ANA, "The Pacifier", 1, 2, 3).count(ANA, bagged=4)
    game.claims(c.Claim(ANA, Action.DISPLAY, 1), c.Boost(ANA, Action.DISPLAY, 0)).until(
        Action.DISPLAY
    )
    game.tap(ANA, "Display", "The Pacifier", cards=("The Pacifier 4",))
    game.tap(ANA, "Display", "Rat Man", cards=issues("Rat Man", 1, 2, 3))
    assert [len(each.comics) for each in game.view.players[ANA].sets] == [4, 3]
    assert game.hidden() == (3, 0)


def test_signed_comics_make_up_a_set_that_the_face_down_ones_could_not(game):
    game.do(*(c.PlaceComic(ANA, "bagged", card) for card in issues("Rat Man", 1, 2))).count(
        ANA, bagged=2
    )
    game.claims(c.Claim(ANA, Action.DISPLAY, 0)).until(Action.DISPLAY)
    assert [path[1] for path in game.options(ANA) if path[0] == "Display" and "Rat" in path[1]] == [
        "Rat Man, with signed 1 and 2",
        "Rat Man, with 1 of the signed",
    ]
    game.refuses(c.Display(ANA, "Rat Man", issues("Rat Man", 3, 4, 5)), "2 face-down bagged")
    assert game.tap(
        ANA, "Display", "Rat Man, with signed 1 and 2", cards=("Rat Man 5",)
    ).hidden() == (3, 1)


@pytest.mark.parametrize("camera", [False, True])
def test_what_lies_in_the_rows_makes_no_claim_lapse(camera):
    game = Sitting(Level.REFEREE, camera=camera).shows(ANA, "Gorgonzilla", 6, 7, 8)
    game.shows(BEN, "Gorgonzilla", 4, 5).count(ANA, bagged=1)
    assert game.claims(c.Claim(ANA, Action.DISPLAY, 0)).until(Action.DISPLAY).to_do()


def test_whoever_sleeps_longest_starts_tomorrow(game):
    rows = (CLEO, ANA, BEN)
    game.claims(*(c.Claim(seat, Action.EARLY_BEDTIME, row) for row, seat in enumerate(rows)))
    referee = game.until().do(c.EndDay()).view.referee
    assert (referee.order, referee.turn) == ((BEN, ANA, CLEO), BEN)


def test_the_clean_up_is_a_checklist_that_matches_the_count(game):
    game.claims().until().count(bin=1, preview=1)
    assert game.view.checklist == (
        "Take back your time cubes.",
        "Reserve Loose, from right to left: deal 1 from the Bargain Bin, then shuffle the Bargain "
        "Bin discard into a new pile, then deal 1 from the Bargain Bin.",
        "Reserve Bagged, from right to left: deal 1 from Sneak Preview, then deal 1 from the "
        "Supply.",
        "Onto Swag, face down: deal 1 from the Supply.",
        "Under Sneak Preview, face down: deal 5 from the Supply.",
    )
    game.do(c.EndDay())
    assert piles(game, "bin", "bin_discard", "supply", "swag", "preview") == (9, 0, 47, 2, 5)
