"""Whatever happens to the journal, the best copy of each game comes back."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from companion.archive.past import open_past, playable
from companion.cli.main import main
from companion.engine.commands import EndGame, Throw
from companion.games.bag_or_basket.model.commands import SetCash
from companion.storage.journal import Journal, backups
from companion.storage.keys import Keys
from companion.storage.recovery.backups import AutomaticBackups, back_up
from companion.storage.recovery.restoring import mend_journal
from companion.table.table import Table
from tests.support.games import GAMES
from tests.support.pages.browser import tap
from tests.support.server import until
from tests.support.store import start_store

PAGE = 4096
FIXTURES = Path(__file__).parents[2] / "fixtures"
RECORD = FIXTURES / "records-1/bag-or-basket-unfinished.json"


def amounts(count):
    return list(range(7001, 7001 + count))


@pytest.fixture
def data(tmp_path):
    """One game of 60 entries, the first 50 of them backed up."""
    data = tmp_path / "data"
    with Journal(data, GAMES) as journal:
        table = Table(journal)
        start_store(table)
        Keys(journal).host()
        for amount in amounts(60):
            table.submit(SetCash(0, amount))
            if amount == 7050:
                back_up(data)
    return data


def games(data, *arguments, **options):
    return CliRunner().invoke(main, ["games", *map(str, arguments), "--data", data], **options)


def entered(data):
    """The amounts in the first game."""
    with Journal(data, GAMES) as journal:
        entries = open_past(journal, journal.games()[0].id).history.entries
    return [entry.command.cash for entry in entries[1:]]


def damage(data, change, name="journal.sqlite3"):
    path = data / name
    before = path.read_bytes()
    path.write_bytes(after := change(before))
    assert after != before
    return after


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def no_header(content):
    return bytes(100) + content[100:]


def swap(old, new):
    return lambda content: content.replace(old, new)


def delete(data):
    (data / "journal.sqlite3").unlink()


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (no_header, 50),
        (lambda content: b"", 50),
        (swap(b'"cash":7010', b'"cash":7910'), 60),
        (swap(b'"cash":7010', b'"cash"\xff7010'), 60),
        (swap(b'"cash":7055', b'"cash":7955'), 54),
        (swap(b'"Ana"', b'"Ada"'), 60),
        (swap(b"record TEXT", b"rekord TEXT"), 60),
        (lambda content: content[:63] + b"\1" + content[64:], 60),
    ],
    ids=["no header", "emptied", "digit", "byte", "late digit", "set-up", "schema", "version"],
)
def test_a_damaged_journal_is_reported_set_aside_unchanged_and_restored(data, change, left):
    remains = damage(data, change)
    assert "companion games restore" in games(data, "list", "--json").output
    said = games(data, "restore").stdout
    assert "Games restored: 1" in said
    assert (data / "damaged-1" / "journal.sqlite3").read_bytes() == remains
    assert entered(data) == amounts(left)
    assert ("may lack" in said) == (left < 60)
    assert "Nothing in" in games(data, "restore").stdout


def test_a_deleted_journal_comes_back(data):
    delete(data)
    assert "companion games restore" in games(data, "import", RECORD).stderr
    assert "was gone. Games restored: 1" in games(data, "restore").stdout
    assert entered(data) == amounts(50)


def test_a_deleted_journal_whose_backups_are_no_use_stops_nothing(data):
    delete(data)
    damage(data, no_header, backups(data)[0])
    assert "Games restored: 0" in games(data, "restore").stdout
    assert games(data, "import", RECORD).exit_code == 0


def test_a_missing_last_record_is_noticed(data):
    back_up(data)
    run_sql(data / "journal.sqlite3", "DELETE FROM records WHERE id = 60")
    assert "checksum is wrong" in games(data, "list", "--json").stdout
    games(data, "restore")
    assert entered(data) == amounts(60)


def test_a_changed_digit_goes_out_for_a_bug_report_but_never_in_again(data, tmp_path):
    damage(data, swap(b'"cash":7010', b'"cash":7910'))
    record = games(data, "export", json.loads(games(data, "list", "--json").stdout)["id"]).stdout
    assert '"cash":7910' in record
    assert games(tmp_path / "new", "import", "-", input=record).exit_code == 2


def test_a_stale_index_is_neither_believed_nor_backed_up(data):
    run_sql(
        data / "journal.sqlite3",
        """DROP INDEX records_of_game; CREATE INDEX records_of_game ON records (game) WHERE id < 31;
        PRAGMA writable_schema = ON;
        UPDATE sqlite_master SET sql = 'CREATE INDEX records_of_game ON records (game)'
        WHERE name = 'records_of_game'""",
    )
    assert "is damaged" in games(data, "list").stderr
    back_up(data)
    assert len(backups(data)) == 1
    games(data, "restore")
    assert entered(data) == amounts(60)


def test_a_journal_cut_short_gives_every_record_that_is_left_even_with_no_backup(data):
    shutil.rmtree(data / "backups")
    remains = damage(data, lambda content: content[:-PAGE])
    left = sum(b'"cash":%d' % amount in remains for amount in amounts(60))
    games(data, "restore")
    assert 40 < left < 60
    assert entered(data) == amounts(left)


def test_whichever_page_is_lost_only_what_lay_on_it_alone_is(data):
    whole, rng, counts = (data / "journal.sqlite3").read_bytes(), Random(0), []
    for start in range(0, len(whole), PAGE):
        copy = shutil.copytree(data, data.with_name(f"page-{start}"))
        garbled = whole[:start] + rng.randbytes(PAGE) + whole[start + PAGE :]
        (copy / "journal.sqlite3").write_bytes(garbled)
        mend_journal(copy, partial(playable, GAMES))
        counts.append(len(entered(copy)))
        assert entered(copy) == amounts(counts[-1])
    assert min(counts) >= 50
    # The schema, the root of the records, and the two pages with the last ten of them.
    assert len(counts) - counts.count(60) <= 4


def test_no_changed_byte_changes_an_amount(data):
    whole, rng = (data / "journal.sqlite3").read_bytes(), Random(0)
    for at in rng.sample([at for at in range(64, len(whole)) if whole[at]], 60):
        copy = shutil.copytree(data, data.with_name(f"byte-{at}"))
        (copy / "journal.sqlite3").write_bytes(whole[:at] + rng.randbytes(1) + whole[at + 1 :])
        mend_journal(copy, partial(playable, GAMES))
        found = entered(copy)
        assert found == amounts(max(len(found), 50))


def test_the_last_good_copy_of_a_game_is_never_rotated_away(data):
    back_up(data)
    damage(data, swap(b'"cash":7010', b'"cash":7910'))
    with Journal(data, GAMES) as journal:
        for _ in range(6):
            start_store(Table(journal))
            back_up(data)
    assert [int(backup.stem[-6:]) for backup in backups(data)] == [2, 6, 7, 8]
    assert "Games restored: 7" in games(data, "restore").stdout
    assert entered(data) == amounts(60)


@pytest.mark.parametrize("change", [no_header, swap(b"7010", b"7910"), swap(b"Ana", b"Ada")])
def test_a_damaged_backup_leaves_the_journal_alone_and_is_made_again(data, change):
    back_up(data)
    damage(data, change, backups(data)[-1])
    assert mend_journal(data, partial(playable, GAMES)) is None
    with Journal(data) as journal, AutomaticBackups(journal, [], list):
        pass
    delete(data)
    games(data, "restore")
    assert entered(data) == amounts(60)


def test_every_change_is_backed_up_and_nothing_else(data):
    with Journal(data, GAMES) as journal:
        table = Table(journal)
        table.resume(game_id := journal.last_opened())
        for number, change in enumerate(
            [
                lambda: table.submit(SetCash(0, 1)),
                table.undo,
                lambda: table.note("A note."),
                lambda: table.throw(Throw("d12", 1, "red"), "port"),
                Keys(journal).renew,
                lambda: games(data, "import", RECORD),
            ],
            2,
        ):
            with AutomaticBackups(journal, [], list):
                change()
            back_up(data)
            assert int(backups(data)[-1].stem[-6:]) == number
        before = journal.stamps(), table.face_counts()
    assert len(backups(data)) == 3
    delete(data)
    games(data, "restore")
    with Journal(data, GAMES) as journal:
        assert (journal.stamps(), journal.face_counts(virtual=False)) == before
        assert journal.last_opened() == game_id


def test_an_imported_game_is_backed_up_at_once_and_restored_as_never_opened(tmp_path):
    games(tmp_path, "import", RECORD)
    delete(tmp_path)
    assert "Games restored: 1" in games(tmp_path, "restore").stdout
    with Journal(tmp_path, GAMES) as journal:
        assert journal.last_opened() is None


@pytest.mark.parametrize(
    "mishap",
    [
        delete,
        lambda data: damage(data, no_header),
        lambda data: shutil.copy(backups(data)[-1], data / "journal.sqlite3"),
    ],
    ids=["deleted", "damaged", "a backup copied over it"],
)
def test_an_ended_link_stays_ended(data, mishap):
    with Journal(data, GAMES) as journal:
        keys, game_id = Keys(journal), journal.last_opened()
        ended = keys.host(), keys.seat(game_id, 1)
        back_up(data)
        new = keys.renew(), keys.renew(game_id, 1)
    mishap(data)
    games(data, "restore")
    with Journal(data, GAMES) as journal:
        keys = Keys(journal)
    assert [keys.visitor(key, game_id) for key in ended] == [None, None]
    assert (keys.host(), keys.seat(game_id, 1)) == new


def test_where_it_cannot_be_known_which_links_ended_all_have(data):
    with Journal(data, GAMES) as journal:
        ended = Keys(journal).host()
        Keys(journal).renew()
    delete(data)
    damage(data, lambda content: content[:20], "backups/keys.json")
    games(data, "restore")
    with Journal(data, GAMES) as journal:
        assert Keys(journal).visitor(ended, None) is None


def test_the_tablets_old_link_opens_on_the_game_and_says_what_happened(data, run_server, open_page):
    with Journal(data, GAMES) as journal:
        key = Keys(journal).host()
    damage(data, no_header)
    run_server("serve").stop()
    server = run_server("serve")
    assert key in server.link
    assert server.state()["entry"] == 50
    page = open_page(server.link)
    expect(page.locator("#damage")).to_contain_text("set aside")
    tap(page, "Got it")
    expect(page.locator("#damage")).to_have_count(0)
    assert "Games restored: 1" in (data / "damaged-1/what-happened.txt").read_text()


def test_a_game_that_ends_is_backed_up_at_once(data, run_server):
    server = run_server("serve")
    until(lambda: len(backups(data)) == 2)
    assert server.post("api/command", {"command": {"type": EndGame.__name__}})[0] == 200
    until(lambda: len(backups(data)) == 3)


class TestFormat1:
    STORED = json.loads((FIXTURES / "format-1/games.json").read_text())

    @pytest.fixture
    def data(self, tmp_path):
        """As the first release left it, with one backup."""
        data = tmp_path / "data"
        with zipfile.ZipFile(FIXTURES / "format-1/data.zip") as archive:
            archive.extract("journal.sqlite3", data)
        (data / "backups").mkdir()
        shutil.copy(data / "journal.sqlite3", data / "backups/journal-000001.sqlite3")
        return data

    def listed(self, data):
        lines = games(data, "list", "--json").stdout.splitlines()
        return {game["id"]: game["entries"] for game in map(json.loads, lines)}

    def whole(self):
        return {game_id: game["entries"] for game_id, game in self.STORED.items()}

    def test_it_is_no_damage_before_or_after_its_migration(self, data):
        for _ in range(2):
            assert "Nothing in" in games(data, "restore").stdout
            assert self.listed(data) == self.whole()

    @pytest.mark.parametrize("migrated_first", [False, True])
    def test_a_garbled_record_is_taken_from_the_backup(self, data, migrated_first):
        run_sql(data / "journal.sqlite3", "UPDATE records SET record = '{' WHERE id = 9")
        if migrated_first:
            games(data, "list")
        games(data, "restore")
        assert self.listed(data) == self.whole()

    def test_copies_that_disagree_are_both_kept(self, data):
        run_sql(
            data / "journal.sqlite3", "UPDATE records SET at = '2001' || substr(at, 5) WHERE id = 9"
        )
        assert "disagree, so the other is kept" in games(data, "restore").stdout
        assert len(self.listed(data)) == len(self.STORED) + 1
        assert "Nothing in" in games(data, "restore").stdout

    def test_a_folder_that_was_set_aside_joins_the_game_started_since(self, data):
        damage(data, no_header)
        (data / "damaged-1").mkdir()
        for name in ("journal.sqlite3", "backups"):
            (data / name).rename(data / "damaged-1" / name)
        with Journal(data, GAMES) as journal:
            since = start_store(Table(journal)).id
        games(data, "restore")
        assert self.listed(data) == self.whole() | {since: 0}
        assert "Nothing in" in games(data, "restore").stdout
        with Journal(data, GAMES) as journal:
            assert journal.last_opened() == since

    def test_a_server_of_that_release_is_refused_and_so_loses_no_tap(self, data):
        games(data, "list")
        with pytest.raises(sqlite3.IntegrityError):
            run_sql(
                data / "journal.sqlite3", "INSERT INTO records (game, at, record) VALUES (1, 2, 3)"
            )
