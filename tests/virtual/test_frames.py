import cv2
import numpy as np

from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.camera import FULL, SIZE, art, flat
from tests.support.cameras.legibility import legible_slots
from vision.locate.cutting import cut_out


def test_each_card_lies_at_its_true_corners():
    frame = Scene(art, Conditions(tilt=30, turned=10, upside_down=0.5), SIZE).draw(FULL)
    for card, corners in zip(flat(FULL), flat(frame.cards), strict=True):
        cut, whole = (
            cv2.resize(picture, (50, 70), interpolation=cv2.INTER_AREA)
            for picture in (cut_out(frame.picture, corners), art(card))
        )
        assert cv2.absdiff(cut, whole).mean() < 8


def test_a_seed_gives_one_picture():
    one, again, other = (
        Scene(art, Conditions.at_random(seed), (640, 360)).draw(FULL).picture for seed in (5, 5, 6)
    )
    assert np.array_equal(one, again)
    assert not np.array_equal(one, other)


def test_a_covered_or_tiny_number_is_not_legible():
    scene = Scene(art, size=SIZE)
    assert all(flat(legible_slots(scene.draw(FULL))))
    assert not legible_slots(scene.draw(FULL, hand=(1, 2)))[1][2]
    assert not any(flat(legible_slots(Scene(art, Conditions(zoom=0.5), SIZE).draw(FULL))))
