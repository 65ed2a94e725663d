"""From one still picture of the rows to the next, with the changes that look alike."""

from random import Random

import pytest

from companion.engine.errors import Refusal
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.game import GAME
from tests.games.bagged_boarded.playing import (
    ANA,
    BAGGED,
    BEN,
    LOOSE,
    Sitting,
    issues,
)

A, B, C, D, E = LOOSE
V, W, X, Y, Z = issues("Rat Man", 1, 2, 3, 4, 5)
_ = None


@pytest.fixture
def game():
    return Sitting(Level.SCOREKEEPER, camera=True).give(ANA, 100)


@pytest.fixture
def refereed():
    return Sitting(Level.REFEREE, camera=True).give(ANA, 100)


def test_a_purchase_is_one_tap_at_that_moments_price(game):
    game.sees((A, _, C, D, E))
    assert game.asked == ["Who bought Gorgonzilla 2?"]
    game.shows(BEN, "Gorgonzilla", 6, 7, 8).do(c.DoChores(BEN, 1), c.EndDay())
    assert (game.tap(ANA, "Bought Gorgonzilla 2").cash(), game.asked) == (95, [])


def test_somebody_who_cannot_pay_is_not_offered_and_the_question_says_why(game):
    game.give(BEN, 0).sees((A, _, C, D, E))
    assert ("Bought Gorgonzilla 2",) not in game.options(BEN)
    assert game.view.questions[0].note.startswith("Too dear for Ben")


def test_a_sale_is_two_taps(game):
    game.sees((V, A, B, C, D))
    assert game.asked == ["Who sold Rat Man 1?"]
    assert game.tap(ANA, "Sold Rat Man 1", "Bagged").cash() == 110


def test_a_face_up_comic_names_its_own_seller(game):
    game.shows(ANA, "Rat Man", 1, 2, 3, 4)
    assert game.sees((V, A, B, C, D)) == [c.Sell(ANA, "displayed", V)]
    assert (game.cash(), game.asked) == (130, [])
    with pytest.raises(Refusal, match="A set needs 3"):
        game.sees((W, V, A, B, C))


def test_a_sink_costs_no_tap_and_offers_bought_instead_for_the_day(game):
    assert game.sees((_, _, A, B, C)) == [c.Sink("loose")]
    assert all(question.optional for question in game.view.questions)
    assert game.tap(ANA, "Bought instead", E).cash() == 95
    assert game.asked == ["Gorgonzilla 4 sank. Bought instead?"]
    assert game.do(c.EndDay()).asked == []


def test_a_card_from_a_sinking_slot_is_a_purchase_while_the_row_has_not_slid(game):
    assert game.sees((A, B, C, D, _)) == [c.CardLeft(E)]


def test_the_same_picture_is_a_sale_by_day_and_a_refill_after_end_day():
    for evening, asked in (((), ["Who sold Rat Man 1?"]), ((c.EndDay(),), [])):
        game = Sitting(Level.SCOREKEEPER, camera=True).do(c.Sink("loose"), *evening)
        game.sees((_, V, A, B, C))
        assert [text for text in game.asked if "sank" not in text] == asked


def test_a_refill_may_come_card_by_card_and_then_sales_are_sales_again(game):
    game.do(c.Sink("loose"), c.EndDay())
    assert game.sees((_, V, A, B, C)) + game.sees((W, V, A, B, C)) == [
        c.Refill("loose", (V,)),
        c.Refill("loose", (W,)),
    ]
    assert game.sees((X, W, V, A, B)) == [c.CardArrived("loose", X)]


def test_the_refill_ends_the_day(game):
    game.do(c.Sink("loose"), c.Sell(BEN, "loose", Z), c.Sink("bagged"))
    game.sees((V, Z, A, B, C))
    game.sees(bagged=(_, X, *BAGGED[:3]))
    assert (game.view.day, game.asked) == (2, [])
    assert game.sees(bagged=(W, X, *BAGGED[:3])) == [c.Refill("bagged", (W,))]


def test_a_refill_out_of_order_or_on_the_last_day_is_a_question(game):
    game.do(c.Sink("loose"), c.Sell(BEN, "loose", Z), c.Sink("bagged"))
    before = game.state
    game.sees(bagged=(_, X, *BAGGED[:3]))
    game.sees((V, Z, A, B, C), (W, X, *BAGGED[:3]))
    game.tap(None, "Those were refills: end day")
    assert (game.view.day, game.asked) == (2, [])
    game.state = before
    game.do(c.SetLastDay(1)).sees((V, Z, A, B, C), (W, X, *BAGGED[:3]))
    assert game.state.ending is None


def test_an_unanswered_sale_is_not_taken_for_part_of_the_refill(game):
    game.sees((_, V, A, B, C))
    game.do(c.Sink("bagged")).sees((W, V, A, B, C))
    assert game.do(c.EndDay(refilled=True)).asked == ["Who sold Rat Man 1?"]


def test_several_changes_at_once_are_untangled(game):
    assert game.sees((_, W, V, A, C), (_, _, _, *BAGGED[1:3])) == [
        c.CardLeft(B),
        c.Sink("loose"),
        c.CardArrived("loose", V),
        c.CardArrived("loose", W),
        c.CardLeft(BAGGED[0]),
        c.Sink("bagged"),
    ]


def test_a_long_sale_pushes_cards_off_the_row(game):
    game.do(c.Sink("loose"))
    assert game.sees((Y, X, W, V, A)) == [c.CardArrived("loose", card) for card in (V, W, X, Y)]


def test_a_card_that_may_have_been_bought_before_the_push_is_offered(game):
    game.sees((Y, X, W, V, A))
    assert sorted(text for text in game.asked if "sank" in text) == [
        f"{card} sank. Bought instead?" for card in (B, C, D, E)
    ]


@pytest.mark.parametrize("level", [Level.ASSISTANT, Level.SCOREKEEPER])
def test_a_card_picked_up_and_put_back_is_no_purchase(level):
    game = Sitting(level, camera=True)
    game.sees(bagged=(_, BAGGED[1], _, *BAGGED[3:]))
    assert game.sees(bagged=(*BAGGED[:2], _, *BAGGED[3:])) == [c.PutBack(BAGGED[0])]
    assert game.asked == ["Who bought The Troll 3?"] * (level is Level.SCOREKEEPER)


def test_a_card_that_returns_after_the_sink_was_bought_and_sold(game):
    game.sees((A, B, _, D, E))
    game.sees((_, _, _, A, B))
    game.sees((_, _, C, A, B))
    assert [text for text in game.asked if "sank" not in text] == [
        f"Who bought {C}?",
        f"Who sold {C}?",
    ]


def test_spring_cleaning_counts_though_the_answer_comes_late(game):
    game.do(
        c.Display(ANA, "Hovergirl", issues("Hovergirl", 1, 2, 3)),
        c.KeepSuperpower(ANA, "Hovergirl", "Spring Cleaning"),
    )
    game.sees((V, A, B, C, D))
    assert game.do(c.EndDay()).tap(ANA, "Sold Rat Man 1", "Loose").cash() == 110


def test_with_real_coins_the_rows_cost_no_taps():
    game = Sitting(Level.ASSISTANT, camera=True)
    game.sees((_, W, V, A, C))
    assert game.asked == []


@pytest.mark.parametrize(
    ("loose", "bagged", "reason"),
    [
        ((_, A, B, C, D), BAGGED, "holds only Gorgonzilla 1, Gorgonzilla 2 and Gorgonzilla 3,"),
        ((B, A, C, D, E), BAGGED, "After a sink"),
        ((A, B, V, C, D), BAGGED, "rightmost empty slot"),
        ((_, B, C, D, E), (A, *BAGGED[1:]), "belongs in Reserve Loose"),
        ((A, A, C, D, E), BAGGED, "only one Gorgonzilla 1"),
        ((A, B, C, D), BAGGED, "5 in Reserve Loose"),
    ],
)
def test_a_picture_that_no_story_fits_says_what_is_wrong(game, loose, bagged, reason):
    with pytest.raises(Refusal, match=reason):
        game.sees(loose, bagged)


def test_whatever_happened_is_told_as_a_story_that_ends_as_seen():
    for seed in range(150):
        rng, game = Random(seed), Sitting(Level.SCOREKEEPER, camera=True)
        bought = rng.sample(LOOSE, rng.randint(0, 3))
        sold = rng.sample([V, W, X, Y, Z], rng.randint(0, 5))
        before = game.state
        game.do(*map(c.CardLeft, bought), *[c.Sink("loose")] * rng.randint(0, 1))
        seen = game.do(*(c.CardArrived("loose", card) for card in sold)).state.rows[0]
        game.state = before
        game.sees(seen)
        firm = {q.comic.card for q in game.view.questions if not q.optional}
        # A card that was sold and then pushed off the row was in neither picture.
        if set(sold) <= set(seen):
            assert {q.comic.card for q in game.view.questions} >= {*bought, *sold}, seed
        assert firm <= {*bought, *sold}, seed


def test_the_claim_names_the_buyer(refereed):
    refereed.claims(c.Claim(ANA, Action.RESERVE_LOOSE, 1), c.Claim(BEN, Action.RESERVE_LOOSE, 2))
    assert refereed.sees((_, _, _, A, C)) == [
        c.Buy(ANA, B),
        c.Pass(BEN, Action.RESERVE_LOOSE, 2),
        c.Sink("loose"),
    ]
    assert (refereed.cash(), refereed.asked) == (95, [])


@pytest.mark.parametrize(
    ("answer", "cash", "loose", "discard"), [("Bought", 95, 4, 7), ("Didn't buy", 100, 3, 8)]
)
def test_only_the_claimant_of_a_sinking_slot_is_asked(refereed, answer, cash, loose, discard):
    refereed.claims(c.Claim(ANA, Action.RESERVE_LOOSE, 4)).sees((_, _, A, B, C))
    assert refereed.asked == ["Did Ana buy Gorgonzilla 5?"]
    refereed.refuses(c.Answer(BEN, 1), "doesn't answer")
    view = refereed.tap(ANA, f"{answer} {E}").view
    assert (refereed.cash(), refereed.hidden()[0], view.referee.piles.bin_discard) == (
        cash,
        loose,
        discard,
    )
    assert view.headline == "Reserve Bagged"


def test_the_referee_asks_about_a_sale_only_what_it_cannot_work_out(refereed):
    refereed.count(ANA, bagged=1).claims(c.Claim(ANA, Action.SELL, 0)).until(Action.SELL)
    refereed.sees((_, V, A, B, C))
    refereed.refuses(c.Pass(ANA, Action.SELL, 0), "Answer “Who sold Rat Man 1\\?” first")
    refereed.tap(ANA, "Sold Rat Man 1", "Bagged")
    assert refereed.sees((W, V, A, B, C)) == [c.Sell(ANA, "loose", W)]
    assert (refereed.cash(), refereed.to_do()) == (
        115,
        ["Sell up to 1: loose at half value, others at full"],
    )


@pytest.mark.parametrize(
    ("loose", "bagged", "reason"),
    [
        ((A, _, C, D, E), BAGGED, "Nobody has a claim on it"),
        ((V, A, B, C, D), BAGGED, "nobody may sell it there"),
        (LOOSE, (_, _, *BAGGED[:3]), "sinks only after its purchases"),
    ],
)
def test_the_referee_points_out_a_wrong_move(refereed, loose, bagged, reason):
    with pytest.raises(Refusal, match=reason):
        refereed.claims().sees(loose, bagged)


def test_the_referee_points_out_a_refill_from_the_wrong_end(refereed):
    with pytest.raises(Refusal, match="rightmost empty slot"):
        refereed.claims().until().sees((V, _, A, B, C))


@pytest.mark.parametrize("level", [Level.SCOREKEEPER, Level.REFEREE])
def test_the_game_goes_on_when_the_camera_fails(level):
    game = Sitting(level, camera=True, deal=False)
    game.tap(None, "Rows", "Refill Reserve Loose", cards=(E, D))
    assert game.state.rows[0] == (_, _, _, D, E)
    game.do(c.StopWatching())
    assert GAME.row_rules.rows(game.state) is None
    assert not any(path[0] == "Rows" for path in game.options(None))
