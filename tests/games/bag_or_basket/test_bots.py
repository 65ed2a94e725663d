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
    Temperament,
)
from companion.games.bag_or_basket.edition.facts import Prices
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

SHARP = Temperament("sharp", "when short", wary=True, attention=1, recall=1)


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
    tempers = {ANA: HONEST, BEN: RECKLESS, CY: SHARP}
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
    bot = ShopperBot(ANA, Random(seed), SHARP)
    game = Play().give(CY, [1, 2], "full").throw(1).arrive(BEN, "4-9").take(BEN, 19, "handbag")
    bot.watch(game.view(ANA))
    game.put(BEN, "2-4").put(CY, "2-4").throw(1, "blue 2").stay_put()
    game.do(choice(bot, game, ANA), cmd.Show(BEN, 19))
    assert choice(bot, game, ANA) == cmd.Accuse(ANA, 19)


def test_memory_is_imperfect():
    view = Play().throw(1).arrive(BEN, "4-9").take(BEN, 19, "handbag").view(ANA)
    memories = [Memory(Random(seed), attention=0.5, recall=0.5) for seed in range(400)]
    for memory in memories:
        memory.watch(view)
        memory.watch(view)
    assert 160 < sum(19 in memory.stole[BEN] for memory in memories) < 240
    for memory in memories:
        memory.watch(changed(view, throw=2, shoppers=()))
    assert 70 < sum(19 in memory.stole[BEN] for memory in memories) < 130


def test_a_detective_shown_every_colour_picks_the_theft_with_no_lookalike():
    for seed in range(5):
        bot, game = ShopperBot(ANA, Random(seed), SHARP), Play(show_every_colour=True)
        for face, square, stand in ((1, "4-9", 19), (1, "1-2", 1)):
            bot.watch(game.throw(face).arrive(BEN, square).take(BEN, stand, "handbag").view(ANA))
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
