from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.devices.camera import Camera
from companion.devices.camera.cards import FACE_DOWN, PRACTICE
from companion.devices.camera.sources.shots import Shot
from companion.devices.camera.zones.marks import load_setup
from companion.devices.camera.zones.row_reader import RowReader
from companion.storage.journal import Journal
from companion.table.table import Table
from companion.virtual.frames import Conditions, Scene
from tests.games.bagged_boarded.printing.overhead import mat, photograph
from tests.printing.pages import printed, scan, words
from tests.support.cameras.camera import BARE, FULL, art, copy_practice_deck, practice_deck
from vision.locate.mat import find_mat, marker_cells, markers
from vision.locate.rows import slots_of, within
from vision.match.recogniser import Recogniser
from vision.pictures import encode_jpeg

LOOSE = ("Rat Man 1", "Rat Man 4", None, "The Troll 2", "Gorgonzilla 7")
BAGGED = (None, FACE_DOWN, "The Pacifier 8", "The Pacifier 3", "The Pacifier 5")
READ = (LOOSE, (None, None, *BAGGED[2:]))
EVENING = Conditions(seed=1, surface="wood", tilt=15, roll=3, turned=4, blur=0.6, noise=2, jpeg=85)


def cards_in(observation):
    assert all(slot.sure for row in observation.sighting for slot in row), observation.sighting
    return tuple(tuple(slot.card for slot in row) for row in observation.sighting)


def assert_found(picture, middles):
    rows = find_mat(picture, [len(row) for row in middles])
    assert rows
    for row, truth in zip(rows, middles, strict=True):
        for slot, middle in zip(slots_of(row, len(truth)), truth, strict=True):
            assert abs(within(slot, middle) - 0.5).max() < 0.05


def test_the_printed_deck_on_the_printed_mat_is_read_with_no_marks(tmp_path):
    data, folder = tmp_path / "data", tmp_path / "pictures"
    folder.mkdir()
    copy_practice_deck(data)

    def show(name, rows, conditions):
        (folder / ".draft").write_bytes(encode_jpeg(photograph(rows, conditions)[0]))
        (folder / ".draft").rename(folder / name)
        assert camera.wait_for(name, 120), camera.health()
        return cards_in(camera.last_observation)

    with (
        Journal(data) as journal,
        Camera(Table(journal), data, str(folder), PRACTICE, counts=(5, 5)) as camera,
    ):
        assert camera.marks == ()
        assert show("1.jpg", (LOOSE, BAGGED), EVENING) == READ
        assert camera.health().condition == "ok"
        assert len(load_setup(data / "camera.json").rows) == 2


def test_the_mat_is_followed_when_it_is_turned_round_and_when_its_markers_are_covered():
    reader = RowReader(Recogniser(practice_deck()), (), (5, 5))

    def read(rows, conditions, **how):
        return reader.read(Shot(photograph(rows, conditions, **how)[0], 0))

    under_a_hand = read(BARE, EVENING, hand=(0, 51)).sighting[1]
    assert (under_a_hand[0].sure, under_a_hand[0].card, under_a_hand[2].sure) == (True, None, False)
    again = read((LOOSE, BAGGED), EVENING)
    assert (cards_in(again), again.followed, again.unbroken) == (READ, False, True)

    turned = replace(EVENING, roll=178)
    assert cards_in(read((LOOSE, BAGGED), turned)) == READ
    covered = mat().copy()
    covered[:80] = 255
    assert cards_in(read((LOOSE, BAGGED), turned, sheet=covered)) == READ


@pytest.mark.parametrize("seed", range(4))
def test_it_is_found_on_an_ordinary_evening(seed):
    assert_found(*photograph(BARE, Conditions.at_random(seed)))


def test_it_is_found_on_letter_paper_and_under_an_arm():
    assert_found(*photograph(BARE, EVENING, sheet=mat(paper="letter"), hand=(-40, -60)))


@pytest.mark.parametrize("counts", [(2, 2), (6, 4), (3, 8)])
def test_a_mat_has_its_editions_slots_and_is_never_taken_for_another(counts):
    picture, middles = photograph([[None] * count for count in counts], EVENING)
    assert_found(picture, middles)
    assert find_mat(picture, (5, 5)) is None


def test_sheets_glued_a_little_askew_are_found_but_not_in_the_wrong_order():
    first, second, third = np.hsplit(mat(), [76 * 4, 228 * 4])
    askew = np.hstack([first, np.roll(second, 6, axis=0), np.roll(third, -4, axis=0)])
    assert_found(*photograph(BARE, sheet=askew))
    for order in ((first, third, second), (second, third, first), (third, second, first)):
        assert find_mat(photograph(BARE, sheet=np.hstack(order))[0], (5, 5)) is None


def test_nothing_else_is_a_mat():
    patterned = Scene(art, Conditions(surface="patterned"), (1280, 720)).draw(FULL).picture
    guide = scan(printed("camera-mat")[0], 5)
    for picture in (patterned, guide, cv2.flip(mat(), 1), np.zeros((1, 1, 3), np.uint8)):
        assert find_mat(picture, (5, 5)) is None


def test_mats_that_are_already_printed_keep_their_markers():
    assert list(markers(0, 5)) == [24, 25, 26, 27, 28]
    assert list(markers(1, 5)) == [80, 81, 82, 83, 84]
    assert markers(0, 5)[24].tolist()[::2] == [[-374, -119.5], [-359, -104.5]]
    assert markers(1, 5)[84].tolist()[::2] == [[-70, 104.5], [-55, 119.5]]
    # The first of ArUco's 4 × 4 markers, whose white bits are B5 32.
    assert np.packbits(~marker_cells(0)[1:5, 1:5]).tolist() == [0xB5, 0x32]


def test_its_labels_say_which_slots_close_and_sink():
    last = printed("camera-mat")[3]
    assert words(last, 25, 10, 105, 30).startswith("Reserve Loose 4 half value · sinks")
    assert words(last, 105, 234, 180, 254).startswith("Reserve Bagged 5 full value · sinks")
    first = words(printed("camera-mat")[1], 66, 10, 141, 30)
    assert first.startswith("Reserve Loose 1 half value closed with 2 players")
