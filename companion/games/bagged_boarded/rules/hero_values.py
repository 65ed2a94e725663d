"""A hero's value follows the number of their issues on everybody's display."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.money import Cents, format_money
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import SMALLEST_SET, TRACK_SPACES
from companion.games.bagged_boarded.model.holdings import DisplayedSet
from companion.games.bagged_boarded.model.state import Moment, Shown


class HeroValue(Struct, frozen=True, cache_hash=True):
    hero: Hero
    displayed: int
    cents: Cents
    assumed: bool
    moment: Moment | None = None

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


def on_display(edition: Edition, sets: Iterable[DisplayedSet]) -> Shown:
    cards = edition.catalogue.cards
    return tuple((each.hero, cards[comic.card].issue) for each in sets for comic in each.comics)


def displayed_counts(edition: Edition, sets: Iterable[DisplayedSet]) -> Counter[Hero]:
    """How many issues of each hero these sets, which are all the players', put on display."""
    return counted(edition, on_display(edition, sets), edition.switches.crossovers_count_for_both)


@lru_cache(maxsize=64)
def counted(edition: Edition, shown: Shown, both: bool) -> Counter[Hero]:
    """If a crossover counts for `both` its heroes, it doesn't for one whom we only guess."""
    if both:
        return Counter(h for comic in shown for h in edition.catalogue.card(*comic).known_heroes)
    return Counter(hero for hero, _ in shown)


def value_at(edition: Edition, moment: Moment, both: bool | None = None) -> HeroValue:
    """`both` stands in for the edition's ruling."""
    both = edition.switches.crossovers_count_for_both if both is None else both
    card = edition.catalogue.card(moment.hero, moment.issue)
    value = card_value(edition, counted(edition, moment.shown, both), card.id)
    return replace(value, moment=moment)


def card_at(edition: Edition, shown: Shown, card: CardId) -> HeroValue:
    facts = edition.catalogue.cards[card]
    return value_at(edition, Moment(facts.heroes[0], facts.issue, shown))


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
