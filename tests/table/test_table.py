import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from companion.engine.commands import EndGame, Throw
from companion.engine.errors import Refusal
from companion.games.bag_or_basket.model.commands import Challenge, SetCash, Take
from companion.storage.journal import Journal, NotStored
from companion.storage.records import Sender
from companion.table.listener import Listener
from companion.table.table import Table
from tests.support.games import GAMES
from tests.support.store import start_store

ANA, BEN = Sender("seat", 0), Sender("seat", 1)
D6 = Throw("d6", 4)


def head(table):
    return table.snapshot().live.head.number


def cash(table, seat=0):
    return table.snapshot().live.view(seat).shoppers[seat].book.tally.cash


def restarted(journal):
    again = Table(Journal(journal.path.parent, GAMES))
    again.resume(journal.last_opened())
    return again


def test_an_entry_is_on_disk_before_a_subscriber_hears_of_it(table, journal):
    start_store(table)
    stored = []

    def count_records(_snapshot):
        with closing(sqlite3.connect(journal.path)) as other:
            stored.append(other.execute("SELECT count(*) FROM records").fetchone()[0])

    table.subscribe(count_records)
    table.throw(D6, "port")
    assert stored == [0, 1]


def test_a_failing_listener_costs_neither_an_entry_nor_its_next_turn(table):
    start_store(table)
    heard = []
    with closing(Listener(table, "test", lambda now: (heard.append(now.live.entries), 1 / 0))):
        table.throw(D6, "port")
    table.throw(D6, "port")
    assert (head(table), heard) == (2, [0, 1])


def test_no_sender_waits_for_a_listener_which_later_hears_all_in_order(table):
    start_store(table)
    go_on, heard = threading.Event(), []

    def hear(now):
        if heard:
            go_on.wait(60)
        heard.append(now.live.head.number)

    with closing(Listener(table, "test", hear)):
        table.throw(D6, "port")
        table.throw(D6, "port")
        table.undo()
        assert heard == [0]
        go_on.set()
    assert heard == [0, 1, 2, 1]


def test_a_refusal_changes_nothing(table, journal):
    live = start_store(table)
    table.throw(D6, "port")
    before = table.snapshot()
    with pytest.raises(Refusal, match="numbered 1 to 30"):
        table.submit(Take(0, 1, 31, "basket"))
    assert table.snapshot() is before
    assert len(list(journal.records(live.id))) == 1


def test_a_receipt_counts_once_even_after_an_undo_and_a_restart(table, journal):
    start_store(table)
    table.throw(D6, "port")
    take = Take(0, 1, 3, "basket")
    assert table.submit(take, receipt="tap").number == 2
    assert table.submit(take, receipt="tap") is None
    table.undo(receipt="undo")
    table.undo(receipt="undo")
    again = restarted(journal)
    assert again.submit(take, receipt="tap") is None
    assert (head(again), cash(again)) == (1, 250_00)


def test_a_seq_at_or_below_the_highest_of_its_boot_is_a_repeat(table, journal):
    start_store(table)
    assert table.throw(D6, "port", ("0badcafe", 5))
    again = restarted(journal)
    assert again.throw(D6, "port", ("0badcafe", 5)) is None
    assert again.throw(D6, "port", ("0badcafe", 2)) is None
    assert again.throw(D6, "port", ("00000001", 1))
    assert head(again) == 2


def test_a_die_that_is_not_due_is_ignored_and_never_saved_up(table):
    start_store(table)
    early = Throw("d12", 2, "red")
    assert str(table.throw(early, "port", ("0badcafe", 1)).ignored) == "The d6 is due."
    table.throw(D6, "other port")
    table.throw(D6, "other port")
    assert table.throw(early, "port", ("0badcafe", 1)) is None
    assert (head(table), table.snapshot().status.due) == (2, "d12")
    assert table.face_counts() == {"port": {early: 1}, "other port": {D6: 2}}


def test_a_throw_with_no_game_is_shown_as_ignored(table):
    assert str(table.throw(D6, "port").ignored) == "No game is on the table."


def test_undo_redo_and_jumps_agree_with_a_plain_list_and_survive_a_restart(table, journal):
    start_store(table)
    rng, line, at = Random(1), [(0, 250_00)], 0
    for amount in range(300):
        move = rng.choice(["enter", "enter", "undo", "undo", "redo", "jump"])
        if move == "enter":
            line[at + 1 :] = [(table.submit(SetCash(0, amount)).number, amount)]
            at += 1
        elif move == "jump":
            at = rng.randrange(len(line))
            table.jump(line[at][0])
        elif 0 <= (target := at + (1 if move == "redo" else -1)) < len(line):
            getattr(table, move)()
            at = target
        else:
            with pytest.raises(Refusal, match=f"nothing to {move}"):
                getattr(table, move)()
        assert (head(table), cash(table)) == line[at]
    again = restarted(journal)
    for expected in line[at + 1 :]:
        again.redo()
        assert (head(again), cash(again)) == expected
    assert (head(again), cash(again)) == line[-1]


def test_an_abandoned_entry_is_never_deleted(table):
    start_store(table)
    table.submit(SetCash(0, 1))
    table.undo()
    table.submit(SetCash(0, 2))
    table.jump(1)
    assert cash(table) == 1


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Take(0, 1, 3, "basket"), "isn't yours"),
        (Take(1, 1, 3, "basket", anyway=True), "Only the host"),
        (SetCash(1, 999_00), "Only the host"),
        (EndGame(), "Only the host"),
    ],
)
def test_a_seat_acts_neither_for_another_nor_as_the_host(table, command, reason):
    start_store(table)
    table.throw(D6, "port")
    with pytest.raises(Refusal, match=reason):
        table.submit(command, BEN)


def test_a_seat_throws_only_on_its_turn(table):
    start_store(table)
    with pytest.raises(Refusal, match="isn't your throw"):
        table.throw(D6, "screen", sender=BEN)
    assert not table.throw(D6, "screen", sender=ANA).ignored


def test_a_seat_undoes_its_own_entry_but_no_throw_and_nobody_elses(table):
    start_store(table)
    table.throw(D6, "screen", sender=ANA)
    table.submit(Take(0, 1, 3, "basket"), ANA)
    with pytest.raises(Refusal, match="an entry of yours"):
        table.undo(BEN)
    table.undo(ANA)
    with pytest.raises(Refusal, match="since the last throw"):
        table.undo(ANA)
    with pytest.raises(Refusal, match="Only the host"):
        table.jump(0, ANA)
    table.redo(ANA)
    assert cash(table) == 240_00


def test_a_seat_undoes_its_entry_from_under_anothers_that_does_not_depend_on_it(table, journal):
    start_store(table)
    table.throw(D6, "port")
    table.submit(Take(0, 1, 3, "basket"), ANA)
    table.submit(Take(1, 1, 3, "basket"), BEN)
    table.undo(ANA)
    for each in (table, restarted(journal)):
        assert (cash(each, 0), cash(each, 1)) == (250_00, 240_00)
    table.undo(BEN)
    assert cash(table, 1) == 250_00


def test_a_seat_cannot_undo_an_entry_that_anothers_depends_on(table):
    start_store(table)
    for throw in (D6, D6, Throw("d12", 2, "blue")):
        table.throw(throw, "port")
    table.submit(Take(1, 3, 7, "handbag"), BEN)
    table.submit(Challenge(0, 1), ANA)
    with pytest.raises(Refusal, match="The host can undo"):
        table.undo(BEN)


def test_the_table_looks_back_from_an_undone_throw_until_the_next(table):
    start_store(table)
    table.throw(D6, "port")
    table.throw(D6, "port")
    table.undo()
    table.submit(Take(0, 1, 3, "basket"))
    assert table.snapshot().live.looking_back
    table.throw(D6, "port")
    assert not table.snapshot().live.looking_back


def test_a_note_keeps_its_place_in_the_log_and_outlasts_an_undo(table, journal):
    start_store(table)
    table.throw(D6, "port")
    table.note("Noted.")
    table.throw(D6, "port")
    assert [line.entry for line in table.snapshot().live.log(None)] == [2, None, 1, 0]
    table.jump(0)
    assert [str(line.text) for line in restarted(journal).snapshot().live.log(None)] == [
        "The host took back 2 entries, beginning with: Throw 1: Ana threw a 4.",
        "Noted.",
        "The game begins.",
    ]


def test_commands_from_many_threads_are_taken_one_at_a_time(table, journal):
    start_store(table)
    with ThreadPoolExecutor(8) as pool:
        numbers = list(pool.map(lambda n: table.submit(SetCash(0, n)).number, range(40)))
    assert sorted(numbers) == list(range(1, 41))
    assert restarted(journal).snapshot().live.state == table.snapshot().live.state


def test_a_full_disk_refuses_in_plain_words_and_the_game_goes_on_when_there_is_room(table, journal):
    start_store(table)
    # SQLite's own cap on the file's size gives the very error that a full disk does.
    journal._db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(NotStored, match="make room on the disk"):  # noqa: PT012
        for amount in range(1, 1000):
            table.submit(SetCash(0, amount))
    assert cash(table) == cash(restarted(journal)) == amount - 1
    journal._db.execute("PRAGMA max_page_count = 100000")
    table.submit(SetCash(0, 7_00))
    assert cash(restarted(journal)) == 7_00
