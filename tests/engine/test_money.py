import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.errors import BadInput
from companion.engine.money import LARGEST_AMOUNT, format_money, parse_money


@pytest.mark.parametrize(
    "typed", [0.35, "0.35", "$0.35", "0,35", "35¢", "35c", " 35 C ", ".35", "0,35 $", "３５¢"]
)
def test_every_spelling_is_one_amount(typed):
    assert parse_money(typed) == 35


@pytest.mark.parametrize(
    ("typed", "cents"), [(0, 0), (4, 400), ("2", 200), ("1,5", 150), (0.29, 29), (0.1 + 0.2, 30)]
)
def test_a_small_or_decimal_number_is_dollars(typed, cents):
    assert parse_money(typed) == cents


@pytest.mark.parametrize("typed", [5, 45, "45", " ４５ ", 120, "090"])
def test_a_whole_number_that_could_be_either_is_refused_with_both_spellings(typed):
    number = int(typed)
    with pytest.raises(BadInput, match=rf'"{number}¢".*"\${number}"'):
        parse_money(typed)
    assert parse_money(typed, "cents") == parse_money(f"{number}¢", "dollars") == number
    assert parse_money(typed, "dollars") == parse_money(float(number), "cents") == 100 * number


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (0.355, "whole number of cents"),
        ("1,234", "whole cents"),
        ("0.35¢", "whole cents"),
        ("$35c", "whole cents"),
        ("", "No amount was typed"),
        (" ", "No amount was typed"),
        ("$", "whole cents"),
        (-0.05, "negative"),
        ("-$1", "negative"),
        ("$-1", "negative"),
        (True, "isn't an amount"),
        (float("nan"), "isn't an amount"),
        (1e308, "isn't an amount"),
        ([1], "isn't an amount"),
        (10**30, "at most"),
    ],
)
def test_what_is_no_amount_is_refused(typed, cause):
    with pytest.raises(BadInput, match=cause):
        parse_money(typed)


def test_amounts_are_shown_as_on_the_board():
    shown = [format_money(cents) for cents in (0, 35, 100, 120, 1005, -15)]
    assert shown == ["0¢", "35¢", "$1.00", "$1.20", "$10.05", "−15¢"]


@settings(derandomize=True)
@given(st.integers(0, LARGEST_AMOUNT))
def test_what_is_shown_or_written_reads_back(cents):
    assert parse_money(format_money(cents)) == parse_money(cents / 100) == cents
