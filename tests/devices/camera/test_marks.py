import pytest

from companion.devices.camera.marks import CameraSetup, check_marks, load_setup, save_setup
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


def test_the_second_format_is_read_and_written(tmp_path):
    file = tmp_path / "camera.json"
    second = b'{"format":2,"deck":"mine","view":{"turns":3,"mirrored":true}}'
    file.write_bytes(second)
    assert load_setup(file) == CameraSetup(2, (), "mine", View(3, mirrored=True))
    save_setup(file, load_setup(file))
    assert file.read_bytes() == second


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (b'{"format": 3, "rows": "anything"}', "newer release"),
        (b'{"format": 1, "rows": [[1, 2]]}', "is damaged"),
        (b"", "is damaged"),
        (b"\xff\xfe", "is damaged"),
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
