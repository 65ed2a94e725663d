import cv2
import numpy as np
import pytest

from vision.lettering.faint import read_faint_title
from vision.lettering.guessing import guess_card
from vision.lettering.model import Model
from vision.lettering.names import Names
from vision.quads import Scene, extent, frame

pytestmark = pytest.mark.usefixtures("reader")
WHOLE = frame((400, 560))


def card(title, place, ink=0):
    picture = np.full((560, 400, 3), 150, np.uint8)
    picture[70:300, 35:365] = cv2.resize(
        np.random.default_rng(0).random((9, 9, 3)) * 255, (330, 230)
    )
    cv2.putText(picture, title, place, cv2.FONT_HERSHEY_SIMPLEX, 0.7, (ink,) * 3, 2)
    return Scene(picture)


@pytest.mark.parametrize("left", [30, 160])
def test_a_title_too_faint_to_be_found_is_cut_out_closely(left):
    close, _ = read_faint_title(Model(), card("Harbour", (left, 42), ink=143), WHOLE)
    assert close.spelling.text == "Harbour"
    assert extent(close.quad)[0] < 130


@pytest.mark.parametrize(
    ("title", "place", "expected"),
    [("Dark Ritual", (30, 42), []), ("Elf", (180, 520), ["Elf"]), ("", (0, 0), [])],
)
def test_a_name_is_guessed_only_if_it_is_printed_somewhere(title, place, expected):
    cover = guess_card(Model(), card(title, place), WHOLE, Names(["Dark Ring", "Elf", "Sea Gate"]))
    assert [guess.name for guess in cover.guesses] == expected
