import numpy as np
import pytest

from companion.virtual.frames import Conditions, Scene
from tests.support.cameras.camera import BAGGED, FULL, LOOSE, art, banded
from vision.track.stillness import Stillness


@pytest.fixture(params=["dark", "patterned"])
def scene(request):
    return Scene(art, Conditions(surface=request.param, dim=0.8, noise=5, jpeg=70), (960, 540))


def test_noise_and_flicker_are_not_movement(scene):
    stillness = Stillness()
    frames = [scene.draw(FULL, flicker=f, take=n) for n, f in enumerate((1, 0.8, 1.2))]
    assert [stillness.seconds(f.picture, time) for time, f in enumerate(frames)] == [0, 1, 2]


@pytest.mark.parametrize("quarters", [0, 1])
@pytest.mark.parametrize("bands", [2, 9])
def test_nor_are_a_lamps_rolling_bands_though_a_move_under_them_is(scene, bands, quarters):
    stillness = Stillness()
    frames = [scene.draw(FULL, take=n) for n in range(3)] + [scene.draw((LOOSE, (None,) * 5))]
    pictures = [np.rot90(banded(f.picture, 0.3 * n, bands), quarters) for n, f in enumerate(frames)]
    assert [stillness.seconds(each, time) for time, each in enumerate(pictures)] == [0, 1, 2, 0]


def test_a_hand_a_knock_and_a_missing_card_are(scene):
    fewer = ((None, *LOOSE[1:]), BAGGED)
    for frame in (
        scene.draw(FULL, hand=(1, 0)),
        scene.draw(FULL, bump=(9, 0, 0)),
        scene.draw(fewer),
    ):
        stillness = Stillness()
        stillness.seconds(scene.draw(FULL).picture, 0)
        assert stillness.seconds(frame.picture, 1) == 0
