"""The findings in plain words. Nothing is claimed that the luck of these games could explain."""

import math
from collections.abc import Callable, Iterator

from companion.engine.money import format_money
from companion.engine.words import Message, listed, say, say_count, shown
from companion.virtual.balance.findings import Findings, Point
from companion.virtual.balance.samples import Estimate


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


def span(estimate: Estimate, write: Callable[[float], str]) -> str:
    if math.isinf(estimate.high):
        return shown(say("one game"))
    low, high = write(estimate.low), write(estimate.high)
    return shown(say("%(a)s to %(b)s", a=low, b=high)) if estimate.low < 0 else f"{low}–{high}"


def games(count: int) -> Message:
    return say_count("%(games)s game", "%(games)s games", count, games=whole(count))


def summary(findings: Findings, round_name: str, *, same_bots: bool) -> Iterator[Point]:
    if findings.stalled_seeds:
        yield Point(
            f"{games(findings.stalled.counts[True])} of {findings.games:,} never ended.",
            "Each was stopped as a host would stop it. Its winner is counted, and its length not.",
        )
    yield from findings.points()
    if findings.length:
        short, usual, long = map(findings.length.percentile, (5, 50, 95))
        length = say_count(
            "%(length)s %(round)s",
            "%(length)s %(round)ss",
            round(usual),
            length=whole(usual),
            round=round_name,
        )
        yield Point(
            f"A game takes about {length}.",
            f"At least nine in ten of these took from {short} to {long}."
            if short < long
            else "Hardly any took more or fewer.",
        )
    yield _seats(findings, same_bots)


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
    wins_unseen = say_count("%(count)s win", "%(count)s wins", unseen)
    return Point(
        "No seat is clearly better than another.",
        f"Each won its fair {percent(fair)}, give or take luck. An edge of less than about "
        f"{wins_unseen} in 100 games could have gone unseen.",
    )
