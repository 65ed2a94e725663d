"""Frames of a live camera, one after another."""

from itertools import count

import pytest

from companion.devices.camera.row_reader import RowReader, as_marks
from companion.devices.camera.shots import Shot, shot_of_jpeg
from companion.virtual.frames import Conditions, Scene
from tests.support.camera import BAGGED, FULL, LOOSE, SIZE, art, practice_deck
from vision.match.recogniser import Recogniser
from vision.pictures import encode_jpeg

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
