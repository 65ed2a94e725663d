"""Whether a die's throws look fair: Pearson's chi-square test on the counts of its faces."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from companion.engine.commands import FACES, Die, Throw

LEAST_PER_FACE = 5
"""With fewer throws expected of each face, the chi-square distribution is a poor guide."""

# Strict, because people look again and again, and a fair die must not be accused.
DOUBTFUL = 0.01
LOADED = 0.0001

Verdict = Literal["too few", "fair", "doubtful", "loaded"]


@dataclass(frozen=True)
class Tally:
    """One die's throws: a count for each of `FACES[die]`."""

    source: str
    die: Die
    counts: tuple[int, ...]

    @property
    def throws(self) -> int:
        return sum(self.counts)

    @property
    def expected(self) -> float:
        return self.throws / len(self.counts)

    @property
    def needed(self) -> int:
        return LEAST_PER_FACE * len(self.counts)

    @property
    def chi_square(self) -> float:
        return sum((count - self.expected) ** 2 for count in self.counts) / self.expected

    @property
    def chance(self) -> float:
        """How often a fair die's counts are at least this uneven."""
        return chi_square_tail(self.chi_square, len(self.counts) - 1)

    @property
    def verdict(self) -> Verdict:
        if self.throws < self.needed:
            return "too few"
        if self.chance < LOADED:
            return "loaded"
        return "doubtful" if self.chance < DOUBTFUL else "fair"


def tallies(face_counts: Mapping[str, Counter[Throw]]) -> list[Tally]:
    """One for each die that each source has thrown."""
    every = (
        Tally(source, die, tuple(counts[face] for face in faces))
        for source, counts in sorted(face_counts.items())
        for die, faces in FACES.items()
    )
    return [tally for tally in every if tally.throws]


def chi_square_tail(value: float, freedom: int) -> float:
    """The chance of at least this value. This closed form needs odd degrees of freedom, which a
    die with an even number of faces has."""
    tail = math.erfc(math.sqrt(value / 2))
    term = math.sqrt(2 * value / math.pi) * math.exp(-value / 2)
    for odd in range(3, freedom + 1, 2):
        tail += term
        term *= value / odd
    return min(tail, 1.0)
