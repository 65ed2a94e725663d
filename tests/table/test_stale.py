"""A tap acts on what its maker saw, and an undo says what it took back."""

from random import Random

import pytest

from companion.engine.commands import Throw
from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.games.bag_or_basket.model.commands import CorrectFace, SetCash, Take
from companion.games.bagged_boarded.model.commands import (
    BuyByHero,
    BuyHidden,
    Display,
    DoChores,
    EndDay,
    NoteComics,
)
from companion.games.bagged_boarded.rules.game import GAME
from companion.storage.records import HOST, Sender
from companion.table.stale import Stale
from tests.support.store import NAMES, start_store
from tests.table.test_table import ANA, BEN, D6, cash, head, restarted


@pytest.fixture
def shop(table):
    seating = Seating(Level.SCOREKEEPER, NAMES)
    table.start(GAME, GAME.prepare(seating, GAME.default_edition(), {}, Random(0)))
    return table


def purses(table):
    """What Ana and Ben have gained since the start."""
    live = table.snapshot().live
    *_, start = live.head.and_earlier()
    return tuple(live.state.cash[seat] - start.state.cash[seat] for seat in (0, 1))


def log(table, seat=None):
    return [str(line.text) for line in table.snapshot().live.log(seat)]


def test_end_day_never_lands_on_a_later_day(shop):
    shop.submit(DoChores(0, 1), ANA)
    shop.submit(EndDay(), seen=0)
    with pytest.raises(Stale, match="counts once"):
        shop.submit(EndDay(), seen=1)
    shop.undo()
    with pytest.raises(Stale, match="The host took back"):
        shop.submit(EndDay(), seen=2)
    assert shop.snapshot().live.state.day == 1


def test_a_purchase_is_entered_late_but_never_at_another_price(shop):
    purchase = BuyByHero(0, "loose", "Rat Man")
    shop.submit(DoChores(0, 10), ANA)
    shop.submit(DoChores(1, 2), BEN)
    shop.submit(purchase, ANA, seen=1)
    seen = head(shop)
    shop.submit(Display(1, "Rat Man", ("Rat Man 1", "Rat Man 2", "Rat Man 3")), BEN)
    with pytest.raises(Stale, match="Rat Man"):
        shop.submit(purchase, ANA, seen=seen)


def test_one_players_repeats_all_count_but_two_peoples_count_once(shop):
    for _ in range(3):
        shop.submit(DoChores(0, 1), ANA, seen=0)
    with pytest.raises(Stale, match="counts once"):
        shop.submit(DoChores(0, 1), HOST, seen=0)
    assert purses(shop) == (15, 0)


def test_nothing_meant_for_one_throw_lands_on_a_later_one(table):
    start_store(table)
    table.throw(D6, "screen", seen=0)
    with pytest.raises(Stale, match="Ana threw a 4"):
        table.throw(Throw("d6", 2), "screen", sender=HOST, seen=0)
    table.submit(Take(0, 1, 3, "basket"), ANA)
    table.throw(D6, "screen", seen=1)
    with pytest.raises(Stale):
        table.submit(CorrectFace(1), seen=1)
    with pytest.raises(Refusal, match="no line 9"):
        table.throw(D6, "screen", seen=9)
    assert (head(table), table.face_counts()) == (3, {"screen": {D6: 2}})


def test_an_undo_or_a_jump_takes_back_nothing_that_its_maker_did_not_see(shop):
    shop.submit(DoChores(0, 1), ANA)
    shop.submit(DoChores(1, 2), BEN)
    with pytest.raises(Stale, match="Ben did chores"):
        shop.undo(entry=1)
    with pytest.raises(Stale):
        shop.jump(0, seen=1)
    shop.undo(entry=2)
    with pytest.raises(Stale, match="took back: Ben"):
        shop.undo(entry=2)
    with pytest.raises(Stale):
        shop.redo(entry=1)
    assert purses(shop) == (5, 0)


@pytest.mark.parametrize("order", [(ANA, BEN), (BEN, ANA)])
def test_two_seats_undo_and_redo_their_own_in_any_order_also_after_a_restart(shop, journal, order):
    named = {
        each: shop.submit(DoChores(each.seat, 1 + each.seat), each).number for each in (ANA, BEN)
    }
    for each in order:
        shop.undo(each, entry=named[each], seen=2)
    assert purses(shop) == (0, 0)
    again = restarted(journal)
    assert log(again) == log(shop)
    for each in order:
        again.redo(each, entry=named[each])
    assert purses(again) == (5, 10)
    with pytest.raises(Refusal, match="nothing to redo"):
        again.redo(ANA)


def test_a_new_entry_of_ones_own_ends_the_redo(shop):
    shop.submit(DoChores(0, 1), ANA)
    shop.undo(ANA)
    shop.submit(DoChores(0, 2), ANA)
    with pytest.raises(Refusal, match="nothing to redo"):
        shop.redo(ANA)


def test_the_trace_of_an_undo_keeps_the_entrys_secret(table):
    start_store(table)
    table.throw(D6, "port")
    table.submit(Take(0, 1, 3, "handbag"), ANA)
    own = log(table, 0)[0]
    table.submit(Take(1, 1, 4, "basket"), BEN)
    table.undo(ANA)
    assert log(table)[:2] == ["Ana took back: Ana took a good.", "Ben took a good."]
    assert log(table, 1)[0] == "Ana took back: Ana took a good."
    assert log(table, 0)[0] == f"Ana took back: {own}" != log(table)[0]


def test_the_hosts_undo_leaves_a_list_that_was_made_since(shop):
    shop.submit(BuyHidden(0, "bargain_bin", 1), ANA)
    cards = ("Rat Man 1", "Rat Man 2", "Rat Man 3")
    shop.submit(NoteComics(1, "bagged", cards), BEN)
    shop.undo()
    live = shop.snapshot().live
    assert (head(shop), tuple(GAME.list_rules.listed(live.state_for(1), 1).zones)) == (0, cards)


def test_among_bots_the_host_undoes_and_redoes_a_persons_entry_with_their_moves(table):
    game = start_store(table, Level.REFEREE, bots=(1, 2, 3)).game
    table.submit(SetCash(0, 7_00))
    for seat in (1, 2):
        option, *_ = game.options(table.snapshot().live.state, seat)
        table.submit(option.at_random(Random(seat)), Sender("bot", seat))
    table.undo(entry=1, seen=1)
    assert (head(table), cash(table)) == (0, 250_00)
    table.redo()
    assert head(table) == 3
