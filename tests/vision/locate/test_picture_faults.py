import pytest

from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.camera import FULL, SIZE, art, flat
from vision.locate.picture_faults import Fault, faults


@pytest.mark.parametrize(
    ("conditions", "lamp", "expected"),
    [
        (Conditions(surface="white", sleeves=True, noise=3), 1, []),
        (Conditions(dim=0.8, shadow=0.6, blur=0.7, noise=3), 1, []),
        (Conditions(dim=1), 0.3, [Fault.DARK]),
        (Conditions(blur=2.5, noise=3), 1, [Fault.BLURRED]),
        (Conditions(glare=1, sleeves=True), 1, [Fault.GLARE]),
        (Conditions(zoom=0.3), 1, [Fault.SMALL]),
    ],
)
def test_it_names_the_fault_that_is_there_and_no_other(conditions, lamp, expected):
    frame = Scene(art, conditions, SIZE).draw(FULL, flicker=lamp)
    assert faults(frame.picture, flat(frame.cards)) == expected
