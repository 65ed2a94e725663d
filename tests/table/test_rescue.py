from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from companion.cli.main import main
from companion.games.bag_or_basket.commands import SetCash
from companion.table import rescue
from companion.table.backups import AutomaticBackups, back_up, backups
from companion.table.journal import Journal
from companion.table.keys import Keys
from companion.table.shelf import shelved
from companion.table.table import Table
from tests.support.browser import tap
from tests.support.store import start_store

PAGE = 4096


@pytest.fixture
def data(tmp_path):
    """One game of 60 entries, the first 50 of them backed up."""
    data = tmp_path / "data"
    with Journal(data) as journal:
        table = Table(journal)
        start_store(table)
        Keys(journal).host()
        for amount in range(1, 61):
            table.submit(SetCash(0, amount))
            if amount == 50:
                back_up(data)
    return data


def damage(data, change):
    path = data / "journal.sqlite3"
    path.write_bytes(change(path.read_bytes()))
    return path.read_bytes()


def no_header(content):
    return bytes(100) + content[100:]


@pytest.mark.parametrize(
    "change",
    [no_header, lambda content: b"", lambda content: content[: len(content) // 2]],
    ids=["no header", "emptied", "cut short"],
)
def test_a_damaged_journal_is_reported_set_aside_unchanged_and_restored(data, change):
    remains = damage(data, change)
    listed = CliRunner().invoke(main, ["games", "list", "--data", data])
    assert listed.exit_code == 2
    assert "companion games restore" in listed.stderr
    restored = CliRunner().invoke(main, ["games", "restore", "--data", data])
    assert "Games restored: 1" in restored.stdout
    assert (data / "damaged-1" / "journal.sqlite3").read_bytes() == remains
    with Journal(data) as journal:
        assert [game.entries for game in shelved(journal)] == [50]


def test_whichever_page_is_lost_the_backup_comes_back_and_often_more(data):
    whole, rng, entries = (data / "journal.sqlite3").read_bytes(), Random(0), []
    for start in range(0, len(whole), PAGE):
        copy = data.with_name(f"page-{start}")
        (copy / "backups").mkdir(parents=True)
        (copy / "backups" / backups(data)[0].name).write_bytes(backups(data)[0].read_bytes())
        garbled = whole[:start] + rng.randbytes(PAGE) + whole[start + PAGE :]
        (copy / "journal.sqlite3").write_bytes(garbled)
        with rescue.open_or_set_aside(copy) as journal:
            for folder in rescue.waiting(copy):
                rescue.restore(journal, folder)
            (game,) = shelved(journal)
            entries.append(game.entries)
    assert min(entries) >= 50
    assert entries.count(60) > len(entries) / 3


def test_restoring_keeps_a_game_that_was_started_since(data):
    damage(data, no_header)
    with rescue.open_or_set_aside(data) as journal:
        since = start_store(Table(journal)).id
        (old,) = rescue.restore(journal, data / "damaged-1")
        assert rescue.restore(journal, data / "damaged-1") == []
        assert {game.id for game in journal.games()} == {old, since}
        assert journal.last_opened() == since


def test_an_imported_game_that_was_never_opened_is_restored_as_such(tmp_path):
    record = Path(__file__).parents[1] / "fixtures/records-1/bag-or-basket-unfinished.json"
    CliRunner().invoke(main, ["games", "import", str(record), "--data", tmp_path])
    back_up(tmp_path)
    damage(tmp_path, no_header)
    with rescue.open_or_set_aside(tmp_path) as journal:
        assert len(rescue.restore(journal, tmp_path / "damaged-1")) == 1
        assert journal.last_opened() is None


def test_the_tablets_old_link_opens_on_an_offer_of_the_backup(data, run_server, open_page):
    with Journal(data) as journal:
        key = Keys(journal).host()
    damage(data, no_header)
    server = run_server("serve")
    assert key in server.link
    assert "set aside" in server.output
    page = open_page(server.link)
    tap(page, "Restore the games from the backup", "Resume")
    assert server.state()["entry"] == 50


def test_a_backup_is_made_on_stopping_and_only_the_last_three_are_kept(data):
    with Journal(data) as journal:
        table = Table(journal)
        table.resume(journal.last_opened())
        for _ in range(4):
            with AutomaticBackups(table, data):
                table.submit(SetCash(0, 1))
    assert len(backups(data)) == 3
    damage(data, no_header)
    with rescue.open_or_set_aside(data) as journal:
        rescue.restore(journal, data / "damaged-1")
        assert shelved(journal)[0].entries == 64
