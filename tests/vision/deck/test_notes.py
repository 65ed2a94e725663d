import sqlite3
from contextlib import closing

import pytest

from tests.vision.decks import UNSURE, answers, deck_of, frame_of, photo_of, read
from vision.deck import notes
from vision.match.families import Library
from vision.match.recogniser import Recogniser

CARDS = ["Rat Man 1", "The Troll 2", "Rat Man 2"]


@pytest.fixture(scope="module")
def frame():
    return frame_of([*CARDS, "Rat Man 3"])


@pytest.fixture
def deck(tmp_path):
    deck = deck_of(tmp_path, CARDS)
    Recogniser(deck)
    return deck


def test_a_deck_opens_again_with_no_picture_compared(deck, frame, monkeypatch):
    monkeypatch.setattr(Library, "_place", lambda *_: pytest.fail("worked out again"))
    recogniser = Recogniser(deck)
    monkeypatch.undo()
    assert answers(read(recogniser, frame, 4)) == [*CARDS, UNSURE]


def test_notes_do_not_outlive_what_they_rest_on(deck, frame):
    deck.forget("Rat Man 1")
    assert answers(read(Recogniser(deck), frame, 4)) == [UNSURE, *CARDS[1:], UNSURE]
    deck.enrol("Rat Man 1", photo_of("Rat Man 1"))
    assert answers(read(Recogniser(deck), frame, 4)) == [*CARDS, UNSURE]


def scrambled(file):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE notes SET numbers = zeroblob(length(numbers))")


def overwritten(file):
    file.write_bytes(b"no database" * 100)


def unwritable(file):
    file.unlink()
    file.mkdir()


@pytest.mark.parametrize("damage", [scrambled, overwritten, unwritable])
def test_damaged_notes_are_done_without(deck, frame, damage):
    damage(deck.folder / notes.FILE)
    assert answers(read(Recogniser(deck), frame, 4)) == [*CARDS, UNSURE]
