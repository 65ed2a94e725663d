"""Synthetic pictures of one player's patch."""

from dataclasses import replace

import numpy as np
import pytest

from companion.devices.camera.cards import FACE_DOWN
from companion.virtual.frames import Conditions, WholeTable
from companion.virtual.people import Heap
from tests.support.cameras.camera import art
from tests.vision.decks import retitled
from vision.deck.store import Deck
from vision.match.recogniser import Recogniser
from vision.patches.reader import PatchReader

RATS = Heap("rats", ("Rat Man 2", "Rat Man 6", "Rat Man 5"), tokens=("Rat Man 6",))
TROLLS = Heap("trolls", ("The Troll 4", "The Troll 1", "The Troll 3"), tile=True)
SIGNED = Heap("signed", ("Bicyclops 1",), tokens=("Bicyclops 1",))
PLAIN = Heap("plain", ("Bicyclops 2",))
EVENING = Conditions(surface="wood", tilt=10, turned=8, sleeves=True, blur=0.6, noise=2)


@pytest.fixture(scope="module")
def recogniser(tmp_path_factory):
    deck = Deck(tmp_path_factory.mktemp("deck") / "few")
    deck.enrol_back(art(FACE_DOWN))
    deck.enrol_all((c, art(c)) for heap in (RATS, TROLLS, SIGNED, PLAIN) for c in heap.cards)
    return Recogniser(deck)


def table(seed):
    return WholeTable(art, 2, replace(EVENING, seed=seed), (1600, 3000))


def names(reading):
    return {frozenset(card.card for card in group) for group in reading.groups}


def sets(*heaps):
    return {frozenset(heap.cards) for heap in heaps}


@pytest.mark.parametrize("seed", range(3))
def test_sets_are_read_as_they_lie_and_piles_are_nothing(recogniser, seed):
    heaps = RATS, TROLLS, SIGNED, PLAIN
    reading = PatchReader(recogniser).read(*table(seed).draw_patch(seed % 2, heaps))
    assert names(reading) == sets(*heaps)
    alone = {group[0].card: group[0].token for group in reading.groups if len(group) == 1}
    assert alone == {"Bicyclops 1": True, "Bicyclops 2": False}


def test_a_covered_card_is_there_until_the_table_shows(recogniser):
    reader, scene = PatchReader(recogniser), WholeTable(art, 2, Conditions(noise=2))
    picture, corners = scene.draw_patch(0, [RATS, PLAIN])
    first = reader.read(picture, corners)
    (left, top), (right, bottom) = np.int32(
        np.percentile(
            [corner for group in first.groups for card in group for corner in card.corners],
            (0, 100),
            axis=0,
        )
    )
    picture[top:bottom, left:right] = (200, 200, 250)
    covered = reader.read(picture, corners)
    assert names(covered) == sets(RATS, PLAIN)
    assert all(card.hidden for group in covered.groups for card in group)
    after = reader.read(*scene.draw_patch(0, [RATS], bump=(15, -10, 0.5), take=1))
    assert names(after) == sets(RATS)
    assert not any(card.hidden for card in after.groups[0])


def test_a_card_that_was_never_learnt_is_not_named_and_hides_no_other(recogniser):
    heap = Heap("mixed", ("Rat Man 2", "Rat Man 3", "Rat Man 5", "Haberdash 1"))
    reading = PatchReader(recogniser).read(*table(0).draw_patch(0, [heap]))
    assert names(reading) == {frozenset({"Rat Man 2", "Rat Man 5", None})}


@pytest.mark.parametrize("other", ["Rat Man 3", "retitled"])
def test_a_look_alike_in_a_cards_very_place_does_not_take_its_name(recogniser, other):
    arts = {"retitled": retitled("Rat Man 5", "Yeti")}
    scene = WholeTable(lambda c: arts[c] if c in arts else art(c), 2, EVENING, (1600, 3000))
    reader = PatchReader(recogniser)
    for card, name in (("Rat Man 5", "Rat Man 5"), (other, None)):
        assert names(reader.read(*scene.draw_patch(0, [Heap("one", (card,))]))) == {
            frozenset([name])
        }


def test_a_card_keeps_its_name_when_a_cube_is_put_on_its_number(recogniser):
    reader, (picture, corners) = PatchReader(recogniser), table(0).draw_patch(0, [PLAIN])
    ((card,),) = reader.read(picture, corners).groups
    at = np.array(card.corners)
    x, y = (at[0] + 0.125 * (at[1] - at[0]) + 0.155 * (at[3] - at[0])).astype(int)
    picture[y - 12 : y + 12, x - 12 : x + 12] = (30, 30, 200)
    assert names(PatchReader(recogniser).read(picture, corners)) == {frozenset([None])}
    assert names(reader.read(picture, corners)) == sets(PLAIN)


def test_the_squiggle_on_a_token_is_not_another_title(recogniser):
    heaps = [Heap(card, (card,), tokens=(card,)) for card in (*RATS.cards, *TROLLS.cards)]
    reading = PatchReader(recogniser).read(*table(2).draw_patch(0, heaps))
    assert names(reading) == sets(*heaps)
    assert all(card.token for (card,) in reading.groups)
