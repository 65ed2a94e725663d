"""Results added up as they arrive, in memory that doesn't grow with the number of games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, Self

from companion.engine.words import Words
from companion.virtual.balance.samples import CONFIDENCE, Sample
from companion.virtual.results import Result

STALLED_SEEDS_KEPT = 10


class Point(NamedTuple):
    headline: Words
    detail: Words


class Findings:
    """What any game has. A shared win is split, so that shares of the wins add up to 1."""

    def __init__(self, players: int) -> None:
        self.games = 0
        self.stalled = Sample()
        self.stalled_seeds: list[int] = []
        self.length = Sample()
        """Of the games that ended by themselves."""
        self.lead = Sample()
        self.seat_wins = [Sample() for _ in range(players)]
        self._wins: defaultdict[str, Sample] = defaultdict(Sample)

    def add(self, result: Result) -> None:
        self.games += 1
        self.stalled.add(result.stalled)
        if not result.stalled:
            self.length.add(result.rounds)
        elif len(self.stalled_seeds) < STALLED_SEEDS_KEPT:
            self.stalled_seeds.append(result.seed)
        if result.lead is not None:
            self.lead.add(result.lead)
        for seat, sample in enumerate(self.seat_wins):
            sample.add(result.share_of_win([seat]))
        for kind in set(result.bots):
            self._wins[kind].add(result.share_of_win(result.seats_of(kind)))

    def add_all(self, results: Iterable[Result]) -> Self:
        for result in results:
            self.add(result)
        return self

    def wins(self, kind: str) -> Sample:
        """Out of all games, those without this kind of bot included."""
        sample = Sample()
        sample.counts.update(self._wins[kind].counts)
        sample.counts[0] += self.games - len(sample)
        return sample

    def points(self) -> Iterable[Point]:
        """What a game's own figures add to the report's summary."""
        return ()

    def uneven_seats(self) -> list[int]:
        """Those that win more or less than luck explains, given how many seats are looked at."""
        seats = len(self.seat_wins)
        shares = (wins.share(1 - (1 - CONFIDENCE) / seats) for wins in self.seat_wins)
        return [seat for seat, s in enumerate(shares) if not s.low <= 1 / seats <= s.high]
