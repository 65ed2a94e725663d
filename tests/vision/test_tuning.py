import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest

import vision
from companion.virtual.frames import CLEAN
from tests.support.cameras.photos import spread_photo
from tests.vision.decks import UNSURE, answers, art, deck_of, frame_of, read
from vision.locate.cutting import find_cards
from vision.match.recogniser import Recogniser
from vision.tuning import DEFAULT_TUNING, Sliding

CARDS = ["Rat Man 1", "Rat Man 2"]


def tuned(group, **limits):
    return replace(DEFAULT_TUNING, **{group: replace(getattr(DEFAULT_TUNING, group), **limits)})


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return deck_of(tmp_path_factory.mktemp("deck"), CARDS)


def test_each_recogniser_keeps_to_its_own_limits(deck):
    frame, usual = frame_of(CARDS), Recogniser(deck)
    for beyond_reach in (
        tuned("fit", least_shown=Sliding(1, 0)),
        tuned("numbers", least_pixels=1000),
        tuned("leads", least_likeness=1),
        tuned("slots", least_inside=1.1),
    ):
        assert answers(read(Recogniser(deck, beyond_reach), frame, 2)) == [UNSURE, UNSURE]
    assert answers(read(usual, frame, 2)) == CARDS


def test_the_limits_reach_photos_and_spreads(deck):
    photo = spread_photo([*map(art, CARDS)], 2, CLEAN, (800, 560))
    assert answers(Recogniser(deck).read_photo(photo).cards) == CARDS
    assert Recogniser(deck, tuned("photos", least_width=800)).read_photo(photo).cards == ()
    assert len(find_cards(photo)) == 2
    assert find_cards(photo, tuned("cutting", least_area=0.9)) == []


def test_no_limit_is_left_unread():
    source = "".join(file.read_text() for file in Path(vision.__file__).parent.rglob("*.py"))
    names = {name for group in asdict(DEFAULT_TUNING).values() for name in group}
    assert names - set(re.findall(r"(?:limits|tuning\.\w+)\.(\w+)", source)) == set()
