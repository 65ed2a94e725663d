"""How far the purse goes, for whoever explains the game."""

from itertools import accumulate
from typing import NamedTuple

from companion.engine.money import Cents
from companion.games.bag_or_basket.edition.facts import Edition


class Budget(NamedTuple):
    bill: Cents
    """The cheapest list at full price."""
    short: Cents
    specials: int | None
    """The fewest that make that up with no theft, if any number does."""
    thefts: int | None
    """The fewest that do with no special, if a handbag holds them."""


def budget(edition: Edition) -> Budget:
    purse, goal, lowest = edition.prices.purse, edition.goal, edition.lowest_prices
    full = {number: edition.price(number, "full") for number in lowest}
    cheapest = sorted(full, key=full.__getitem__)[:goal]

    def fewest(stands: list[int], savings: list[Cents]) -> int:
        short = sum(full[number] for number in stands) - purse
        return sum(saved < short for saved in accumulate(sorted(savings, reverse=True), initial=0))

    specials = min(
        fewest(stands, [full[number] - lowest[number] for number in stands])
        for stands in (cheapest, list(lowest)[:goal])
    )
    prices = [full[number] for number in cheapest]
    thefts = fewest(cheapest, prices)
    return Budget(
        sum(prices),
        max(0, sum(prices) - purse),
        specials if specials <= goal else None,
        thefts if thefts <= edition.shopping.room() else None,
    )
