from functools import cache

import cv2
import pytest

from companion.virtual.frames import Conditions
from tests.support.cameras.photos import spread_photo
from tests.vision.decks import art, photo_of, retitled
from vision.locate.cutting import find_cards
from vision.locate.faces import Face, face_of
from vision.match.compare.fitting import Template
from vision.quads import Scene, as_quad, frame
from vision.tuning import DEFAULT_TUNING

CARD = "Rat Man 2"
LIGHTS = {
    "good": Conditions(blur=0.6, noise=1),
    "poor": Conditions(dim=0.8, shadow=0.5, blur=1, noise=3, jpeg=75),
}


@cache
def template():
    scene = Scene(photo_of(CARD))
    return Template(Face(scene, face_of(frame(scene.size))), DEFAULT_TUNING)


def has_other_print(cover, light):
    photo = spread_photo([cover], 1, LIGHTS[light], (400, 500))
    (card,) = find_cards(photo)
    fit = template().fit(Face(Scene(photo), face_of(as_quad(card))))
    assert fit.good, "Only the second look can tell these apart."
    return fit.has_other_print


@pytest.mark.parametrize("light", LIGHTS)
@pytest.mark.parametrize("title", ["Yeti", "Mothball", "Owl Boy"])
def test_another_title_is_other_print(title, light):
    assert has_other_print(retitled(CARD, title), light)


@pytest.mark.parametrize("light", LIGHTS)
def test_the_same_title_is_not_even_with_a_cube_on_it(light):
    cover = art(CARD).copy()
    assert not has_other_print(cover, light)
    height, width = cover.shape[:2]
    cv2.rectangle(cover, (width // 2, height // 14, width // 7, width // 7), (40, 40, 210), -1)
    assert not has_other_print(cover, light)
