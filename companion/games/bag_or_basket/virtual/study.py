"""What `simulate` finds out: who is barred, and which ways of playing are worth trying."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean

from companion.engine.words import Words, listed, say, say_count
from companion.games.bag_or_basket.bots.shopper import CAREFUL, HONEST, RECKLESS
from companion.games.bag_or_basket.edition.budget import budget
from companion.games.bag_or_basket.edition.facts import Edition, dollars
from companion.games.bag_or_basket.model.board import board_of
from companion.games.bag_or_basket.virtual.figures import (
    CHANCES,
    COUNTS,
    WINS,
    StoreResult,
    with_figures,
)
from companion.virtual.balance.findings import Findings, Point
from companion.virtual.balance.samples import Sample
from companion.virtual.balance.summary import percent
from companion.virtual.results import Result
from companion.virtual.study import Study

MIXED = (HONEST, CAREFUL, RECKLESS)
_KINDS = {
    "honest": (say("honest"), say("Honest")),
    "careful": (say("careful"), say("Careful")),
    "reckless": (say("reckless"), say("Reckless")),
}
"""Within a sentence, and at its start."""
WORTH_TRYING = 0.15
"""The share of mixed games that a way of playing has to win."""


class Group:
    """Some of the shoppers. Each game that seats any of them adds their average."""

    def __init__(self) -> None:
        self.seats = 0
        self.barred, self.barred_early, self.thieves = Sample(), Sample(), Sample()
        self.stolen, self.specials = Sample(), Sample()

    def add(self, result: StoreResult, seats: list[int]) -> None:
        self.seats += len(seats)
        throws = [result.barred_on[seat] for seat in seats]
        self.barred.add(fmean([throw is not None for throw in throws]))
        self.barred_early.add(fmean([_early(throw, result) for throw in throws]))
        shoppers = [result.players[seat] for seat in seats]
        self.thieves.add(fmean([shopper["stolen"] > 0 for shopper in shoppers]))
        self.stolen.add(fmean([shopper["stolen"] for shopper in shoppers]))
        self.specials.add(fmean([shopper["half"] for shopper in shoppers]))


class StoreFindings(Findings):
    """Who is barred, and how each kind of bot fares."""

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.everyone = Group()
        self.kinds: defaultdict[str, Group] = defaultdict(Group)
        self.anyone_barred, self.anyone_barred_early = Sample(), Sample()
        self.first_barring, self.barred_on = Sample(), Sample()
        """Throws: of a game's first barring, and of every barring."""
        self.visits: Counter[str] = Counter()
        self.punished = 0

    def add(self, result: Result) -> None:
        super().add(result)
        assert isinstance(result, StoreResult)
        self.visits.update(result.visits)
        self.punished += result.punished
        seats = list(range(len(result.players)))
        self.everyone.add(result, seats)
        for kind in dict.fromkeys(result.bots):
            self.kinds[kind].add(result, result.seats_of(kind))
        throws = [throw for throw in result.barred_on if throw is not None]
        self.anyone_barred.add(bool(throws))
        self.anyone_barred_early.add(any(_early(throw, result) for throw in throws))
        if throws:
            self.first_barring.add(min(throws))
        for throw in throws:
            self.barred_on.add(throw)

    def share_of_seats(self, kind: str) -> float:
        return self.kinds[kind].seats / self.everyone.seats

    def points(self) -> Iterator[Point]:
        if all(kind.name in self.kinds for kind in MIXED):
            yield _ways_to_play(self)
            yield _stealing(self)
        if self.barred_on or not self.punished:
            yield _barring(self)


def _early(throw: int | None, result: Result) -> bool:
    """Barred with more than half of the game still to sit through."""
    return throw is not None and 2 * throw < result.rounds


def _ways_to_play(findings: StoreFindings) -> Point:
    wins = {kind.name: findings.wins(kind.name).share() for kind in MIXED}
    bar = percent(WORTH_TRYING)
    won = listed(
        say("%(kind)s shoppers won %(share)s", kind=_KINDS[kind][0], share=percent(s.value))
        for kind, s in wins.items()
    )
    detail = say(
        "Of these games, %(won)s. We call a way of playing worth trying if it wins %(bar)s.",
        won=won,
        bar=bar,
    )
    if poor := [_KINDS[kind] for kind, share in wins.items() if share.high < WORTH_TRYING]:
        kinds = listed([poor[0][1], *(name for name, _ in poor[1:])])
        return Point(say("%(kinds)s play isn't worth trying.", kinds=kinds), detail)
    if unsure := [_KINDS[kind][0] for kind, share in wins.items() if share.low < WORTH_TRYING]:
        return Point(
            say(
                "It takes more games to tell whether %(kinds)s play is worth trying.",
                kinds=listed(unsure),
            ),
            detail,
        )
    return Point(say("Honest, careful and reckless play are all worth trying."), detail)


def _stealing(findings: StoreFindings) -> Point:
    wins, fair = findings.wins("reckless").share(), findings.share_of_seats("reckless")
    barred = findings.kinds["reckless"].barred.average
    headline = say("Stealing everything neither clearly pays nor clearly costs.")
    if wins.low > fair:
        headline = say("Stealing everything pays.")
    elif wins.high < fair:
        headline = say("Stealing everything costs games.")
    return Point(
        headline,
        say(
            "Reckless shoppers had %(seats)s of the seats and %(wins)s of the wins, and "
            "%(barred)s of them were barred.",
            seats=percent(fair),
            wins=percent(wins.value),
            barred=percent(barred),
        ),
    )


def _barring(findings: StoreFindings) -> Point:
    if not findings.barred_on:
        most = percent(findings.anyone_barred.share().high)
        return Point(
            say("Nobody was barred."),
            say("It could still happen, in up to %(most)s of games.", most=most),
        )
    return Point(
        say(
            "Somebody is barred in %(share)s of games.",
            share=percent(findings.anyone_barred.average),
        ),
        say(
            "Of all shoppers, %(barred)s were barred, and %(early)s early: with more than half of "
            "the game still to sit through.",
            barred=percent(findings.everyone.barred.average),
            early=percent(findings.everyone.barred_early.average),
        ),
    )


def purse_in_words(edition: Edition) -> Words:
    bill, short, specials, thefts = budget(edition)
    facts = say(
        "A shopper has %(purse)s for a list that costs %(bill)s",
        purse=dollars(edition.prices.purse),
        bill=dollars(bill),
    )
    if not short:
        return say("%(facts)s, so nobody needs a special or a theft.", facts=facts)
    if specials is None:
        return say(
            "%(facts)s. No number of specials makes that up, so nobody can finish honestly.",
            facts=facts,
        )
    honestly = say_count("%(count)s special", "%(count)s specials", specials)
    if thefts is None:
        return say(
            "%(facts)s. It takes %(specials)s to make that up.", facts=facts, specials=honestly
        )
    return say(
        "%(facts)s. It takes %(specials)s or %(thefts)s to make that up.",
        facts=facts,
        specials=honestly,
        thefts=say_count("%(count)s theft", "%(count)s thefts", thefts),
    )


STUDY = Study(
    findings=StoreFindings,
    names={
        "purse_in_words": purse_in_words,
        "board_of": board_of,
        "CHANCES": CHANCES,
        "COUNTS": COUNTS,
    },
    mix=MIXED,
    extend=with_figures,
    measures=(*WINS, *CHANCES, *COUNTS),
    pace=1,
)
