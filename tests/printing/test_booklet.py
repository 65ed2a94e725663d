import numpy as np
import pytest
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from companion.cli.plugins import installed_kits
from tests.printing.pages import POINT, inked, printed, scan, words

SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}


@pytest.mark.parametrize(
    ("kit", "paper"), [("bag-or-basket", "letter"), ("camera-mat", "letter"), ("camera-mat", "a4")]
)
def test_every_page_fits_a_printers_margins_and_keeps_off_its_footer(kit, paper):
    width, height = SIZES[paper]
    for page in printed(kit, paper):
        assert np.multiply(page.get_size(), POINT) == pytest.approx((width, height), abs=0.01)
        picture = scan(page, 1)
        left, top, right, bottom = inked(picture)
        assert min(left, top, width - right, height - bottom) >= 7
        assert picture[260:262].min() == 255


@pytest.mark.parametrize("kit", installed_kits())
def test_the_ruler_is_true_and_the_drawings_are_vectors(kit):
    pdf = printed(kit)
    picture = scan(pdf[0], 10, below=220)[:, 800:, 0] < 200
    for y, step, count in ((3.5, 10, 11), (8.5, 25.4, 5)):
        ticks = np.flatnonzero(np.diff(picture[int(y * 10)].astype(int)) == 1) / 10
        assert ticks - ticks[0] == pytest.approx(np.arange(count) * step, abs=0.15)
    assert not any(list(pdf[n].get_objects([FPDF_PAGEOBJ_IMAGE])) for n in range(4))


def test_the_first_page_names_the_two_runs():
    pdf = printed("bag-or-basket")
    assert "pages 1–10 on both sides, flipped on the long edge, and pages 11–24" in words(pdf[0])
    assert len(pdf) == 24
    assert "Discs · page 10" in words(pdf[9])


def test_the_cross_lies_behind_the_ring():
    pdf = printed("bag-or-basket", "letter")
    front, back = scan(pdf[0]), scan(pdf[1])[:, ::-1]
    ring, cross = (inked(side[216 * 4 : 237 * 4, : 70 * 4]) for side in (front, back))
    assert np.add(ring[:2], ring[2:]) == pytest.approx(np.add(cross[:2], cross[2:]), abs=2)
