import json
from zipfile import ZipFile

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli.main import main
from tests.support.shared import shared
from tests.vision.decks import art, back, corner_error, frame_of
from vision.deck.store import Deck
from vision.deck.zip_file import unpack_deck

CARDS = ["Rat Man 1", "Rat Man 2", "Rat Man 6"]


@pytest.fixture
def cards(tmp_path):
    def run(command, *arguments):
        words = ["cards", command, *map(str, arguments), "--data", str(tmp_path / "data")]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return run


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "pictures").mkdir()
    for card in CARDS:
        cv2.imwrite(str(tmp_path / "pictures" / f"{card}.JPG"), art(card))
    return tmp_path / "pictures"


def lines(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("name", ["mtg-tmikonen", "playing-guillex7", "set-tomwhite"])
def test_in_real_photos_no_card_is_wrong_and_nearly_all_are_found(cards, name):
    real = shared("photos", name)
    truth = json.loads((real / "truth.json").read_text())
    assert cards("enrol", real / "refs", "--deck", name).exit_code == 0
    photos = [real / "photos" / file for file in truth["photos"]]
    read = lines(cards("read", *photos, "--deck", name, "--json"))
    found = 0
    for line, (file, there) in zip(read, truth["photos"].items(), strict=True):
        named = {card["id"] for card in line["cards"]}
        assert named <= {*there, *truth["partial"].get(file, ())}, file
        found += len(named & set(there))
    assert found >= 0.95 * sum(map(len, truth["photos"].values()))


def test_read_gives_ids_and_corners_in_the_photos_own_pixels(cards, folder, tmp_path):
    (folder / "notes.txt").write_text("not a card")
    cv2.imwrite(str(folder / "reverse.png"), back())
    enrolled = cards("enrol", folder, "--deck", "box", "--back", folder / "reverse.png", "--json")
    assert lines(enrolled) == [{"deck": "box", "enrolled": 3, "cards": 3}]
    assert "notes.txt" in enrolled.stderr
    frame = frame_of(["Rat Man 2", "Rat Man 3", "face down"])
    photo = tmp_path / "large.jpg"
    cv2.imwrite(str(photo), cv2.resize(frame.picture, None, fx=2.5, fy=2.5))
    (line,) = lines(cards("read", photo, "--deck", "box", "--json"))
    assert line.keys() == {"photo", "cards", "unsure", "ms"}
    assert (line["photo"], line["unsure"]) == (str(photo), 1)
    (card,) = line["cards"]
    assert card["id"] == "Rat Man 2"
    assert corner_error(np.array(card["corners"]), 2.5 * frame.cards[0][0]) < 0.02


def test_a_deck_is_listed_exported_and_imported(cards, folder, tmp_path):
    file = tmp_path / "box.zip"
    cards("enrol", folder, "--deck", "box")
    assert cards("export", file, "--deck", "box").exit_code == 0
    assert cards("import", file, "--deck", "gift").exit_code == 0
    assert lines(cards("list", "--json")) == [{"deck": n, "cards": 3} for n in ("box", "gift")]
    assert cards("list", "--deck", "gift").stdout.splitlines() == CARDS


def test_an_export_replaces_an_earlier_one_and_nothing_else(cards, folder, tmp_path):
    file, notes = tmp_path / "box.zip", tmp_path / "notes.zip"
    cards("enrol", folder, "--deck", "box")
    cards("export", file, "--deck", "box")
    Deck(tmp_path / "data" / "decks" / "box").forget(CARDS[0])
    assert cards("export", file, "--deck", "box").exit_code == 0
    assert [card for _, card, _ in unpack_deck(file)] == CARDS[1:]
    with ZipFile(file, "a") as added_to:
        added_to.writestr("notes.txt", "From Zoë")
    notes.write_text("no ZIP at all")
    for theirs in (file, notes):
        before = theirs.read_bytes()
        assert "left alone" in cards("export", theirs, "--deck", "box").stderr
        assert theirs.read_bytes() == before


def test_enrolling_warns_of_two_names_for_one_card(cards, folder):
    cv2.imwrite(str(folder / "again.png"), art("Rat Man 6"))
    assert "'Rat Man 6' and 'again'" in cards("enrol", folder, "--deck", "box").stderr


@pytest.mark.parametrize(
    ("file", "cause"), [("torn.jpg", "torn.jpg: not a JPEG"), ("Rat Man 1.png", "would both be")]
)
def test_one_bad_picture_enrols_nothing(cards, folder, file, cause):
    (folder / file).write_text("hello")
    result = cards("enrol", folder, "--deck", "box")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert lines(cards("list", "--json")) == []


def test_a_picture_is_enrolled_whatever_its_ending(cards, folder, tmp_path):
    (folder / "Rat Man 1.JPG").rename(folder / "Rat Man 1.jfif")
    (folder / "Rat Man 2.JPG").rename(folder / "Dr. Owl 2")
    cards("enrol", folder, "--deck", "box")
    learnt = Deck(tmp_path / "data" / "decks" / "box").ids()
    assert sorted(learnt) == ["Dr. Owl 2", "Rat Man 1", "Rat Man 6"]


def test_bad_input_gets_one_message_and_no_output(cards, folder, tmp_path):
    cards("enrol", folder, "--deck", "box")
    good = folder / "Rat Man 1.JPG"
    for words, cause in [
        (("read", good, "--deck", "bocks"), "no deck 'bocks' with cards in it. Decks: 'box'"),
        (("read", good, tmp_path / "gone.jpg", "--deck", "box"), "gone.jpg: No such file"),
        (("enrol", folder, "--deck", "../out"), "can't name a deck"),
        (("enrol", tmp_path / "data", "--deck", "box"), "no JPEG, PNG, WebP or HEIC pictures"),
        (("import", good, "--deck", "box"), "not an exported deck"),
    ]:
        result = cards(*words)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr


def test_what_is_replaced_is_named_and_can_be_had_back(cards, folder, tmp_path):
    deck, file = Deck(tmp_path / "data" / "decks" / "box"), tmp_path / "box.zip"
    assert "nothing to undo" in cards("undo", "--deck", "box").stderr
    assert cards("enrol", folder, "--deck", "box").stderr == ""
    cards("export", file, "--deck", "box")
    first = deck.jpeg("Rat Man 2")
    cv2.imwrite(str(folder / "Rat Man 2.JPG"), art("The Troll 1"))
    assert "pictures of 'Rat Man 2'. " in cards("enrol", folder, "--deck", "box").stderr
    second = deck.jpeg("Rat Man 2")
    assert "pictures of 'Rat Man 2'. " in cards("import", file, "--deck", "box").stderr
    assert deck.jpeg("Rat Man 2") == first != second
    assert cards("undo", "--deck", "box").stdout == "Taken back: Replaced Rat Man 2.\n"
    assert deck.jpeg("Rat Man 2") == second
    cards("undo", "--redo", "--deck", "box")
    assert deck.jpeg("Rat Man 2") == first


def test_a_spoiled_photo_is_read_or_its_fault_is_named(cards, folder, tmp_path):
    cards("enrol", folder, "--deck", "box")
    frame = frame_of(["Rat Man 2"])
    picture = frame.picture[:560, :560]
    photos = {
        "mirrored": cv2.flip(picture, 1),
        "bright": cv2.convertScaleAbs(picture, alpha=1.5),
        "burnt": cv2.convertScaleAbs(picture, alpha=3, beta=90),
        "grey": cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY),
    }
    for name, photo in photos.items():
        cv2.imwrite(str(tmp_path / f"{name}.png"), photo)
    result = cards("read", *(tmp_path / f"{n}.png" for n in photos), "--deck", "box", "--json")
    read = [line["cards"] for line in lines(result)]
    assert [[card["id"] for card in each] for each in read] == [["Rat Man 2"]] * 2 + [[]] * 2
    assert corner_error(read[0][0]["corners"], frame.cards[0][0] * (-1, 1) + (559, 0)) < 0.05
    assert "burnt.png: so bright" in result.stderr
    assert "grey.png: in grey" in result.stderr
    assert "mirrored.png" not in result.stderr
