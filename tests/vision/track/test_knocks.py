import numpy as np
import pytest

from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.camera import BAGGED, BARE, FULL, LOOSE, SIZE, art, flat
from vision.quads import project
from vision.track.knocks import Landmarks, movement

ONE_SLID = ((None, None, *LOOSE[:3]), BAGGED)
BOTH_SLID = ((None, None, *LOOSE[:3]), (None, None, *BAGGED[:3]))


def followed(before, after):
    return movement(Landmarks.of(before.picture), Landmarks.of(after.picture), flat(before.slots))


@pytest.mark.parametrize("conditions", [Conditions(zoom=0.8), Conditions.at_random(6)])
def test_the_slots_go_with_a_knock_and_stay_through_a_slide(conditions):
    scene = Scene(art, conditions, SIZE)
    before = scene.draw(FULL)
    for rows, bump in [
        (ONE_SLID, (0, 0, 0)),
        (BOTH_SLID, (0, 0, 0)),
        (FULL, (30, -20, 3)),
        (FULL, (200, 0, 0)),
        (ONE_SLID, (-40, 20, -5)),
    ]:
        after = scene.draw(rows, bump=bump, take=1)
        shift = followed(before, after)
        assert (
            abs(project(np.concatenate(before.rows), shift) - np.concatenate(after.rows)).max() < 12
        )


def test_a_pile_pushed_along_a_plain_table_does_not_take_the_rows_with_it():
    scene = Scene(art, Conditions(surface="dark", zoom=0.6), SIZE)
    before, after = scene.draw(BARE), scene.draw(BARE)
    before.picture[200:440, 30:200] = after.picture[240:480, 60:230] = art("Rat Man 1")[:240, :170]
    assert followed(before, after) is None
