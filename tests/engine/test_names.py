import pytest

from companion.engine.errors import BadInput
from companion.engine.names import match_name, quoted

HEROES = ("The Troll", "Rat Man", "Thelma")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("troll", "The Troll"),
        (" THE  TROLL ", "The Troll"),
        ("thetroll", "The Troll"),
        ("ratman", "Rat Man"),
        ("The Rat-Man", "Rat Man"),
        ("the thelma", "Thelma"),
    ],
)
def test_case_spacing_and_a_leading_the_do_not_matter(typed, name):
    assert match_name(typed, HEROES, "hero") == name


def test_a_near_miss_is_refused_with_the_nearest_name():
    with pytest.raises(BadInput, match=r"no hero called “Rat Men”\. Did you mean “Rat Man”"):
        match_name("Rat Men", HEROES, "hero")


def test_a_far_miss_is_refused_with_the_choices():
    with pytest.raises(BadInput, match="The Troll, Rat Man, Thelma"):
        match_name("Xyzzy", HEROES, "hero")


def test_quoted_text_is_short_and_holds_no_terminal_codes():
    shown = quoted("\x1b[2J" + "x" * 1000)
    assert len(shown) < 70
    assert "\x1b" not in shown
