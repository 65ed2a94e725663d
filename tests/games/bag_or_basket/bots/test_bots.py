from random import Random

import pytest
from msgspec.structs import replace as changed

from companion.engine.game import Seating
from companion.games.bag_or_basket.bots.memory import Memory
from companion.games.bag_or_basket.bots.shopper import (
    CAREFUL,
    HONEST,
    RECKLESS,
    ShopperBot,
)
from companion.games.bag_or_basket.edition.facts import Bots, Prices
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.virtual.people import Shoppers
from tests.games.bag_or_basket.playing import (
    ANA,
    BEN,
    CY,
    NAMES,
    REFEREE,
    Play,
    last_state,
    shoppers,
)


def with_bots(view, **settings):
    return changed(view, edition=changed(view.edition, bots=Bots(**settings)))


def choice(bot, game, seat):
    return bot.choose(game.view(seat), GAME.options(game.state, seat))


def test_one_bot_beats_random_players():
    wins = 0
    for seed in range(20):
        players, bot = 4 + seed % 5, seed % 4
        people = shoppers(REFEREE, players, seed, random_seats=set(range(players)) - {bot})
        wins += last_state(people).winners == (bot,)
    assert wins >= 18


def test_temperaments():
    tempers = {ANA: HONEST, BEN: RECKLESS, CY: CAREFUL}
    books = last_state(shoppers(REFEREE, 4, 1, temperaments=tempers)).books
    assert books[ANA].tally.stolen == 0
    assert books[BEN].tally.stolen > books[CY].tally.stolen


@pytest.mark.parametrize(("handbag", "squares"), [([], {"2-3"}), ([30], {"F3", "F5"})])
def test_a_bot_with_stolen_goods_leaves_the_cameras_lane(handbag, squares):
    game = Play().give(BEN, handbag).put(BEN, "2-1").throw(1, 1, "blue 2")
    assert choice(ShopperBot(BEN, Random(0)), game, BEN).square in squares


def test_a_bot_with_no_money_doesnt_steal_under_the_camera():
    game = Play().do(cmd.SetCash(BEN, 0)).throw(1, 1, "blue 2").arrive(BEN, "2-3")
    assert choice(ShopperBot(BEN, Random(0)), game, BEN) == cmd.TakeNothing(BEN, 3)


@pytest.mark.parametrize("seed", range(5))
def test_a_detective_accuses_the_thief_it_saw_of_the_theft_it_saw(seed):
    bot = ShopperBot(ANA, Random(seed))
    game = Play().give(CY, [1, 2], "full").throw(1).arrive(BEN, "4-9").take(BEN, 19, "handbag")
    bot.watch(with_bots(game.view(ANA), memory=100))
    game.put(BEN, "2-4").put(CY, "2-4").throw(1, "blue 2").stay_put()
    game.do(choice(bot, game, ANA), cmd.Show(BEN, 19))
    assert choice(bot, game, ANA) == cmd.Accuse(ANA, 19)


@pytest.mark.parametrize(
    ("setting", "noticed", "kept"), [(0, 0, 0), (60, 240, 131), (100, 400, 400)]
)
def test_memory_is_as_good_as_the_edition_says(setting, noticed, kept):
    game = Play().throw(1).arrive(BEN, "4-9").take(BEN, 19, "handbag")
    view = with_bots(game.view(ANA), memory=setting)
    memories = [Memory(Random(seed)) for seed in range(400)]
    slack = 30 * (0 < setting < 100)
    for memory in memories:
        memory.watch(view)
        memory.watch(view)
    assert abs(sum(19 in memory.stole[BEN] for memory in memories) - noticed) <= slack
    # At 60, three in a hundred go with each throw: 240 × 0.97 ** 20.
    for memory in memories:
        for throw in range(2, 22):
            memory.watch(changed(view, throw=throw, shoppers=()))
    assert abs(sum(19 in memory.stole[BEN] for memory in memories) - kept) <= slack


@pytest.mark.parametrize(
    ("boldness", "cash", "into"),
    [(10, 0, None), (50, 0, "handbag"), (50, 30000, "basket"), (90, 30000, "handbag")],
)
def test_boldness_says_when_a_bot_at_a_real_table_steals(boldness, cash, into):
    game = Play().do(cmd.SetCash(BEN, cash)).throw(1).arrive(BEN, "4-9")
    view, options = with_bots(game.view(BEN), boldness=boldness), GAME.options(game.state, BEN)
    assert getattr(ShopperBot(BEN, Random(0)).choose(view, options), "into", None) == into


def test_a_detective_shown_every_colour_picks_the_theft_with_no_lookalike():
    for seed in range(5):
        bot, game = ShopperBot(ANA, Random(seed)), Play(show_every_colour=True)
        for face, square, stand in ((1, "4-9", 19), (1, "1-2", 1)):
            game.throw(face).arrive(BEN, square).take(BEN, stand, "handbag")
            bot.watch(with_bots(game.view(ANA), memory=100))
        game.give(BEN, [16, 22]).put(BEN, "2-4").throw("blue 2").stay_put()
        game.do(cmd.Challenge(ANA, BEN))
        assert choice(bot, game, ANA) == cmd.PickColour(ANA, "red")


@pytest.mark.parametrize(("cash", "goes"), [(25000, True), (30000, False)])
def test_an_honest_bot_goes_for_a_special_only_while_it_is_short(cash, goes):
    # Two steps reach the special, or a stand on the back wall, which is harder to come by.
    game = Play().do(cmd.SetCash(BEN, cash)).throw(1, 1).stay_put().put(BEN, "B4").throw("red 2")
    square = choice(ShopperBot(BEN, Random(0), HONEST), game, BEN).square
    assert square in ({"2-10"} if goes else {"B2", "B6"})


@pytest.mark.parametrize(
    "prices", [Prices(0, 1000, 500), Prices(9000, 1000, 1000), Prices(0, 0, 0), Prices(900, 100, 0)]
)
def test_each_kind_shops_as_its_kind_would_at_any_prices(prices):
    edition = changed(GAME.default_edition(), prices=prices)
    kinds = dict(enumerate((HONEST, CAREFUL, RECKLESS, CAREFUL)))
    people = Shoppers(Seating(REFEREE, NAMES[:4]), 2, edition=edition, temperaments=kinds)
    end = last_state(people)
    honest, careful, reckless, _ = (book.tally for book in end.books)
    assert end.ending == "full list"
    assert (honest.stolen, reckless.full + reckless.half) == (0, 0)
    affordable = prices.purse // prices.full if prices.full else 30
    assert honest.goods >= min(affordable, 24)
    assert careful.stolen <= 30 - affordable
    assert careful.goods >= 24 or BEN not in end.in_store
