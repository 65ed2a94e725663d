import pytest

from companion.engine.errors import Refusal
from companion.engine.seats import tidy_names


def test_names_lose_stray_spaces_and_nothing_else():
    typed = ["  Ana  Lu ", "<script>", "=1+1", "Zoe\u0308", "李"]
    assert tidy_names(typed) == ("Ana Lu", "<script>", "=1+1", "Zoë", "李")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["Ana", " ana"], "Two players are called ana"),
        (["Ana", " "], "needs a name"),
        (["x" * 25], "at most 24"),
        (["a\x00b"], "can't be shown"),
    ],
)
def test_names_that_would_confuse_the_table_are_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        tidy_names(typed)
