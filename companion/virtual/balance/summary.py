"""The findings in plain words. Nothing is claimed that the luck of these games could explain."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from companion.engine.money import format_money
from companion.engine.recap import Recap
from companion.engine.words import Message, language, listed, say, say_count, shown
from companion.virtual.balance.findings import Findings, Point
from companion.virtual.balance.samples import Estimate


def percent(share: float) -> str:
    """Never "0%" for something that happened, or "100%" for something that once didn't."""
    places = 0 if share in (0, 1) or 0.0995 <= share < 0.99 else 1
    text = "<0.1%" if 0 < share < 0.0005 else f"{share:.{places}%}"
    return language.get().figure(">99.9%" if 0.9995 <= share < 1 else text)


def money(cents: float) -> str:
    return shown(format_money(round(cents)))


def whole(number: float) -> str:
    return language.get().figure(f"{number:,.0f}")


def tenths(number: float) -> str:
    return language.get().figure(f"{number:,.1f}")


def span(estimate: Estimate, write: Callable[[float], str]) -> str:
    if math.isinf(estimate.high):
        return shown(say("one game"))
    low, high = write(estimate.low), write(estimate.high)
    return shown(say("%(a)s to %(b)s", a=low, b=high)) if estimate.low < 0 else f"{low}–{high}"


def games(count: int) -> Message:
    return say_count("%(games)s game", "%(games)s games", count, games=whole(count))


def summary(findings: Findings, recap: Recap[Any, Any], *, same_bots: bool) -> Iterator[Point]:
    if findings.stalled_seeds:
        stalled = games(findings.stalled.counts[True])
        yield Point(
            say("%(games)s of %(all)s never ended.", games=stalled, all=whole(findings.games)),
            say(
                "Each was stopped as a host would stop it. Its winner is counted, and its length "
                "not."
            ),
        )
    yield from findings.points()
    if findings.length:
        short, usual, long = map(findings.length.percentile, (5, 50, 95))
        yield Point(
            say("A game takes about %(rounds)s.", rounds=recap.rounds(round(usual))),
            say("At least nine in ten of these took from %(a)s to %(b)s.", a=short, b=long)
            if short < long
            else say("Hardly any took more or fewer."),
        )
    yield _seats(findings, same_bots)


def _seats(findings: Findings, same_bots: bool) -> Point:
    shares = [wins.share() for wins in findings.seat_wins]
    fair = percent(1 / len(shares))
    if not same_bots:
        return Point(
            say("These games can't tell whether the seats are fair."),
            say("The first seat had a better bot than the others."),
        )
    if uneven := findings.uneven_seats():
        won = listed(
            say("seat %(number)s won %(share)s", number=seat + 1, share=percent(shares[seat].value))
            for seat in uneven
        )
        return Point(
            say("Where you sit matters."),
            say(
                "A fair share is %(fair)s, but %(won)s. Luck is unlikely to explain that.",
                fair=fair,
                won=won,
            ),
        )
    unseen = math.ceil(100 * max(share.high - share.value for share in shares))
    return Point(
        say("No seat is clearly better than another."),
        say(
            "Each won its fair %(fair)s, give or take luck. An edge of less than about "
            "%(wins)s in 100 games could have gone unseen.",
            fair=fair,
            wins=say_count("%(count)s win", "%(count)s wins", unseen),
        ),
    )
