import pytest

from companion.virtual.frames import Conditions, Scene
from tests.support.camera import BAGGED, FULL, LOOSE, art
from vision.track.stillness import Stillness


@pytest.fixture(params=["dark", "patterned"])
def scene(request):
    return Scene(art, Conditions(surface=request.param, dim=0.8, noise=5, jpeg=70), (960, 540))


def test_noise_and_flicker_are_not_movement(scene):
    stillness = Stillness()
    frames = [scene.draw(FULL, flicker=f, take=n) for n, f in enumerate((1, 0.8, 1.2))]
    assert [stillness.seconds(f.picture, time) for time, f in enumerate(frames)] == [0, 1, 2]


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
