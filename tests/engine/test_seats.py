import pytest

from companion.engine.errors import Refusal
from companion.engine.seats import tidy_names

UNSEEN = ("\u200b", "\u200d", " \u2060 ", "\ufeff", "\u00ad", "\u3164", "\ufe0f")


def test_scripts_and_emoji_keep_their_joiners():
    names = ("علی\u200cرضا", "👩\u200d🚀", "❤\ufe0f", "1\ufe0f\u20e3")
    assert tidy_names(names) == names


def test_names_lose_stray_spaces_and_nothing_else():
    typed = ["  Ana  Lu ", "<script>", "=1+1", "Zoe\u0308", "李"]
    assert tidy_names(typed) == ("Ana Lu", "<script>", "=1+1", "Zoë", "李")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["Ana", " ana"], "Two players are called ana"),
        (["Ana", " "], "needs a name"),
        *((["Ana", sign], "needs a name") for sign in UNSEEN),
        *((["Ana", f"Ana{sign}"], "Two players are called Ana") for sign in UNSEEN),
        (["Ana", "A\u200dna"], "Two players are called Ana"),
        (["李", "李\u200d"], "Two players are called 李"),
        (["x" * 25], "at most 24"),
        (["a\x00b"], "can't be shown"),
    ],
)
def test_names_that_would_confuse_the_table_are_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        tidy_names(typed)
