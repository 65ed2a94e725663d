from itertools import combinations

import cv2
import numpy as np

from companion.games.bagged_boarded.printing.covers import FONT, NUMBER_BOX
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck
from tests.support.cameras.camera import art, practice_deck


def test_all_156_covers_differ():
    entries = [entry for entry in practice_deck().entries() if entry.kind == "card"]
    assert len({entry.digest for entry in entries}) == len(entries) == 156


def test_solo_issues_differ_only_in_their_number():
    left, top, right, bottom = NUMBER_BOX
    for one, other in combinations(range(1, 6), 2):
        differs = (art(f"Rat Man {one}") != art(f"Rat Man {other}")).any(axis=2)
        assert 0 < differs[top:bottom, left:right].sum() == differs.sum()


def test_no_two_heroes_look_alike():
    firsts = [card for card, cover in PracticeDeck().covers.items() if cover.issue == 1]
    small = [cv2.resize(art(card), (20, 28), interpolation=cv2.INTER_AREA) for card in firsts]
    assert len(small) == 24
    assert min(cv2.absdiff(a, b).mean() for a, b in combinations(small, 2)) > 20


def test_a_cover_is_the_same_every_time_and_changes_with_the_font():
    assert np.array_equal(PracticeDeck().picture("The Troll 2"), art("The Troll 2"))
    upright = PracticeDeck(font=FONT.with_name("VeraBd.ttf"))
    assert not np.array_equal(upright.picture("The Troll 2"), art("The Troll 2"))
