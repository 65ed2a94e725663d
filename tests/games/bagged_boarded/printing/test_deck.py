import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from companion.devices.camera.cards import FACE_DOWN
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.printing.practice_deck import back_picture
from tests.games.bagged_boarded.printing.overhead import card
from tests.printing.pages import POINT, cut_up, inked, part, printed, scan, words
from tests.support.cameras.camera import art


def unlike(one, other):
    """The share of a card on which two pictures of it plainly differ."""
    a, b = (cv2.resize(each, (125, 175), interpolation=cv2.INTER_AREA) for each in (one, other))
    return (cv2.absdiff(a, b).max(axis=2) > 90).mean()


@pytest.mark.parametrize("name", ["The Pacifier 1", "The Pacifier 8", "Rat Man 4", FACE_DOWN])
def test_a_printed_card_is_the_one_that_the_camera_learnt(name):
    assert unlike(card(name), back_picture() if name == FACE_DOWN else art(name)) < 0.005
    assert unlike(card(name), art("The Troll 1")) > 0.2


def test_every_issue_is_printed_once():
    numbers = []
    for page in part(printed("practice-deck"), "Cards")[::2]:
        for top in (16.5, 104.5, 192.5):
            for left in (10.5, 73.5, 136.5):
                numbers += words(page, left + 6, top + 12.5, left + 9, top + 15).split()
    # Of a publisher's four heroes, the first leads three crossovers, and the next two fewer.
    a_publisher = [*"12345678", *"1234578", *"123456", *"12345"]
    assert numbers == a_publisher * 6


def test_backs_lie_behind_their_fronts_on_a_sheet_that_is_not_full():
    edition = default_edition()
    first = replace(
        edition.publishers[0], heroes=("Zoe\u0308 <b>&", *edition.publishers[0].heroes[1:])
    )
    extra = replace(first, name="Seventh", heroes=("Ant", "Bee", "Cat", "Doe"))
    pdf = printed(
        "practice-deck",
        "letter",
        replace(edition, publishers=(first, *edition.publishers[1:], extra)),
    )
    assert "Ë" in words(part(pdf, "Cards")[0])
    assert "182 cards" in words(pdf[0])
    assert "Teach many at once" in words(pdf[0])
    front, back = (scan(page, 2) for page in part(pdf, "Cards")[-2:])
    for side in (front, cv2.flip(back, 1)):
        assert [place.mean() < 200 for place in cut_up(side, 2)] == [True] * 2 + [False] * 7


def test_cut_marks_give_cards_of_63_by_88():
    page = part(printed("practice-deck"), "Cards")[0]
    picture = scan(page, 10)
    left, top, _, _ = inked(picture)
    above, beside = picture[top + 10, :, 0] < 200, picture[:, left + 3, 0] < 200
    for marks, first, pitch in ((above, 10.5, 63), (beside, 16.5, 88)):
        found = np.flatnonzero(marks) / 10
        wanted = first + pitch * np.arange(4)
        assert abs(found[:, None] - wanted).min(axis=0).max() < 0.2
    assert page.get_width() * POINT == pytest.approx(210)
