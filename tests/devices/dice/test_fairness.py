from collections import Counter
from random import Random

import pytest

from companion.devices.dice.fairness import Tally, chi_square_tail, tallies
from companion.engine.commands import Throw


@pytest.mark.parametrize(
    ("value", "freedom", "tail"),
    [
        (0, 5, 1),
        (1.145, 5, 0.95),
        (11.070, 5, 0.05),
        (20.515, 5, 0.001),
        (19.675, 11, 0.05),
        (31.264, 11, 0.001),
        (1e6, 11, 0),
    ],
)
def test_the_tail_agrees_with_the_printed_tables(value, freedom, tail):
    assert chi_square_tail(value, freedom) == pytest.approx(tail, rel=1e-3)


@pytest.mark.parametrize(
    ("die", "counts", "chi_square", "verdict"),
    [
        ("d6", (29, 0, 0, 0, 0, 0), 145, "too few"),
        ("d6", (30, 0, 0, 0, 0, 0), 150, "loaded"),
        ("d6", (5, 8, 9, 8, 10, 20), 13.4, "fair"),
        ("d6", (4, 8, 9, 8, 10, 21), 16.6, "doubtful"),
        ("d12", (4,) * 12, 0, "too few"),
        ("d12", (5,) * 12, 0, "fair"),
    ],
)
def test_verdicts(die, counts, chi_square, verdict):
    tally = Tally("", die, counts)
    assert (tally.chi_square, tally.verdict) == (pytest.approx(chi_square), verdict)


def test_a_fair_die_is_doubted_about_once_in_a_hundred_evenings():
    rng, verdicts = Random(1), Counter()
    for _ in range(3000):
        faces = Counter(rng.choices(range(6), k=60))
        verdicts[Tally("", "d6", tuple(faces[face] for face in range(6))).verdict] += 1
    assert 10 <= verdicts["doubtful"] <= 50
    assert verdicts["loaded"] <= 2


def test_each_die_of_each_source_is_judged_apart():
    counts = {"a": Counter({Throw("d6", 6): 2, Throw("d12", 1, "blue"): 3})}
    assert tallies(counts | {"b": Counter([Throw("d6", 1)])}) == [
        Tally("a", "d6", (0, 0, 0, 0, 0, 2)),
        Tally("a", "d12", (0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0)),
        Tally("b", "d6", (1, 0, 0, 0, 0, 0)),
    ]
