"""Putting an edition's heroes and publishers right. Each mark stays with its name."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product

from msgspec.structs import replace

from companion.engine.editions import Facts, Mark
from companion.engine.errors import Refusal
from companion.engine.names import as_seen, find_name, name_key, nearest_name
from companion.engine.typed_files import Misfit
from companion.games.bagged_boarded.edition.catalogue import (
    LONGEST_NAME,
    FormerName,
    Hero,
    Publisher,
    Told,
)
from companion.games.bagged_boarded.edition.facts import MOST_REMEMBERED, Edition
from companion.games.bagged_boarded.edition.grouping import Grouping


class Mend(Facts, frozen=True):
    """A fact that was `told`, or the real `name` of a hero or of a publisher."""

    told: Told | None = None
    hero: Hero = ""
    publisher: str = ""
    name: str = ""
    same_cards: bool = True
    """Unless the name only takes the place of one that nobody used."""

    def fits(self, edition: Edition) -> bool:
        """Whether it has the names that this speaks of."""
        about = self.told or self
        heroes = {about.hero, self.told.partner if self.told else ""} - {""}
        return heroes <= edition.hero_places.keys() and about.publisher in (
            "",
            *edition.publisher_places,
        )


def mended(edition: Edition, mend: Mend) -> Edition:
    """The mend has to fit the edition."""
    if mend.told:
        return _regrouped(edition, mend.told)
    if mend.publisher:
        position = list(edition.catalogue.publishers).index(mend.publisher)
        publishers = list(edition.publishers)
        publishers[position] = replace(publishers[position], name=mend.name)
        told = tuple(
            replace(fact, publisher=mend.name) if fact.publisher == mend.publisher else fact
            for fact in edition.told
        )
        edition = replace(edition, publishers=tuple(publishers), told=told)
        return edition.marked(Mark.CHECKED, ("publishers", position, "name"))
    place = edition.hero_places[mend.hero]
    renamed = tuple(
        replace(each, heroes=tuple(mend.name if h == mend.hero else h for h in each.heroes))
        for each in edition.publishers
    )
    edition = replace(edition, publishers=renamed).marked(Mark.CHECKED, place)
    return _following(edition, {mend.hero: mend.name}, same_cards=mend.same_cards)


def after_editing(old: Edition, new: Edition) -> Edition:
    """A name that has gone lives on in the new one that is most like it, or else in its place."""
    come = [hero for hero in new.hero_places if hero not in old.hero_places]
    gone = [hero for hero in old.hero_places if hero not in new.hero_places]
    alike = ((hero, nearest_name(hero, come)) for hero in gone)
    names = {hero: heir for hero, heir in alike if heir and nearest_name(heir, gone) == hero}
    for depth in (4, 2):  # The same field, and failing that the same publisher.
        for hero, heir in product(gone, come):
            near = old.hero_places[hero][:depth] == new.hero_places[heir][:depth]
            if near and hero not in names and heir not in names.values():
                names[hero] = heir
    both = zip(old.publisher_places, new.publisher_places, strict=False)
    homes = {was: now for was, now in both if was not in new.publisher_places}
    told = tuple(replace(x, publisher=homes.get(x.publisher, x.publisher)) for x in new.told)
    return _following(replace(new, told=told), names, same_cards=True)


def _following(edition: Edition, names: Mapping[Hero, Hero], *, same_cards: bool) -> Edition:
    told = tuple(
        replace(x, hero=names.get(x.hero, x.hero), partner=names.get(x.partner, x.partner))
        for x in edition.told
    )
    former = {each.was: names.get(each.now, each.now) for each in edition.former_names}
    former |= names if same_cards else {}
    in_use = set(map(name_key, edition.hero_places))
    kept = [FormerName(was, now) for was, now in former.items() if name_key(was) not in in_use]
    return replace(edition, told=told, former_names=tuple(kept[-MOST_REMEMBERED:]))


def _regrouped(edition: Edition, fact: Told) -> Edition:
    told, rows = edition.grouping.with_fact(fact)
    publishers = tuple(
        Publisher(each.name, tuple(row)) for each, row in zip(edition.publishers, rows, strict=True)
    )
    new = replace(edition, publishers=publishers, told=tuple(told[-MOST_REMEMBERED:]))
    grouping = Grouping(publishers, new.told)
    for position, row in enumerate(rows):
        place = "publishers", position, "heroes"
        known = grouping.knows_all_of(row[0])
        new = new.marked(Mark.CHECKED if known else Mark.ASSUMED, place)
        for number, hero in enumerate(row):
            mark = edition.mark(*edition.hero_places[hero])
            new = new.marked(mark, (*place, number))
    return new


def naming(
    edition: Edition, name: str, used: Collection[Hero], in_play: Collection[Hero] = ()
) -> Mend | None:
    """The hero's name is ticked, or takes the place of one that nobody has used, if any is left."""
    if hero := find_name(name, edition.catalogue.heroes):
        return Mend(hero=hero, name=hero)
    told = {hero for fact in edition.told for hero in (fact.hero, fact.partner)}
    unused = [h for h in edition.unchecked(edition.hero_places) if h not in told.union(used)]
    old = giving_way_to(name, unused, edition.made_up, in_play)
    return Mend(hero=old, name=name, same_cards=False) if old else None


def with_hero(edition: Edition, typed: str, used: Collection[Hero]) -> Edition:
    """A hero who turns up between games. In a game, `NameHero` does this."""
    if not (mend := naming(edition, tidy_name(typed), used)):
        raise Refusal.say("All the heroes have their names. Mend one under “Check your box”.")
    return soundly_mended(edition, mend)


def soundly_mended(edition: Edition, mend: Mend) -> Edition:
    """Refused unless what comes of it passes the edition's checks."""
    edition = mended(edition, mend)
    try:
        edition.check()
    except Misfit as error:
        raise Refusal(error.reason) from None
    return edition


def giving_way_to(
    name: str, names: Sequence[str], made_up: Collection[str], in_play: Collection[str]
) -> str | None:
    """Which of these unused names a new one replaces: a made-up one, or else a misheard one."""
    if spare := [each for each in names if each in made_up]:
        return min(spare, key=lambda each: each not in in_play)
    return nearest_name(name, names) or next(iter(names), None)


def tidy_name(typed: str) -> str:
    name = as_seen(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal.say("Type the name, in at most %(most)s characters.", most=LONGEST_NAME)
    return name
