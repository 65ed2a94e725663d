"""Every comic there is, worked out from the order of each publisher's four heroes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from companion.engine.editions import Facts
from companion.engine.errors import BadInput
from companion.engine.names import match_name, name_key, quoted

Hero = str
CardId = str
"""A card's catalogue name, such as "Rat Man 4". A crossover goes by its first hero,
or by each of the two until it is known that they share it."""

LONGEST_NAME = 40
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]

ISSUES = range(1, 9)
CROSSOVERS = (6, 7, 8)

# For each crossover issue, the partner of the publisher's first, second, third and fourth hero.
_PARTNERS = {6: (1, 0, 3, 2), 7: (2, 3, 0, 1), 8: (3, 2, 1, 0)}
_HERO_AND_ISSUE = re.compile(r"(.*[^0-9])([0-9]{1,9})")


class Publisher(Facts, frozen=True):
    """The first hero shares issue 6 with the second, 7 with the third and 8 with the fourth."""

    name: Name
    heroes: Annotated[tuple[Name, ...], Meta(min_length=4, max_length=4)]


class Told(Facts, frozen=True):
    """Read off a cover: the hero shares this `issue` with `partner`, or has this `publisher`."""

    hero: Name
    issue: int = 0
    partner: str = ""
    publisher: str = ""


class FormerName(Facts, frozen=True):
    """Pictures and private lists go on naming a hero as they did."""

    was: Name
    now: Name


class Card(Struct, frozen=True):
    """Unless it is `sure`, a crossover's second hero is our guess."""

    id: CardId
    publisher: str
    heroes: tuple[Hero, ...]
    issue: int
    sure: bool = True

    @property
    def known_heroes(self) -> tuple[Hero, ...]:
        return self.heroes if self.sure else self.heroes[:1]

    @property
    def crossover(self) -> bool:
        return len(self.heroes) > 1

    @property
    def title(self) -> str:
        """With both heroes of a crossover: "Rat Man & The Troll 6"."""
        return f"{' & '.join(self.known_heroes)} {self.issue}"


class Catalogue:
    """Look-ups by proper name are plain dictionaries; the `*_named` ones forgive typing."""

    def __init__(
        self,
        publishers: Sequence[Publisher],
        former_names: Iterable[FormerName] = (),
        knows_partner: Callable[[Hero, int], bool] = lambda hero, issue: True,
    ) -> None:
        self.publishers: dict[str, tuple[Hero, ...]] = {p.name: p.heroes for p in publishers}
        self.publisher_of: dict[Hero, str] = {h: p.name for p in publishers for h in p.heroes}
        self.heroes: tuple[Hero, ...] = tuple(self.publisher_of)
        self.issues_of: dict[Hero, tuple[Card, ...]] = {
            hero: tuple(
                _card(publisher, position, n, n not in CROSSOVERS or knows_partner(hero, n))
                for n in ISSUES
            )
            for publisher in publishers
            for position, hero in enumerate(publisher.heroes)
        }
        self.cards: dict[CardId, Card] = {
            card.id: card for issues in self.issues_of.values() for card in issues
        }
        self._by_key = {name_key(x.was): x.now for x in former_names if x.now in self.issues_of}
        self._by_key |= {name_key(hero): hero for hero in self.heroes}

    def card(self, hero: Hero, issue: int) -> Card:
        if issue not in ISSUES:
            raise BadInput.say("%(hero)s has issues 1 to 8, and no other.", hero=hero)
        return self.issues_of[hero][issue - 1]

    def heroes_of(self, publishers: Iterable[str]) -> tuple[Hero, ...]:
        wanted = set(publishers)
        return tuple(hero for hero in self.heroes if self.publisher_of[hero] in wanted)

    def cards_of(self, publishers: Iterable[str]) -> tuple[Card, ...]:
        wanted = set(publishers)
        return tuple(card for card in self.cards.values() if card.publisher in wanted)

    def publisher_named(self, typed: str) -> str:
        return match_name(typed, self.publishers, "publisher")

    def hero_named(self, typed: str) -> Hero:
        return self._by_key.get(name_key(typed)) or match_name(typed, self.heroes, "hero")

    def card_named(self, typed: str, *, any_partner: bool = False) -> Card:
        """The card for "the troll #5", "rat-man-4" or "Rat Man & The Troll 6", or `BadInput`.

        With `any_partner` the first hero decides, as for a name given under an earlier pairing.
        """
        match = _HERO_AND_ISSUE.fullmatch(unicodedata.normalize("NFKC", typed).strip())
        # A dash joins the words of a file's name, but after a space it is a minus.
        if not match or re.search(r"[\s#][-‐–—−]$", match[1]):
            raise BadInput.say(
                "%(typed)s needs a hero and an issue, like “Rat Man 4”.", typed=quoted(typed)
            )
        name, issue = match[1].rstrip(" #"), int(match[2])
        if name_key(name) in self._by_key:
            return self.card(self.hero_named(name), issue)
        name = re.sub(r"(?i)[ ,](?:no\.?|issue)$", "", name)
        heroes = [self.hero_named(part.strip()) for part in re.split(r"[&/+]", name)]
        card = self.card(heroes[0], issue)
        if not (any_partner or set(heroes) <= set(card.heroes)):
            raise BadInput.say(
                "There is no %(typed)s: that issue is “%(title)s”.",
                typed=quoted(typed),
                title=card.title,
            )
        return card

    def find_card(self, typed: str, *, any_partner: bool = False) -> Card | None:
        try:
            return self.card_named(typed, any_partner=any_partner)
        except BadInput:
            return None


def _card(publisher: Publisher, position: int, issue: int, sure: bool) -> Card:
    partner = _PARTNERS[issue][position] if issue in _PARTNERS else position
    order = sorted({position, partner}) if sure else (position, partner)
    heroes = tuple(publisher.heroes[each] for each in order)
    return Card(f"{heroes[0]} {issue}", publisher.name, heroes, issue, sure)
