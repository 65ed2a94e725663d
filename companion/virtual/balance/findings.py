"""Results added up as they arrive, in memory that doesn't grow with the number of games."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import Self

from companion.games.bagged_boarded.rules.ending.scoring import PARTS
from companion.virtual.balance.samples import CONFIDENCE, Sample
from companion.virtual.simulation import Result

WORTH_TRYING = 0.15
"""The share of mixed games that a way of playing has to win."""
STALLED_SEEDS_KEPT = 10


class Findings:
    """What any game has. A shared win is split, so that shares of the wins add up to 1."""

    def __init__(self, players: int) -> None:
        self.games = 0
        self.stalled = Sample()
        self.stalled_seeds: list[int] = []
        self.length = Sample()
        """Of the games that ended by themselves."""
        self.seat_wins = [Sample() for _ in range(players)]

    def add(self, result: Result) -> None:
        self.games += 1
        self.stalled.add(result.stalled)
        if not result.stalled:
            self.length.add(result.rounds)
        elif len(self.stalled_seeds) < STALLED_SEEDS_KEPT:
            self.stalled_seeds.append(result.seed)
        for sample, win in zip(self.seat_wins, _wins(result), strict=True):
            sample.add(win)

    def add_all(self, results: Iterable[Result]) -> Self:
        for result in results:
            self.add(result)
        return self

    def uneven_seats(self) -> list[int]:
        """Those that win more or less than luck explains, given how many seats are looked at."""
        seats = len(self.seat_wins)
        shares = (wins.share(1 - (1 - CONFIDENCE) / seats) for wins in self.seat_wins)
        return [seat for seat, s in enumerate(shares) if not s.low <= 1 / seats <= s.high]


class Group:
    """Some of the shoppers. Each game that seats any of them adds their average."""

    def __init__(self) -> None:
        self.seats = 0
        self.barred, self.barred_early, self.thieves = Sample(), Sample(), Sample()
        self.stolen, self.specials = Sample(), Sample()

    def add(self, result: Result, seats: list[int]) -> None:
        self.seats += len(seats)
        throws = [result.barred_on[seat] for seat in seats]
        self.barred.add(fmean([throw is not None for throw in throws]))
        self.barred_early.add(fmean([_early(throw, result) for throw in throws]))
        shoppers = [result.players[seat] for seat in seats]
        self.thieves.add(fmean([shopper["stolen"] > 0 for shopper in shoppers]))
        self.stolen.add(fmean([shopper["stolen"] for shopper in shoppers]))
        self.specials.add(fmean([shopper["half"] for shopper in shoppers]))


class StoreFindings(Findings):
    """Bag or Basket?: who is barred, and how each kind of bot fares."""

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.everyone = Group()
        self.kinds: defaultdict[str, Group] = defaultdict(Group)
        self.anyone_barred, self.anyone_barred_early = Sample(), Sample()
        self.first_barring, self.barred_on = Sample(), Sample()
        """Throws: of a game's first barring, and of every barring."""
        self._wins: defaultdict[str, Sample] = defaultdict(Sample)

    def add(self, result: Result) -> None:
        super().add(result)
        seats, wins = list(range(len(result.players))), _wins(result)
        self.everyone.add(result, seats)
        for kind in dict.fromkeys(result.bots):
            theirs = [seat for seat in seats if result.bots[seat] == kind]
            self.kinds[kind].add(result, theirs)
            self._wins[kind].add(min(1, sum(wins[seat] for seat in theirs)))
        throws = [throw for throw in result.barred_on if throw is not None]
        self.anyone_barred.add(bool(throws))
        self.anyone_barred_early.add(any(_early(throw, result) for throw in throws))
        if throws:
            self.first_barring.add(min(throws))
        for throw in throws:
            self.barred_on.add(throw)

    def wins(self, kind: str) -> Sample:
        """Out of all games, those without this kind of bot included."""
        sample = Sample()
        sample.counts.update(self._wins[kind].counts)
        sample.counts[0] += self.games - len(sample)
        return sample

    def share_of_seats(self, kind: str) -> float:
        return self.kinds[kind].seats / self.everyone.seats


class ScoreFindings(Findings):
    """Bagged & Boarded: the scores, in cents."""

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.seat_scores = [Sample() for _ in range(players)]
        self.winning_score, self.lead = Sample(), Sample()
        self.parts = {part: Sample() for part in PARTS}
        """Of the average player's score."""

    def add(self, result: Result) -> None:
        super().add(result)
        totals = [player["total"] for player in result.players]
        for sample, total in zip(self.seat_scores, totals, strict=True):
            sample.add(total)
        *_, second, first = sorted(totals)
        self.winning_score.add(first)
        self.lead.add(first - second)
        for part, sample in self.parts.items():
            sample.add(fmean([player[part] for player in result.players]))


FINDINGS: dict[str, type[Findings]] = {
    "bagged-and-boarded": ScoreFindings,
    "bag-or-basket": StoreFindings,
}


def _wins(result: Result) -> list[float]:
    winners = result.winners
    return [1 / len(winners) if player["name"] in winners else 0 for player in result.players]


def _early(throw: int | None, result: Result) -> bool:
    """Barred with more than half of the game still to sit through."""
    return throw is not None and 2 * throw < result.rounds
