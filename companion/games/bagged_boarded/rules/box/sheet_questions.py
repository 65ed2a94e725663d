"""What the score of a sheet needs to know of the box. In a game, `asking` finds that."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.names import find_name
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.catalogue import Hero, Told
from companion.games.bagged_boarded.edition.facts import Edition, LearningEdition
from companion.games.bagged_boarded.edition.mending import (
    Mend,
    soundly_mended,
    tidy_name,
    with_hero,
)
from companion.games.bagged_boarded.model.state import Moment
from companion.games.bagged_boarded.rules.box.unknowns import hero_to_place, to_pair
from companion.games.bagged_boarded.rules.ending.score_sheet import Sheet
from companion.games.bagged_boarded.rules.hero_values import on_display
from companion.games.bagged_boarded.rules.wording import publisher_name


class Question(NamedTuple):
    about: Told
    """With an issue it asks for the partner, and else for the publisher."""
    prompt: Words
    choices: dict[str, Words]

    @property
    def key(self) -> str:
        return quote(f"{self.about.hero} {self.about.issue}")


def questions(edition: Edition, sheet: Sheet) -> Iterator[Question]:
    """Ask one at a time, since each answer may force the next."""
    catalogue, used = edition.catalogue, _heroes(edition, sheet)
    shown = on_display(edition, [each for player in sheet.players for each in player.sets])
    held = {comic.card for player in sheet.players for _, comic in player.comics()}
    for bagged in (catalogue.cards[c.card] for player in sheet.players for c in player.bagged):
        for card in to_pair(edition, Moment(bagged.heroes[0], bagged.issue, shown)):
            partners = sorted(
                hero
                for hero in edition.grouping.partners(card.heroes[0], card.issue)
                if hero in used or hero not in edition.made_up
                if catalogue.card(hero, card.issue).id not in held
            )
            prompt = say("Who else is on the cover of %(comic)s?", comic=card.id)
            yield Question(Told(card.heroes[0], card.issue), prompt, {h: h for h in partners})
    prizes = {card.name: card for card in edition.endgame_cards if card.kind != "by_hand"}
    for dealt in sheet.dealt:
        prize, publisher = prizes.get(dealt.card), dealt.publisher
        if (
            prize
            and publisher
            and (hero := hero_to_place(edition, prize, publisher, sheet.players))
        ):
            homes = {p: publisher_name(edition, p) for p in edition.grouping.publishers(hero)}
            prompt = say("Which publisher is on the covers of %(hero)s?", hero=hero)
            yield Question(Told(hero), prompt, homes)


def answered(edition: Edition, sheet: Sheet, about: Told, name: str) -> Edition:
    """A partner may be a hero whom the catalogue lacks."""
    if not about.issue:
        told = replace(about, publisher=edition.catalogue.publisher_named(name))
        return soundly_mended(edition, Mend(told))
    edition = with_hero(edition, name, _heroes(LearningEdition.of(edition), sheet))
    partner = find_name(tidy_name(name), edition.catalogue.heroes)
    if partner in (None, about.hero):
        raise Refusal.say("A crossover shows two different heroes.")
    return soundly_mended(edition, Mend(replace(about, partner=partner)))


def _heroes(edition: Edition, sheet: Sheet) -> set[Hero]:
    comics = (comic.card for player in sheet.players for _, comic in player.comics())
    return {hero for card in comics for hero in edition.catalogue.cards[card].known_heroes}
