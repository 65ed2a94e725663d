import numpy as np
import pytest

from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.camera import BAGGED, FULL, LOOSE, SIZE, art, flat
from vision.locate.rows import off_centre, propose_rows, slots_of

SCENE = Scene(art, Conditions(tilt=30, roll=4, turned=4, upside_down=0.2, seed=3), SIZE)


def cards_in(frame):
    return [card for card in flat(frame.cards) if card is not None]


def test_slots_shrink_with_distance_as_the_table_does():
    frame = SCENE.draw(FULL)
    assert np.allclose(slots_of(frame.rows[0], 5), frame.slots[0], atol=0.1)


@pytest.mark.parametrize(
    "rows", [FULL, ((None, *LOOSE[1:]), (None, None, BAGGED[2], None, BAGGED[4]))]
)
@pytest.mark.parametrize("camera", [[[1, 0], [0, 1]], [[0, 1], [-1, 0]], [[-1, 0], [0, -1]]])
def test_proposed_rows_hold_the_true_slots_however_the_camera_is_turned(rows, camera):
    frame = SCENE.draw(rows)
    proposed = propose_rows([card @ np.float32(camera) for card in cards_in(frame)], (5, 5))
    slots = flat(slots_of(row, 5) for row in proposed)
    for slot, true in zip(slots, flat(frame.slots), strict=True):
        assert off_centre(slot, true @ np.float32(camera)) < 0.2


def test_one_row_of_cards_is_not_enough():
    assert propose_rows(cards_in(SCENE.draw((LOOSE, (None,) * 5))), (5, 5)) is None
    assert propose_rows([], (5, 5)) is None
