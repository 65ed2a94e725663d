"""What `simulate` finds out: the scores, and where they come from."""

from collections.abc import Iterator
from statistics import fmean

from companion.engine.words import Words, say
from companion.games.bagged_boarded.rules.ending.scoring import PARTS
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.virtual.balance.findings import Findings, Point
from companion.virtual.balance.measures import Measure
from companion.virtual.balance.samples import Sample
from companion.virtual.balance.summary import money
from companion.virtual.results import Result
from companion.virtual.study import Study


class ScoreFindings(Findings):
    """In cents."""

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.seat_scores = [Sample() for _ in range(players)]
        self.winning_score = Sample()
        self.parts = {part: Sample() for part in PARTS}
        """Of the average player's score."""

    def add(self, result: Result) -> None:
        super().add(result)
        totals = [player["total"] for player in result.players]
        for sample, total in zip(self.seat_scores, totals, strict=True):
            sample.add(total)
        self.winning_score.add(max(totals))
        for part, sample in self.parts.items():
            sample.add(fmean([player[part] for player in result.players]))

    def points(self) -> Iterator[Point]:
        yield Point(
            say("The winner scores about %(score)s.", score=money(self.winning_score.average)),
            say(
                "That is %(lead)s ahead of the runner-up, on average.",
                lead=money(self.lead.average),
            ),
        )


def _winning_score(result: Result) -> tuple[float, float]:
    return max(player["total"] for player in result.players), 1


def _from(part: str, title: Words) -> Measure:
    def points(result: Result) -> tuple[float, float]:
        known = [player[part] for player in result.players if part in player]
        return sum(known), len(known)

    return Measure(say("Average score from: %(part)s", part=title), points, money)


STUDY = Study(
    findings=ScoreFindings,
    names={"PARTS": PARTS},
    measures=(
        Measure(say("The winning score"), _winning_score, money),
        *(_from(part, title) for part, title in PARTS.items()),
    ),
    sheet=Collectors.sheet,
)
