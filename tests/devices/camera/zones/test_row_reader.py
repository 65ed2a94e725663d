"""Frames of a live camera, one after another."""

from itertools import count

import pytest

from companion.devices.camera.sources.shots import UNSTEADY, Shot, shot_of_jpeg, unrest
from companion.devices.camera.zones.marks import as_marks
from companion.devices.camera.zones.row_reader import RowReader
from companion.devices.camera.zones.settling import ROWS, Settling
from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.camera import BAGGED, FULL, LOOSE, SIZE, art, banded, practice_deck
from vision.deck.store import Deck
from vision.match.recogniser import Recogniser
from vision.pictures import encode_jpeg
from vision.track.views import View

SCENE = Scene(art, Conditions(surface="wood", zoom=0.85, noise=2), SIZE)


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser(practice_deck())


def reader_for(recogniser):
    frame = SCENE.draw(FULL)
    return RowReader(recogniser, as_marks(frame.rows, frame.picture), (5, 5))


def cards(observation):
    return tuple(
        tuple(slot.card if slot.sure else "?" for slot in row) for row in observation.sighting
    )


def packed(picture, time):
    return shot_of_jpeg(encode_jpeg(picture), time)


@pytest.mark.parametrize("shot", [Shot, packed])
def test_the_rows_are_read_once_each_time_that_they_come_to_rest(recogniser, shot):
    reader, clock = reader_for(recogniser), count(0, 0.2)
    bought = ((None, *LOOSE[1:]), BAGGED)
    frames = [SCENE.draw(FULL)] * 6
    frames += [SCENE.draw(((None,) * 5, BAGGED), hand=(0, n), take=n) for n in range(4)]
    frames += [SCENE.draw(bought, flicker=lamp) for lamp in (1, 0.8)] * 10
    observations = [reader.watch(shot(frame.picture, next(clock))) for frame in frames]
    assert [
        (n, cards(observation)) for n, observation in enumerate(observations) if observation
    ] == [(3, FULL), (13, bought)]


def test_a_card_under_a_resting_hand_has_not_gone(recogniser):
    reader = reader_for(recogniser)
    reader.read(Shot(SCENE.draw(FULL).picture, 0))
    for take in range(3):
        assert cards(reader.read(Shot(SCENE.draw(FULL, hand=(1, 4), take=take).picture, 0)))[1][4]


def test_marks_from_another_evening_are_reported_and_not_read(recogniser):
    observation = reader_for(recogniser).read(Shot(SCENE.draw(FULL, bump=(85, 0, 0)).picture, 0))
    assert (observation.lost, observation.sighting) == (True, None)


def test_a_purchase_is_seen_under_rolling_bands(recogniser):
    reader, bought = reader_for(recogniser), ((None, *LOOSE[1:]), BAGGED)
    pictures = [SCENE.draw(FULL).picture] * 4 + [SCENE.draw(bought).picture] * 4
    seen = [reader.watch(Shot(banded(p, 0.37 * n), 0.2 * n)) for n, p in enumerate(pictures)]
    assert [cards(each) for each in seen if each] == [FULL, bought]


def test_rows_that_never_rest_are_not_said_to_be_watched(recogniser):
    reader, said = reader_for(recogniser), []
    for time, take in [(0, 1), (2, 2), (4, 3), (40, 4), (41, 4)]:
        reader.watch(Shot(SCENE.draw(FULL, hand=(0, take), take=take).picture, time))
        said.append(unrest(reader.settling.moving_for))
    assert [*said[:3], said[3].condition, said[4]] == [None, None, UNSTEADY, "trouble", None]


@pytest.mark.parametrize("fault", [View(1), View(2), View(3, mirrored=True)], ids=str)
def test_known_cards_show_a_picture_that_is_turned_or_mirrored(recogniser, fault):
    picture = SCENE.draw(FULL).picture
    observation = reader_for(recogniser).read(Shot(fault.of(picture), 0))
    assert (cards(observation), observation.followed) == (FULL, True)
    assert (observation.view.of(fault.of(picture)) == picture).all()


def test_rows_that_were_marked_in_a_mirror_are_carried_out_of_it(recogniser):
    frame = SCENE.draw(FULL, bump=(60, 0, 0))
    marks = as_marks(frame.rows, frame.picture)
    as_tapped = tuple(tuple((1 - x, y) for x, y in (b, a, d, c)) for a, b, c, d in marks)
    reader = RowReader(recogniser, as_tapped, (5, 5))
    assert cards(reader.read(Shot(frame.picture[:, ::-1].copy(), 0))) == FULL


@pytest.mark.parametrize("fault", [View(1), View(2), View(0, mirrored=True)], ids=str)
def test_a_picture_that_turns_in_play_is_put_right_with_no_card_known(tmp_path, fault):
    reader = reader_for(Recogniser(Deck(tmp_path)))
    before = reader.read(Shot(SCENE.draw(FULL).picture, 0))
    after = reader.read(Shot(fault.of(SCENE.draw(FULL, take=1).picture), 1))
    assert (after.sighting, after.unbroken) == (before.sighting, True)


@pytest.mark.parametrize(
    "conditions",
    [
        Conditions(surface="wood", zoom=0.85, glare=0.6, sleeves=True, tilt=25, blur=0.8, noise=3),
        Conditions(surface="wood", zoom=0.6, blur=1.2, noise=3),
    ],
    ids=["glare", "blur"],
)
def test_a_card_swapped_for_another_number_is_a_change_and_noise_is_none(conditions):
    scene, settling, changed = Scene(art, conditions, SIZE), Settling(ROWS), []
    for take, issue in enumerate((3, 3, 5, 5, 2)):
        frame = scene.draw(((f"Rat Man {issue}", *LOOSE[1:]), BAGGED), take=take)
        shot = Shot(frame.picture, 0, posed=True)
        changed.append(settling.has_changed(shot, as_marks(frame.rows, frame.picture)))
    assert changed == [True, False, True, False, True]
