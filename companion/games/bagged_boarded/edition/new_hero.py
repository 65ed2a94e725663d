"""A hero who turns up between games. In a game, `NameHero` does this."""

from collections.abc import Collection

from companion.engine.errors import Refusal
from companion.engine.names import find_name
from companion.games.bagged_boarded.edition.catalogue import Hero
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.mending import Mend, giving_way_to, mended, tidy_name


def with_hero(edition: Edition, typed: str, used: Collection[Hero]) -> Edition:
    """The name takes the place of a placeholder that nobody has used."""
    name = tidy_name(typed)
    if find_name(name, edition.catalogue.heroes):
        return edition
    told = {hero for fact in edition.told for hero in (fact.hero, fact.partner)}
    unused = [h for h in edition.unchecked(edition.hero_places) if h not in {*used, *told}]
    if not (old := giving_way_to(name, unused, edition.made_up, ())):
        raise Refusal.say("All the heroes in the box have their names. Mend one in the edition.")
    return mended(edition, Mend(hero=old, name=name, same_cards=False))
