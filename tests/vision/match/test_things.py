"""What may be taken to lie on a card, and so be left out when it is read."""

import cv2
import numpy as np
import pytest

from tests.vision.decks import art, retitled
from vision.locate.faces import Face, face_of
from vision.match.overlaps.things import (
    Thing,
    cover_of,
    has_an_edge,
    is_foreign,
    is_opaque,
    is_plain,
    things_on,
)
from vision.quads import Scene, frame

CARD = "Gorgonzilla 4"


def face(picture):
    return Face(Scene(picture), face_of(frame(picture.shape[1::-1])))


@pytest.mark.parametrize("title", ["Velvet Yeti", "Doctor Weird"])
def test_another_title_is_neither_a_thing_nor_a_cover(title):
    known, seen = face(art(CARD)), face(retitled(CARD, title))
    things = things_on(known, seen, seen.visible)
    assert things
    assert not any(thing.is_token or is_foreign(known, seen, thing) for thing in things)
    assert not is_opaque(known, seen, cover_of(known, seen))


def test_glare_hides_the_print_but_is_no_cover():
    glare = np.clip(np.linspace(3, -3, len(art(CARD))), 0, 1)[:, None, None]
    known, seen = face(art(CARD)), face(np.uint8(art(CARD) * (1 - glare) + 255 * glare))
    assert not has_an_edge(seen, cover_of(known, seen))


def test_another_card_is_a_cover_and_a_cube_is_a_thing():
    known, covered, cubed = face(art(CARD)), art(CARD).copy(), art(CARD).copy()
    covered[280:], cubed[60:140, 250:330] = art("Rat Man 2")[:-280], (200, 60, 30)
    covered, cubed = face(covered), face(cubed)
    assert is_opaque(known, covered, cover_of(known, covered))
    assert has_an_edge(covered, cover_of(known, covered))
    (cube,) = things_on(known, cubed, cubed.visible)
    assert is_foreign(known, cubed, cube)


def test_a_round_clump_of_letters_is_not_plain_as_a_token_is():
    seen = face(retitled("Lady Ladle 1", "Captain Crouton"))
    clump = Thing(frame((110, 110)) + np.array((180, 45)), 0.04, is_token=True)
    assert not is_plain(seen, clump)
    assert is_plain(face(cv2.circle(art(CARD).copy(), (235, 100), 64, (120, 205, 235), -1)), clump)
