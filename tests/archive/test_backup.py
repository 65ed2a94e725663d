"""The whole table as one file: the commands, the tablet and a USB stick."""

import io
import json
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.archive.sticks import Sticks
from companion.cli.main import main
from companion.devices.gpio.settings import default_settings_text
from companion.engine.commands import EndGame, Throw
from companion.games.bag_or_basket.rules.game import GAME
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.storage.lock import sole_server
from companion.storage.note_pads import NotePads
from companion.storage.owners_editions import EditionStore
from companion.storage.recovery import backup_file
from companion.table.table import Table
from tests.archive.past_games import half_played
from tests.support.games import GAMES
from tests.support.pages.browser import tap
from tests.support.server import Server, fetch
from tests.support.store import start_store
from vision.deck.store import Deck

FIXTURES = Path(__file__).parents[1] / "fixtures"


def companion(*words, data, status=0):
    result = CliRunner().invoke(main, [*map(str, words), "--data", str(data)])
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


def listed(data):
    return list(map(json.loads, companion("games", "list", "--json", data=data).splitlines()))


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def put(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def picture(seed):
    return np.random.default_rng(seed).integers(0, 255, (60, 40, 3), np.uint8)


@pytest.fixture
def data(table):
    return table.journal.path.parent


@pytest.fixture
def file(tmp_path):
    return tmp_path / "all.backup"


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other"


def test_a_table_in_play_arrives_whole_and_a_second_time_adds_nothing(table, data, file, other):
    game = half_played(table)
    NotePads(data).write(game, 1, "", "Zoë bluffs")
    Deck(data / "decks/ours").enrol("one", picture(1))
    put(data / "yet/unheard-of.json", "{}")
    companion("backup", file, data=data)
    assert "Games added: 1. Files added: 3." in companion("restore", file, data=other)
    assert companion("restore", file, data=other) == "Games added: 0. Files added: 0.\n"
    assert companion("restore", file, data=data) == "Games added: 0. Files added: 0.\n"
    exported = [companion("games", "export", game, data=folder) for folder in (data, other)]
    assert exported[0] == exported[1]
    assert NotePads(other).read(game, 1) == "Zoë bluffs"
    assert Deck(other / "decks/ours").entries() == Deck(data / "decks/ours").entries()
    with Journal(other) as journal:
        assert journal.last_opened() == game
        assert journal.face_counts(virtual=False) == {"port": {Throw("d6", 3): 1}}


def test_no_key_old_or_new_goes_into_the_file(table, data, file):
    game, keys = half_played(table), Keys(table.journal)
    secrets = [keys.host(), keys.seat(game, 0), keys.renew(), keys.renew(game, 0), "hunter2"]
    for place in ("phone/link.json", "own.PEM", "camera.secret", "damaged-1/a.json", "shelf.cache"):
        put(data / place, "hunter2")
    companion("backup", file, data=data)
    with zipfile.ZipFile(file) as archive:
        assert archive.namelist() == ["journal.sqlite3"]
        journal = archive.read("journal.sqlite3")
    assert [secret for secret in secrets if secret.encode() in journal] == []
    assert file.stat().st_mode & 0o077 == 0


def test_what_both_have_stays_as_it_is_here_and_is_named(data, file, other):
    for folder, name, pin, cards in ((data, "Theirs", 12, "abc"), (other, "Ours", 10, "a")):
        EditionStore(folder).revise(GAME, lambda old, name=name: replace(old, name=name))
        put(folder / "settings.toml", f"[gpio]\nbuzzer = {pin}\n")
        for card in cards:
            Deck(folder / "decks/box").enrol(card, picture([pin, ord(card)]))
    deck = Deck(other / "decks/box")
    deck.enrol("c, renamed", picture([12, ord("c")]))
    own = deck.jpeg("a")
    companion("backup", file, data=data)
    for files in (2, 0):
        said = companion("restore", file, data=other)
        assert f"Files added: {files}." in said
        assert all(each in said for each in ("settings.toml", "keeps its edition", "have: 1."))
    assert (deck.ids(), deck.jpeg("a")) == (["a", "b", "c, renamed"], own)
    offered = {each.edition.name: each.in_use for each in EditionStore(other).on_offer(GAME)}
    assert (offered["Ours"], offered["Theirs"]) == (True, False)
    assert "10" in (other / "settings.toml").read_text()

    put(other / "settings.toml", default_settings_text())
    companion("restore", file, data=other)
    assert "buzzer = 12" in (other / "settings.toml").read_text()


def test_a_game_that_went_on_gets_the_rest_unless_it_is_being_played(table, data, file, other):
    first = half_played(table)
    second = start_store(table).id
    companion("backup", file, data=data)
    companion("restore", file, data=other)
    for game in (first, second):
        table.resume(game)
        table.submit(EndGame())
    NotePads(data).write(second, 0, "", "later")
    companion("backup", file, data=data)
    shutil.copytree(other, idle := other.with_name("idle"))
    companion("restore", file, data=idle)
    assert listed(idle) == listed(data)
    with sole_server(other):
        said = companion("restore", file, data=other)
    assert f"Game {first} got its later changes.\nGame {second} differs here" in said
    assert "Games added: 0. Files added: 0." in companion("restore", file, data=other)
    *known, copy = listed(other)
    assert [(game["id"], game["finished"]) for game in known] == [(first, True), (second, False)]
    assert (copy["finished"], NotePads(other).read(copy["id"], 0)) == (True, "later")


def test_it_brings_a_game_out_of_the_bin_and_puts_none_in(table, data, file, other):
    game = half_played(table)
    companion("backup", file, data=data)
    companion("restore", file, data=other)
    companion("games", "delete", game, data=data)
    companion("backup", later := file.with_stem("later"), data=data)
    assert "Games added: 0." in companion("restore", later, data=other)
    assert "Games added: 1." in companion("restore", file, data=data)
    assert [each["id"] for each in (*listed(data), *listed(other))] == [game, game]


def test_a_faulty_file_or_a_missing_plug_in_sinks_nothing_else(table, data, file, other):
    game = half_played(table)
    stored = table.journal.game(game)
    with table.journal.transaction():
        table.journal.add_imported(replace(stored, id="gone", game="chess"), [])
    put(data / "camera.json", "{")
    companion("backup", file, data=data)
    said = companion("restore", file, data=other)
    assert ("knows no game" in said, "Not copied: camera.json" in said) == (True, True)
    assert [each["id"] for each in listed(other)] == [game]


def resealed(raw, change):
    """The backup with its members changed, and a seal that fits."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(packed, "w", 8) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | change).items():
            new.writestr(name, content)
        new.comment = old.comment
    return packed.getvalue()[:-64] + backup_file._digest(packed)


def test_a_bad_file_is_refused_with_nothing_changed(table, data, file, other, monkeypatch):
    half_played(table)
    companion("backup", file, data=data)
    raw, rng = file.read_bytes(), random.Random(1)
    journal = zipfile.ZipFile(io.BytesIO(raw)).read("journal.sqlite3")
    flips = [0, *rng.sample(range(len(raw) - 120), 8), len(raw) - 1]
    bad = [(raw[:at] + bytes([raw[at] ^ 1]) + raw[at + 1 :], "backup") for at in flips]
    bad += [
        (b"", "isn't a backup"),
        (raw[:-10], "stops short"),
        (raw.replace(b"format 001", b"format 002"), "A newer release"),
        (resealed(raw, {"journal.sqlite3": journal[:63] + b"c" + journal[64:]}), "A newer release"),
        (resealed(raw, {"camera.json": '{"format": 99}'}), "A newer release"),
        (resealed(raw, {"journal.sqlite3": journal.replace(b"Zo", b"Jo")}), "are damaged"),
        (resealed(raw, {"large": bytes(2**20)}), "at most 500 MB"),
        (bytes(2**20 + 1), "at most 500 MB"),
    ]
    monkeypatch.setattr(backup_file, "LARGEST_FILE", 2**20)
    for content, cause in bad:
        file.write_bytes(content)
        said = companion("restore", file, data=other, status=2)
        assert (cause in said, str(file) in said, other.exists()) == (True, True, False), said


def test_it_replaces_only_a_backup_and_never_with_a_bad_one(table, data, file, other):
    half_played(table)
    file.write_text("my thesis")
    assert "left alone" in companion("backup", file, data=data, status=2)
    assert file.read_text() == "my thesis"
    file.unlink()
    companion("backup", file, data=data)
    good = file.read_bytes()
    assert "nothing to back up" in companion("backup", file, data=other, status=2)
    with closing(sqlite3.connect(table.journal.path)) as db, db:
        db.execute("UPDATE records SET at = 'never'")
    assert "games restore" in companion("backup", file, data=data, status=2)
    assert file.read_bytes() == good


def test_the_first_format_restores_for_good(other):
    companion("restore", FIXTURES / "backup-1/table.backup", data=other)
    assert {game["finished"] for game in listed(other)} == {True, False}
    assert Deck(other / "decks/my-box").ids()


def test_a_stick_gets_each_ending_and_keeps_a_lost_tables_backups(table, tmp_path, other):
    stick = tmp_path / "media/sda1/tabletop-companion"
    stick.parent.mkdir(parents=True)

    def play(table, games):
        with Sticks(table, tmp_path / "media", lambda: None) as sticks:
            for _ in range(games):
                start_store(table)
                table.submit(EndGame())
                table.note("No second copy for this.")
        return sticks

    play(table, 4)
    lost = contents(stick)
    assert sorted(file.stem[-2:] for file in lost) == ["02", "03", "04"]
    with Journal(other, GAMES) as journal:
        assert not play(Table(journal), 4).trouble
    assert contents(stick).items() > lost.items()
    assert "Games added: 4." in companion("restore", max(lost), data=other)

    shutil.rmtree(stick)
    stick.touch()
    assert "The USB stick got no copy." in str(play(table, 1).trouble)


def test_from_the_tablet_to_a_stick_and_a_file_and_back(run_server, open_page, tmp_path, other):
    with Journal(tmp_path / "data", GAMES) as journal:
        game = half_played(Table(journal))
        seat = Keys(journal).seat(game, 0)
    (tmp_path / "media/sda1").mkdir(parents=True)
    server = run_server("serve", "--sticks", tmp_path / "media")
    assert fetch(f"http://127.0.0.1:{server.port}/t/{seat}/backup", {})[0] == 403
    page = open_page(server.link + "backup")
    with page.expect_download() as download:
        tap(page, "Download a backup")
    download.value.save_as(tmp_path / "saved")
    tap(page, "Copy to the stick now")
    expect(page.get_by_role("button", name=f"Restore table-{game}-000001")).to_be_visible()
    assert companion("games", "export", game, data=server.data).count("A backup, with") == 1

    fresh = Server(other, "serve", "--sticks", tmp_path / "media")
    try:
        page = open_page(fresh.link, 390, 800)
        tap(page, "Backup")
        page.set_input_files("input[type=file]", __file__)
        expect(page.locator("#toast")).to_contain_text("isn't a backup")
        page.set_input_files("input[type=file]", tmp_path / "saved")
        expect(page.locator("#overlay")).to_contain_text("Games added: 1.")
        page.reload()
        tap(page, page.get_by_role("button", name="Restore table-"))
        expect(page.locator("#overlay")).to_contain_text("Nothing was added")
        tap(page, "To the table")
        expect(page.locator("#board")).to_contain_text("Zoë")
    finally:
        fresh.stop()
