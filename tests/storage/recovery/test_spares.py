"""No file beside the journal stops play, or is lost."""

import shutil
import zipfile
from pathlib import Path

import pytest

from companion.cli.spared import spared
from companion.storage.note_pads import NotePads
from companion.storage.private_lists import Listed, write_list
from companion.storage.recovery import set_aside
from companion.storage.recovery.spares import keep_spares, mend_files
from tests.storage.recovery.test_restoring import damage, games, run_sql
from tests.support.games import GAMES
from tests.support.server import fetch
from vision.deck.store import Deck

DECK, PAD = "decks/my-box/deck.sqlite", "note-pads/abc-0.json"
EDITION = "editions/bag-or-basket.toml"
LIST = "note-pads/lists/abc-0.json"
FILES = [DECK, PAD, LIST, EDITION, "camera.json", "settings.toml"]


@pytest.fixture
def data(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[2] / "fixtures/format-1/data.zip") as archive:
        archive.extractall(tmp_path / "data")
    NotePads(tmp_path / "data").write("abc", 0, "", "Ben took the milk.")
    write_list(tmp_path / "data" / LIST, (Listed("Rat Man 1", "loose", 3),))
    return tmp_path / "data"


def half(content):
    return content[: len(content) // 2]


def held(data, name):
    if name == DECK:
        deck = Deck((data / DECK).parent)
        return deck.jpegs(deck.entries())
    return (data / name).read_bytes()


def make_newer(data):
    run_sql(data / DECK, "PRAGMA user_version = 9")
    for name in FILES[1:]:
        (data / name).write_text("format = 9" if name.endswith("toml") else '{"format": 9}')


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_set_aside_and_its_last_good_copy_comes_back(data, name):
    good = held(data, name)
    keep_spares(data, spared(GAMES))
    remains = damage(data, half, name)
    keep_spares(data, spared(GAMES))
    assert mend_files(data, spared(GAMES)) == []
    assert held(data, name) == good
    assert (data / "damaged-1" / name).read_bytes() == remains
    (notice,) = set_aside.unread(data)
    assert name in notice
    if name in (PAD, LIST):
        assert (data / name).stat().st_mode & 0o077 == 0


def test_a_changed_byte_in_a_picture_is_damage(data):
    good = held(data, DECK)
    keep_spares(data, spared(GAMES))
    damage(data, lambda content: content.replace(b"JFIF", b"JFIG", 1), DECK)
    mend_files(data, spared(GAMES))
    assert held(data, DECK) == good


def test_a_typo_in_the_settings_is_named_and_kept_and_never_means_the_default_pins(data):
    (data / "settings.toml").write_text(typed := "[gpio]\nbuzer = 12\n")
    for _ in range(2):
        (trouble,) = map(str, mend_files(data, spared(GAMES)))
        assert "line 2" in trouble
        assert "lamps and buttons are off" in trouble
    assert (data / "settings.toml").read_text() == typed


def test_a_deck_is_copied_only_when_it_has_changed_or_its_spare_is_bad(data):
    spare = data / "backups/files" / DECK
    keep_spares(data, spared(GAMES))
    first = spare.stat().st_ino
    keep_spares(data, spared(GAMES), recheck=True)
    assert spare.stat().st_ino == first
    Deck((data / DECK).parent).rename("Rat Man 1", "Rat Man 3")
    keep_spares(data, spared(GAMES))
    assert Deck(spare.parent).ids() == ["Rat Man 2", "Rat Man 3"]
    spare.write_bytes(b"x" * 200)
    shutil.copystat(data / DECK, spare)
    keep_spares(data, spared(GAMES), recheck=True)
    assert Deck(spare.parent).ids() == ["Rat Man 2", "Rat Man 3"]


def test_a_lost_deck_comes_back_and_what_was_deleted_on_purpose_does_not(data):
    good = held(data, DECK)
    keep_spares(data, spared(GAMES))
    (data / EDITION).unlink()
    (data / DECK).write_bytes(b"")
    keep_spares(data, spared(GAMES))
    mend_files(data, spared(GAMES))
    assert held(data, DECK) == good
    shutil.rmtree(data / "decks")
    mend_files(data, spared(GAMES))
    assert not (data / "decks").exists()
    games(data, "restore")
    assert held(data, DECK) == good
    assert not (data / EDITION).exists()


@pytest.mark.parametrize("newer", [False, True])
def test_play_goes_on_with_none_of_them_and_the_page_says_so(data, run_server, newer):
    (pictures := data.with_name("pictures")).mkdir()
    if newer:
        keep_spares(data, spared(GAMES))
        make_newer(data)
    else:
        for name in FILES:
            damage(data, half, name)
    found = {name: (data / name).read_bytes() for name in FILES}
    server = run_server("serve", "--camera", str(pictures))
    page = fetch(server.link)[1]
    assert all(name in str(page) for name in FILES)
    assert server.post("api/undo")[0] == 200
    server.stop()
    for name, content in found.items():
        (kept,) = data.glob(name if newer or name == "settings.toml" else f"damaged-*/{name}")
        assert kept.read_bytes() == content
