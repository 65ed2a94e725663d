from random import Random

import pytest

from companion.engine.commands import SeatCommand
from companion.engine.options import Amount, Choice, Option, Pick, PickSeveral


class Trade(SeatCommand, frozen=True):
    partner: int = 0
    cards: tuple[str, ...] = ()
    cents: int = 0


TRADE = Option(
    Trade(0),
    ("Trade",),
    (
        Pick("partner", "With?", (Choice(1, "Ben"), Choice(2, "Cleo"))),
        PickSeveral("cards", "Which?", tuple(Choice(c, c) for c in "abc"), least=1, most=2),
        Amount("cents", "For?", least=5, most=6),
    ),
)


def test_filling_at_random_reaches_every_filling_and_no_other():
    rng = Random(0)
    seen = {TRADE.at_random(rng) for _ in range(2000)}
    assert len(seen) == 2 * (3 + 3 * 2) * 2
    assert all(TRADE.covers(command) for command in seen)


@pytest.mark.parametrize(
    "command",
    [
        Trade(1, 1, ("a",), 5),
        Trade(0, 3, ("a",), 5),
        Trade(0, 1, (), 5),
        Trade(0, 1, ("a", "a"), 5),
        Trade(0, 1, ("a", "b", "c"), 5),
        Trade(0, 1, ("d",), 5),
        Trade(0, 1, ("a",), 7),
        Trade(0, 1, ("a",), 5, anyway=True),
        SeatCommand(0),
    ],
)
def test_an_option_covers_nothing_outside_its_bounds(command):
    assert not TRADE.covers(command)
