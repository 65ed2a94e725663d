import io
import json
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pytest

from vision.deck.store import Deck, Kind, deck_folder, deck_names
from vision.deck.zip_file import export_deck, unpack_deck
from vision.errors import VisionError
from vision.pictures import encode_jpeg, load_picture


def plain(level, shape=(70, 50)):
    return np.full((*shape, 3), level, np.uint8)


def level_of(deck, card):
    return round(load_picture(deck.jpeg(card)).mean())


@pytest.fixture
def deck(tmp_path):
    deck = Deck(deck_folder(tmp_path / "decks", "Zoë's box"))
    deck.enrol_all([("one", plain(10)), ("two", plain(20))])
    return deck


def test_a_deck_that_is_only_read_is_empty_and_leaves_no_trace(tmp_path):
    assert Deck(tmp_path / "new").ids() == []
    assert list(tmp_path.iterdir()) == []


def test_another_reader_sees_each_change(deck):
    other = Deck(deck.folder)
    revisions = [other.revision()]
    for change in (
        lambda: deck.enrol("one", plain(30)),
        lambda: deck.rename("one", "three"),
        lambda: deck.forget("two"),
    ):
        change()
        revisions.append(other.revision())
    assert revisions == sorted(set(revisions))
    assert other.ids() == ["three"]
    assert level_of(other, "three") == 30


@pytest.mark.parametrize("card", ["../../up", "/etc/x", "'; DROP TABLE pictures; --", "李 #4"])
def test_an_id_is_text_and_never_a_path(deck, tmp_path, card):
    deck.enrol(card, plain(99))
    copy = Deck(tmp_path / "decks" / "copy")
    copy.store(unpack_deck(export_deck(deck)))
    assert level_of(copy, card) == 99
    assert {file.name for file in tmp_path.rglob("*") if file.is_file()} == {"deck.sqlite"}
    assert deck_names(tmp_path / "decks") == ["Zoë's box", "copy"]


@pytest.mark.parametrize(
    "name", ["", ".", "..", "../x", "/x", "a\\b", " a", "a\0", "x" * 61, "\u200b", "a\u200b"]
)
def test_a_deck_name_cannot_lead_elsewhere(tmp_path, name):
    with pytest.raises(VisionError, match="can't name a deck"):
        deck_folder(tmp_path, name)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d.enrol_all([("new", plain(1)), ("\x1b[2J", plain(2))]), "can't name a card"),
        (lambda d: d.enrol_all([("new", plain(1)), ("dot", plain(2, (4, 4)))]), "4 × 4 pixels"),
        (lambda d: d.enrol("\udcff", plain(1)), "can't name a card"),
        (lambda d: d.rename("one", "two"), "already has"),
        (lambda d: d.rename("none", "new"), "has no card"),
        (lambda d: d.forget("none"), "has no card"),
        (lambda d: d.store([(Kind.CARD, str(n), b"") for n in range(4999)]), "at most 5000"),
    ],
)
def test_a_refused_change_changes_nothing(deck, change, cause):
    before = deck.entries(), deck.revision()
    with pytest.raises(VisionError, match=cause):
        change(deck)
    assert (deck.entries(), deck.revision()) == before


def test_a_deck_from_a_newer_release_is_refused_untouched(deck):
    file = deck.folder / "deck.sqlite"
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 2")
    before = file.read_bytes()
    for use in (deck.ids, lambda: deck.enrol("new", plain(1))):
        with pytest.raises(VisionError, match="newer release"):
            use()
    assert file.read_bytes() == before


def test_a_damaged_deck_is_named(deck):
    (deck.folder / "deck.sqlite").write_bytes(b"rubbish" * 999)
    with pytest.raises(VisionError, match=r"deck\.sqlite: can't use this deck"):
        deck.ids()


def test_an_exported_deck_comes_back_byte_for_byte(deck, tmp_path):
    deck.enrol_back(plain(200))
    copy = Deck(tmp_path / "copy")
    copy.store(unpack_deck(export_deck(deck)))
    assert copy.ids() == ["one", "two"]
    assert copy.jpegs(copy.entries()) == deck.jpegs(deck.entries())
    assert len(copy.ids(Kind.BACK)) == 1


def packed(second=None, version=1, second_id="b", listed="b.jpg"):
    pictures = [
        {"kind": "card", "id": "a", "file": "a.jpg"},
        {"kind": "card", "id": second_id, "file": listed},
    ]
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("deck.json", json.dumps({"format": version, "pictures": pictures}))
        archive.writestr("a.jpg", encode_jpeg(plain(1)))
        archive.writestr("b.jpg", second or encode_jpeg(plain(2)))
    return data.getvalue()


def test_the_first_file_format_is_read(deck):
    assert deck.store(unpack_deck(packed())).cards == ["a", "b"]
    assert deck.ids() == ["a", "b", "one", "two"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "not an exported deck"),
        (packed()[:-30], "not an exported deck"),
        (packed(version=2), "newer release"),
        (packed(second_id=7), r"pictures\[1\].id"),
        (packed(second_id="a"), "twice"),
        (packed(listed="../gone.jpg"), "has no '../gone.jpg'"),
        (packed(b"text"), "picture of 'b': not a JPEG"),
        (packed(bytes(5 * 2**20)), "larger than 4 MB"),
        (packed(encode_jpeg(plain(1, (900, 600)))), "larger than 560 pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_bad_file_adds_nothing(deck, data, cause):
    with pytest.raises(VisionError, match=rf"gift\.zip: .*{cause}"):
        deck.store(unpack_deck(data, name="gift.zip"))
    assert deck.ids() == ["one", "two"]


def test_every_change_is_undone_and_redone_byte_for_byte(deck):
    def contents():
        return deck.jpegs(deck.entries())

    stages, numbers = [contents()], []
    for change in (
        lambda: deck.enrol_all([("one", plain(30)), ("new", plain(40))]),
        lambda: deck.rename("two", "three"),
        lambda: deck.enrol_back(plain(50)),
        lambda: deck.forget("one"),
    ):
        numbers.append(change().number)
        stages.append(contents())
    assert deck.enrol("new", plain(40)) is None
    for number, stage in zip(numbers[::-1], stages[-2::-1], strict=True):
        Deck(deck.folder).undo(number)
        with pytest.raises(VisionError, match="has changed since"):
            deck.undo(number)
        assert contents() == stage
    for number, stage in zip(numbers, stages[1:], strict=True):
        deck.undo(number, redo=True)
        assert contents() == stage
    deck.undo(numbers[-1])
    deck.forget("new")
    assert deck.next_step(redo=True) is None


def test_a_deck_that_has_set_nothing_aside_is_undone_from_its_next_change(deck):
    with closing(sqlite3.connect(deck.folder / "deck.sqlite")) as db:
        db.execute("DROP TABLE set_aside")
    assert deck.next_step() is None
    deck.undo(deck.enrol("one", plain(30)).number)
    assert (level_of(deck, "one"), deck.next_step()) == (10, None)
