"""The findings in plain words. Nothing is claimed that the luck of these games could explain."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.engine.money import format_money
from companion.games.bag_or_basket.edition.facts import STANDS, Prices, dollars
from companion.games.bag_or_basket.rules.checks import listed
from companion.virtual.balance.findings import (
    WORTH_TRYING,
    Findings,
    ScoreFindings,
    StoreFindings,
)
from companion.virtual.balance.samples import Estimate
from companion.virtual.simulation import MIXED


class Point(NamedTuple):
    headline: str
    detail: str


def percent(share: float) -> str:
    """Never "0%" for something that happened, or "100%" for something that once didn't."""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{share:.0%}" if share in (0, 1) or 0.0995 <= share < 0.99 else f"{share:.1%}"


def money(cents: float) -> str:
    return format_money(round(cents))


def whole(number: float) -> str:
    return f"{number:,.0f}"


def tenths(number: float) -> str:
    return f"{number:,.1f}"


def span(estimate: Estimate, say: Callable[[float], str]) -> str:
    if math.isinf(estimate.high):
        return "one game"
    return f"{say(estimate.low)}{' to ' if estimate.low < 0 else '–'}{say(estimate.high)}"


def counted(count: float, thing: str) -> str:
    return f"{whole(count)} {thing}{'' if round(count) == 1 else 's'}"


def summary(findings: Findings, round_name: str, *, same_bots: bool) -> Iterator[Point]:
    if findings.stalled_seeds:
        yield Point(
            f"{counted(findings.stalled.counts[True], 'game')} of {findings.games:,} never ended.",
            "Each was stopped as a host would stop it. Its winner is counted, and its length not.",
        )
    if isinstance(findings, StoreFindings):
        if all(kind.name in findings.kinds for kind in MIXED):
            yield _ways_to_play(findings)
            yield _stealing(findings)
        yield _barring(findings)
    if findings.length:
        short, usual, long = map(findings.length.percentile, (5, 50, 95))
        yield Point(
            f"A game takes about {counted(usual, round_name)}.",
            f"At least nine in ten of these took from {short} to {long}."
            if short < long
            else "Hardly any took more or fewer.",
        )
    if isinstance(findings, ScoreFindings):
        yield Point(
            f"The winner scores about {money(findings.winning_score.average)}.",
            f"That is {money(findings.lead.average)} ahead of the runner-up, on average.",
        )
    yield _seats(findings, same_bots)


def _ways_to_play(findings: StoreFindings) -> Point:
    wins = {kind.name: findings.wins(kind.name).share() for kind in MIXED}
    bar = percent(WORTH_TRYING)
    detail = listed([f"{kind} shoppers won {percent(s.value)}" for kind, s in wins.items()])
    detail = f"Of these games, {detail}. We call a way of playing worth trying if it wins {bar}."
    if poor := [kind for kind, share in wins.items() if share.high < WORTH_TRYING]:
        return Point(f"{listed(poor).capitalize()} play isn't worth trying.", detail)
    if unsure := [kind for kind, share in wins.items() if share.low < WORTH_TRYING]:
        return Point(
            f"It takes more games to tell whether {listed(unsure)} play is worth trying.", detail
        )
    return Point("Honest, careful and reckless play are all worth trying.", detail)


def _stealing(findings: StoreFindings) -> Point:
    wins, fair = findings.wins("reckless").share(), findings.share_of_seats("reckless")
    barred = findings.kinds["reckless"].barred.average
    headline = "Stealing everything neither clearly pays nor clearly costs."
    if wins.low > fair:
        headline = "Stealing everything pays."
    elif wins.high < fair:
        headline = "Stealing everything costs games."
    return Point(
        headline,
        f"Reckless shoppers had {percent(fair)} of the seats and {percent(wins.value)} of the "
        f"wins, and {percent(barred)} of them were barred.",
    )


def _barring(findings: StoreFindings) -> Point:
    if not findings.barred_on:
        most = percent(findings.anyone_barred.share().high)
        return Point("Nobody was barred.", f"It could still happen, in up to {most} of games.")
    return Point(
        f"Somebody is barred in {percent(findings.anyone_barred.average)} of games.",
        f"Of all shoppers, {percent(findings.everyone.barred.average)} were barred, and "
        f"{percent(findings.everyone.barred_early.average)} early: with more than half of the game "
        "still to sit through.",
    )


def _seats(findings: Findings, same_bots: bool) -> Point:
    shares = [wins.share() for wins in findings.seat_wins]
    fair = 1 / len(shares)
    if not same_bots:
        return Point(
            "These games can't tell whether the seats are fair.",
            "The first seat had a better bot than the others.",
        )
    if uneven := findings.uneven_seats():
        won = listed([f"seat {seat + 1} won {percent(shares[seat].value)}" for seat in uneven])
        return Point(
            "Where you sit matters.",
            f"A fair share is {percent(fair)}, but {won}. Luck is unlikely to explain that.",
        )
    unseen = math.ceil(100 * max(share.high - share.value for share in shares))
    return Point(
        "No seat is clearly better than another.",
        f"Each won its fair {percent(fair)}, give or take luck. An edge of less than about "
        f"{counted(unseen, 'win')} in 100 games could have gone unseen.",
    )


def purse_in_words(prices: Prices) -> str:
    bill, saving = len(STANDS) * prices.full, prices.full - prices.half
    short = bill - prices.purse
    facts = f"A shopper has {dollars(prices.purse)} for a list that costs {dollars(bill)}"
    if short <= 0:
        return f"{facts}, so nobody needs a special or a theft."
    thefts = counted(math.ceil(short / prices.full), "theft")
    if short > len(STANDS) * saving:
        return f"{facts}. No number of specials makes that up, so nobody can finish honestly."
    specials = counted(math.ceil(short / saving), "special")
    return f"{facts}. It takes {specials} or {thefts} to make that up."
