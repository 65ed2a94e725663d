"""Whether an amount hangs on a pairing or a grouping that the table hasn't told us yet."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from companion.games.bagged_boarded.edition.catalogue import Card, Hero
from companion.games.bagged_boarded.edition.facts import Edition, LearningEdition
from companion.games.bagged_boarded.edition.parts import EndgameCard
from companion.games.bagged_boarded.model.holdings import Holdings
from companion.games.bagged_boarded.model.state import Moment
from companion.games.bagged_boarded.rules.hero_values import (
    HeroValue,
    counted,
    track_space,
    value_at,
)

_HEROES_A_PUBLISHER = 4


def partner_matters(edition: Edition, card: Card, value_of: Callable[[Hero], HeroValue]) -> bool:
    if card.sure:
        return False
    hero = card.heroes[0]
    partners = edition.grouping.partners(hero, card.issue)
    return len({max(value_of(hero).space, value_of(each).space) for each in partners}) > 1


def to_pair(edition: Edition, moment: Moment, both: bool | None = None) -> list[Card]:
    """The crossovers whose other hero may change this value. `both` stands in for the ruling."""
    if not isinstance(edition, LearningEdition):
        return []
    both = edition.switches.crossovers_count_for_both if both is None else both
    card, partners = edition.catalogue.card(moment.hero, moment.issue), edition.grouping.partners
    counts = counted(edition, moment.shown, both)
    shown = [edition.catalogue.card(*comic) for comic in moment.shown if both]
    others = card.heroes[-1:] if card.sure else partners(moment.hero, moment.issue)
    least = track_space(max(counts[card.heroes[0]], min(counts[hero] for hero in others)))
    found: list[Card] = []
    for hero in (card.heroes[0], *others):
        theirs = [
            each
            for each in shown
            if not each.sure and (hero, each.issue) not in moment.shown
            if hero in partners(each.heroes[0], each.issue)
        ]
        if track_space(counts[hero] + len({each.issue for each in theirs})) > least:
            found += theirs if hero in card.known_heroes else [card]
    return found


def ruling_matters(edition: Edition, moment: Moment) -> bool:
    """Whether this value may change if a displayed crossover counts for one hero, or for both."""
    one, both = (value_at(edition, moment, each).space for each in (False, True))
    return one != both or to_pair(edition, moment, True) != to_pair(edition, moment, False)


def hero_to_place(
    edition: Edition, card: EndgameCard, publisher: str, players: Sequence[Holdings]
) -> Hero | None:
    """One whose publisher may change what this endgame card pays."""
    cards = edition.catalogue.cards
    held = [
        Counter(
            cards[comic.card].heroes[0]
            for zone, comic in player.comics()
            if card.counts(zone, comic.signed, cards[comic.card].crossover)
        )
        for player in players
    ]
    homes = {
        hero: edition.grouping.publishers(hero) for hero, _ in sum(held, Counter()).most_common()
    }
    known = [hero for hero in homes if homes[hero] == (publisher,)]
    unknown = [hero for hero in homes if publisher in homes[hero] and hero not in known]

    def outcome(*more: Hero) -> object:
        counts = [sum(own[hero] for hero in (*known, *more)) for own in held]
        if card.kind == "each":
            return counts
        places = ((sum(other > n for other in counts), counts.count(n)) for n in counts)
        shares = (sum(card.prizes[ahead : ahead + tied]) / tied for ahead, tied in places)
        return [n and share for n, share in zip(counts, shares, strict=True)]

    without = outcome()
    for size in range(1, _HEROES_A_PUBLISHER - len(known) + 1):
        for heroes in combinations(unknown, size):
            if outcome(*heroes) != without:
                return heroes[0]
    return None
