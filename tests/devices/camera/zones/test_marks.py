from pathlib import Path

import pytest

from companion.devices.camera.zones.marks import (
    CameraSetup,
    Patch,
    check_marks,
    load_setup,
    save_setup,
)
from companion.engine.errors import BadInput, Refusal
from vision.track.views import View

TOP = ((0.1, 0.1), (0.9, 0.1), (0.9, 0.5), (0.1, 0.5))
BOTTOM = ((0.1, 0.5), (0.9, 0.5), (0.9, 0.9), (0.1, 0.9))


def test_the_first_format_is_read_and_written(tmp_path):
    file = tmp_path / "camera.json"
    first = b'{"format":1,"rows":[[[0.1,0.1],[0.9,0.1],[0.9,0.5],[0.1,0.5]]],"deck":"mine"}'
    file.write_bytes(first)
    assert load_setup(file) == CameraSetup(1, (TOP,), "mine")
    save_setup(file, load_setup(file))
    assert file.read_bytes() == first


def test_marks_of_the_first_format_go_to_the_first_camera():
    assert CameraSetup(1, (TOP,)).handed_to("camera 0") == CameraSetup(1, (TOP,), camera="camera 0")


def test_the_second_format_is_read_and_written(tmp_path):
    stored = Path(__file__).parents[3] / "fixtures/camera-2/camera.json"
    setup, phone = load_setup(stored), "phone 1a2b3c4d"
    assert (setup.rows, setup.camera, setup.views[phone]) == ((TOP,), "camera 0", View(3, True))
    assert (setup.patches, setup.players) == ({1: Patch(phone, BOTTOM)}, ("Ana", "Ben"))
    save_setup(tmp_path / "camera.json", setup)
    assert (tmp_path / "camera.json").read_text() == stored.read_text().strip()


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (b'{"format": 3, "rows": "anything"}', "newer release"),
        (b'{"format": 1, "rows": [[1, 2]]}', "is damaged"),
        (b"", "is damaged"),
        (b"\xff\xfe", "is damaged"),
        pytest.param(b'{"rows": ' + b"[" * 100_000, "is damaged", id="endless"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched(tmp_path, stored, cause):
    file = tmp_path / "camera.json"
    file.write_bytes(stored)
    with pytest.raises(BadInput, match=f"camera.json.*{cause}"):
        load_setup(file)
    assert file.read_bytes() == stored


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (TOP[::-1], "twisted"),
        ((TOP[0], TOP[2], TOP[1], TOP[3]), "twisted"),
        ((TOP[0],) * 4, "too small"),
        (((9, 0), *TOP[1:]), "in the picture"),
        (BOTTOM, "on top of each other"),
    ],
)
def test_rows_that_cannot_be_are_refused(row, cause):
    check_marks((TOP, BOTTOM))
    with pytest.raises(Refusal, match=cause):
        check_marks((row, BOTTOM))
