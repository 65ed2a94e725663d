"""A hero's value follows the number of their issues on everybody's display."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct

from companion.engine.money import Cents, format_money
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import SMALLEST_SET, TRACK_SPACES
from companion.games.bagged_boarded.model.holdings import DisplayedSet


class HeroValue(Struct, frozen=True, cache_hash=True):
    hero: Hero
    displayed: int
    cents: Cents
    assumed: bool
    by_ruling: tuple[int, ...] = ()
    """`displayed`, if a crossover counts for one hero and if it counts for both."""

    @property
    def space(self) -> int:
        return track_space(self.displayed)

    @property
    def phrase(self) -> Words:
        """For the reason of an amount: "half of Rat Man's 30¢"."""
        return say("%(hero)s's %(value)s", hero=self.hero, value=format_money(self.cents))


class EarlierValue(HeroValue, frozen=True):
    """One that an action later in the day has changed since."""

    @property
    def phrase(self) -> Words:
        value = format_money(self.cents)
        return say("%(hero)s's %(value)s earlier today", hero=self.hero, value=value)


def displayed_counts(
    edition: Edition, sets: Iterable[DisplayedSet], *, both: bool | None = None
) -> Counter[Hero]:
    """How many issues of each hero these sets, which are all the players', put on display.

    `both` stands in for the edition's ruling on whether a crossover counts for both its heroes.
    """
    counts: Counter[Hero] = Counter()
    for displayed in sets:
        if edition.switches.crossovers_count_for_both if both is None else both:
            for comic in displayed.comics:
                counts.update(edition.catalogue.cards[comic.card].heroes)
        else:
            counts[displayed.hero] += len(displayed.comics)
    return counts


def track_space(displayed: int) -> int:
    return max(0, min(displayed, TRACK_SPACES[-1]) - SMALLEST_SET + 1)


def hero_value(edition: Edition, counts: Mapping[Hero, int], hero: Hero) -> HeroValue:
    displayed = counts.get(hero, 0)
    space = track_space(displayed)
    assumed = edition.assumed("hero_track", space)
    return HeroValue(hero, displayed, edition.hero_track[space], assumed)


def card_value(edition: Edition, counts: Mapping[Hero, int], card: CardId) -> HeroValue:
    """A card goes by its hero, and a crossover by the more valuable of its two."""
    heroes = edition.catalogue.cards[card].heroes
    return hero_value(edition, counts, max(heroes, key=lambda hero: counts.get(hero, 0)))
