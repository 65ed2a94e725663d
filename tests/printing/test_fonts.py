import shutil

import pytest
from msgspec.structs import replace
from PIL import ImageFont

from companion.engine.errors import BadInput
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.printing import fonts
from companion.printing.fonts import Fonts
from tests.printing.pages import printed, words

DEJAVU = [file for folder in fonts.SYSTEM_FOLDERS for file in folder.glob("DejaVuSans.ttf")]
needs_dejavu = pytest.mark.skipif(not DEJAVU, reason="DejaVu Sans isn't installed")


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", ())


def named(name):
    return replace(default_edition(), name=name)


def test_western_names_need_no_other_font(no_system_fonts):
    pdf = printed("camera-mat", "a4", named("Cre\u0300me\tbrûlée, Łosoš"))
    assert "Crème brûlée, Łosoš" in words(pdf[0])


@needs_dejavu
def test_other_alphabets_come_from_the_systems_font():
    assert "Хлеб, ψωμί, tejföl ő" in words(
        printed("camera-mat", "a4", named("Хлеб, ψωμί, tejföl ő"))[0]
    )


@needs_dejavu
def test_the_owners_font_is_the_cure_that_the_refusal_names(no_system_fonts, tmp_path):
    with pytest.raises(BadInput, match=r"“Хлеб” can't be printed.*U\+0425.*print\.ttf"):
        Fonts(tmp_path).file_for("Хлеб", "bold")
    shutil.copy(DEJAVU[0], tmp_path / "print.ttf")
    assert Fonts(tmp_path).file_for("Хлеб", "bold") == tmp_path / "print.ttf"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("寿司", "no font here has “寿”"), ("לחם", "right to left"), ("रोटी", "stack")],
)
def test_a_name_that_would_come_out_wrong_is_refused(name, cause):
    with pytest.raises(BadInput, match=f"{name}.*{cause}"):
        printed("camera-mat", "a4", named(name))


def test_no_letter_that_is_accepted_comes_out_as_a_box(no_system_fonts, tmp_path):
    face = ImageFont.truetype(Fonts(tmp_path).file_for("", "plain"), 20)
    box = bytes(face.getmask("\u5bff"))
    accepted = []
    for letter in map(chr, (*range(0x21, 0x180), *range(0x2000, 0x2300))):
        try:
            Fonts(tmp_path).file_for(letter, "plain")
        except BadInput:
            continue
        accepted += fonts.tidy(letter)
    assert len(accepted) > 200
    assert [letter for letter in accepted if bytes(face.getmask(letter)) == box] == []


def test_a_damaged_font_is_named(tmp_path):
    (tmp_path / "print.ttf").write_bytes(b"\0\1\0\0 not a font")
    with pytest.raises(BadInput, match=r"print\.ttf: It isn't a TrueType font"):
        Fonts(tmp_path).file_for("寿司", "plain")


@pytest.mark.parametrize("emoji", ["🎲", "❤️", "✨", "👨‍👩‍👧", "👍🏽", "🇳🇿"])
def test_an_emoji_is_left_out_of_a_name(no_system_fonts, emoji):
    assert "Our box © 2" in words(printed("camera-mat", "a4", named(f"Our {emoji} box © 2"))[0])


def test_an_edition_named_with_an_emoji_alone_is_printed():
    assert "page 1" in words(printed("camera-mat", "a4", named("🎲"))[0])
