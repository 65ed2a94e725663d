import cv2
import numpy as np
import pytest

from companion.virtual.frames import Conditions
from tests.support.cameras.photos import spread_photo
from tests.vision.decks import art, photo_of
from vision.locate.cutting import cut_out, find_cards, trim

HEROES = ("Rat Man", "Gorgonzilla", "The Troll", "Bicyclops", "Mothball", "The Pacifier")
CARDS = [*(f"{hero} 1" for hero in HEROES), "Rat Man 6", "Gorgonzilla 7", "The Pacifier 6"]


def nearest(picture):
    def small(each):
        return cv2.resize(each, (10, 14), interpolation=cv2.INTER_AREA).ravel()

    likeness = {card: np.corrcoef(small(picture), small(art(card)))[0, 1] for card in CARDS}
    best = max(likeness, key=likeness.get)
    return best if likeness[best] > 0.8 else None


@pytest.mark.parametrize(
    "conditions",
    [
        Conditions(surface="wood", tilt=20, roll=7, turned=6),
        Conditions(surface="white", sleeves=True, roll=-7, noise=3),
    ],
)
def test_a_spread_is_cut_up_in_reading_order(conditions):
    picture = spread_photo([*map(art, CARDS)], 4, conditions, (1600, 1200))
    assert [nearest(cut_out(picture, corners)) for corners in find_cards(picture)] == CARDS


def test_a_bare_table_has_no_cards():
    assert find_cards(np.full((600, 800, 3), 120, np.uint8)) == []


def test_the_table_is_trimmed_from_a_photo_of_one_card():
    conditions = Conditions(surface="wood", zoom=0.8, tilt=12, roll=8)
    picture = spread_photo([art("Rat Man 6")], 1, conditions, (600, 800))
    assert nearest(picture) is None
    assert nearest(trim(picture)) == "Rat Man 6"


def test_a_close_crop_is_left_alone_even_with_a_card_shaped_panel():
    panelled = art("Gorgonzilla 1").copy()
    panelled[200:550, 125:375] = cv2.resize(art("Rat Man 1"), (250, 350))
    for picture in (art("Rat Man 1"), photo_of("Rat Man 1"), panelled):
        assert trim(picture) is picture
