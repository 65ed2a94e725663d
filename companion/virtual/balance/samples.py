"""Samples of one figure a game, and their confidence intervals."""

import math
from collections import Counter
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Sample:
    """One value from each game: games are independent, and the players within one are not."""

    def __init__(self) -> None:
        self.counts: Counter[float] = Counter()

    def __len__(self) -> int:
        return self.counts.total()

    def add(self, value: float) -> None:
        self.counts[value] += 1

    @property
    def average(self) -> float:
        return math.fsum(value * count for value, count in self.counts.items()) / len(self)

    def share(self, confidence: float = CONFIDENCE) -> Estimate:
        """Wilson's interval, for values from 0 to 1. Fractions make it err on the wide side."""
        return wilson(self.average, len(self), confidence)

    def mean(self) -> Estimate:
        return _mean(Counter({(value, 1): count for value, count in self.counts.items()}))

    def percentile(self, percent: int) -> float:
        """The least value that so many in a hundred don't exceed."""
        left = len(self) * percent
        for value in sorted(self.counts):
            left -= 100 * self.counts[value]
            if left <= 0:
                return value
        raise ValueError("An empty sample has no percentiles.")


class Ratio:
    """So many out of so many, such as catches out of guesses, over games that differ in both."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[float, float]] = Counter()

    def __len__(self) -> int:
        return self.counts.total()

    def add(self, amount: float, out_of: float) -> None:
        if out_of:
            self.counts[amount, out_of] += 1

    def share(self) -> Estimate:
        """Wilson's interval, widened as far as tries within one game go together."""
        value, error, tries = _pooled(self.counts)
        worth = value * (1 - value) / error**2 if error and len(self) > 1 else len(self)
        return wilson(value, min(tries, max(worth, len(self))))

    def mean(self) -> Estimate:
        """Of amounts that are never below 0."""
        value, low, high = _mean(self.counts)
        return Estimate(value, max(0, low), high)


def _mean(counts: Counter[tuple[float, float]]) -> Estimate:
    """Student's interval. One game says nothing of the spread, so its interval has no ends."""
    games, (value, error, _) = counts.total(), _pooled(counts)
    reach = student(games - 1) * error if games > 1 else math.inf
    return Estimate(value, value - reach, value + reach)


def _pooled(counts: Counter[tuple[float, float]]) -> tuple[float, float, float]:
    """The ratio of the sums, its standard error with the game as the unit, and the divisor."""
    games, each = counts.total(), counts.items()
    tries = math.fsum(out_of * count for (_, out_of), count in each)
    value = math.fsum(amount * count for (amount, _), count in each) / tries
    squares = math.fsum((a - value * out_of) ** 2 * count for (a, out_of), count in each)
    return value, math.sqrt(squares * games / max(1, games - 1)) / tries, tries


def wilson(p: float, n: float, confidence: float = CONFIDENCE) -> Estimate:
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (p + z * z / (2 * n)) / (1 + z * z / n)
    reach = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    return Estimate(p, max(0, min(p, centre - reach)), min(1, max(p, centre + reach)))


def student(freedom: int) -> float:
    """The t of a two-sided interval: exact up to 2 degrees of freedom, then within 0.2%."""
    if freedom == 1:
        return math.tan(math.pi * CONFIDENCE / 2)
    if freedom == 2:
        return CONFIDENCE * math.sqrt(2 / (1 - CONFIDENCE**2))
    # The Cornish-Fisher series, since SciPy is too much to install on a Pi for one number.
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
