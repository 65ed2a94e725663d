import cv2
import numpy as np

from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.camera import SIZE, art
from vision.quads import as_corners
from vision.readings import Reading, Seen
from vision.track.slot_memory import SlotMemory

SCENE = Scene(art, Conditions(noise=3, blur=0.7), SIZE)


def remembered(memory, cards, read, *, cube=False):
    """The memory's cards after a row is read as `read`, where "?" is unsure."""
    frame = SCENE.draw(((*cards, None, None, None), (None,) * 5), take=len(str(read)))
    slots = frame.slots[0][:2]
    if cube:
        x, y = frame.cards[0][1][0].astype(int) + np.array([12, 30])
        cv2.rectangle(frame.picture, (x, y), (x + 26, y + 26), (40, 40, 210), -1)
    seen = {"?": Seen.UNSURE, None: Seen.EMPTY}
    readings = [
        Reading(seen.get(card, Seen.CARD), as_corners(slot), None if card == "?" else card)
        for card, slot in zip(read, slots, strict=True)
    ]
    memory.update(frame.picture, slots, readings)
    return ["?" if h.reading.seen is Seen.UNSURE else h.reading.card for h in memory.slots]


def knowing(*cards):
    memory = SlotMemory()
    remembered(memory, cards, cards)
    return memory


def test_a_cube_on_the_number_changes_nothing():
    memory = knowing("The Troll 2", "Rat Man 1")
    now = remembered(memory, [None, "Rat Man 1"], [None, "?"], cube=True)
    assert now == [None, "Rat Man 1"]


def test_another_card_in_its_place_is_unsure_even_if_only_the_number_differs():
    for other in ("Garfunkle 1", "Rat Man 2", "Rat Man 3", "Rat Man 4"):
        assert remembered(knowing(None, "Rat Man 1"), [None, other], [None, "?"]) == [None, "?"]


def test_a_look_alike_slid_under_a_cube_is_unsure():
    memory = knowing("Rat Man 3", "Rat Man 1")
    assert remembered(memory, [None, "Rat Man 3"], [None, "?"], cube=True) == [None, "?"]


def test_a_persons_word_stands_until_the_slot_changes():
    memory = knowing(None, "Rat Man 1")
    memory.tell(1, Seen.CARD, "Rat Man 5")
    assert remembered(memory, [None, "Rat Man 1"], [None, "Rat Man 1"]) == [None, "Rat Man 5"]
    assert remembered(memory, [None, None], [None, None]) == [None, None]
