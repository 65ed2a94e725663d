import fcntl
import sqlite3
from contextlib import closing

import pytest

from companion.archive.summaries import last_seating, summaries_of
from companion.engine.commands import Throw
from companion.engine.errors import BadInput
from companion.storage.journal import Journal
from companion.storage.keys import Keys, Visitor
from companion.storage.lock import sole_server
from companion.table.table import Table
from tests.support.games import GAMES
from tests.support.store import NAMES, start_store


def tamper(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement, values)


def test_a_journal_from_a_newer_release_is_refused_untouched(tmp_path):
    with Journal(tmp_path, GAMES) as journal:
        path = journal.path
    tamper(path, "PRAGMA user_version = 4")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="A newer release wrote it"):
        Journal(tmp_path, GAMES)
    assert path.read_bytes() == before


def test_a_file_that_is_no_journal_is_refused_untouched(tmp_path):
    path = tmp_path / "journal.sqlite3"
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(BadInput, match=r"journal\.sqlite3 is damaged"):
        Journal(tmp_path, GAMES)
    assert path.read_bytes() == b"not a database" * 100


def test_a_new_game_leaves_the_old_one_to_be_resumed(table, journal):
    first = start_store(table)
    table.throw(Throw("d6", 2), "port")
    second = start_store(table)
    assert journal.last_opened() == second.id
    table.resume(first.id)
    assert (journal.last_opened(), table.snapshot().live.entries) == (first.id, 1)


def test_a_demo_never_takes_the_place_of_the_real_game_or_counts_for_fairness(table, journal):
    real = start_store(table)
    demo = Table(journal, virtual=True)
    start_store(demo, names=("A", "B", "C", "D"))
    demo.throw(Throw("d6", 2), "pty")
    assert (journal.last_opened(), last_seating(journal).players) == (real.id, NAMES)
    assert table.face_counts() == {}


def test_one_broken_game_does_not_take_the_others_down(table, journal):
    broken = start_store(table)
    table.throw(Throw("d6", 2), "port")
    start_store(table)
    tamper(journal.path, "UPDATE records SET record = '{' WHERE game = ?", broken.id)
    bad, good = summaries_of(journal)
    assert f"Game {broken.id} can't be replayed" in bad.problem
    assert (good.problem, good.players) == ("", NAMES)
    with pytest.raises(BadInput):
        table.resume(broken.id)
    assert table.snapshot().live.id == good.id


def test_a_second_server_on_the_same_data_is_refused(tmp_path):
    with sole_server(tmp_path), pytest.raises(BadInput, match="another companion is running"):
        sole_server(tmp_path).__enter__()


def test_the_lock_and_the_first_releases_flock_exclude_each_other(tmp_path):
    with (tmp_path / "server.lock").open("a") as older:
        with sole_server(tmp_path), pytest.raises(BlockingIOError):
            fcntl.flock(older, fcntl.LOCK_EX | fcntl.LOCK_NB)
        fcntl.flock(older, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(BadInput, match="another companion is running"):
            sole_server(tmp_path)


def test_keys_outlast_a_restart_and_a_seats_opens_only_its_own_game(table, journal):
    game = start_store(table).id
    host, seat = Keys(journal).host(), Keys(journal).seat(game, 2)
    keys = Keys(journal)
    assert keys.visitor(host, None) == Visitor(host=True)
    assert keys.visitor(seat, game) == Visitor(host=False, seat=2)
    assert keys.visitor(seat, start_store(table).id) is None
    assert keys.visitor("é" + host[1:], game) is None


def test_a_renewed_or_handed_back_key_stops_working(table, journal):
    game, keys = start_store(table).id, Keys(journal)
    lost, lent = keys.seat(game, 1), keys.lend(game, 1)
    assert keys.visitor(lent, game) == Visitor(host=True, seat=1)
    keys.renew(game, 1)
    keys.hand_back(game, 1)
    assert keys.visitor(lost, game) is keys.visitor(lent, game) is None
