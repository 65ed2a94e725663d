"""Mending the catalogue in play. What lies on the table, and what was paid, stays as it is."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.names import find_name, quoted
from companion.engine.seats import Seat
from companion.engine.words import joined, say
from companion.games.bagged_boarded.edition.catalogue import CROSSOVERS, CardId, Hero, Told
from companion.games.bagged_boarded.edition.mending import (
    Mend,
    giving_way_to,
    naming,
    soundly_mended,
    tidy_name,
)
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.renaming import Renaming
from companion.games.bagged_boarded.model.state import UNNAMED, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.box import guessed_amounts
from companion.games.bagged_boarded.rules.play import Play


def name_hero(play: Play, command: c.NameHero) -> None:
    state, edition, name = play.state, play.state.edition, tidy_name(command.name)
    used = {*state.seen, *_heroes_on_the_table(state)}
    mend = naming(edition, name, used, edition.catalogue.heroes_of(state.setup.publishers))
    if mend is None:
        raise Refusal.say(
            "All the heroes in the box have their names. If one is wrong, the host can "
            "rename it under “Correct”."
        )
    if mend.hero in edition.unchecked(edition.hero_places):
        _mend(play, mend)
    play.add(e.HeroSeen(mend.name))


def name_publisher(play: Play, command: c.NamePublisher) -> None:
    setup, edition, name = play.state.setup, play.state.edition, tidy_name(command.name)
    known = find_name(name, edition.catalogue.publishers)
    used = {fact.publisher for fact in edition.told} | {card.publisher for card in setup.endgame}
    unused = [each for each in edition.unchecked(edition.publisher_places) if each not in used]
    if not (old := known or giving_way_to(name, unused, edition.made_up, setup.publishers)):
        raise Refusal.say(
            "All the publishers in the box have their names. If one is wrong, the host can "
            "rename it under “Correct”."
        )
    _mend(play, Mend(publisher=old, name=known or name))


def rename_hero(play: Play, command: c.RenameHero) -> None:
    hero = _one_of(command.hero, play.state.edition.catalogue.heroes)
    _mend(play, Mend(hero=hero, name=tidy_name(command.name)))


def rename_publisher(play: Play, command: c.RenamePublisher) -> None:
    publisher = _one_of(command.publisher, play.state.edition.catalogue.publishers)
    _mend(play, Mend(publisher=publisher, name=tidy_name(command.name)))


def move_hero(play: Play, command: c.MoveHero) -> None:
    catalogue = play.state.edition.catalogue
    hero = _one_of(command.hero, catalogue.heroes)
    _mend(play, Mend(Told(hero, publisher=_one_of(command.publisher, catalogue.publishers))))


def pair_heroes(play: Play, command: c.PairHeroes) -> None:
    heroes = play.state.edition.catalogue.heroes
    hero, partner = _one_of(command.hero, heroes), _one_of(command.partner, heroes)
    if command.issue not in CROSSOVERS:
        raise Refusal.say("The crossovers are issues 6, 7 and 8.")
    if hero == partner:
        raise Refusal.say("A crossover shows two different heroes.")
    _mend(play, Mend(Told(hero, command.issue, partner)))


def swap_publisher(play: Play, command: c.SwapPublisher) -> None:
    known, named = play.state.edition.catalogue.publishers, play.state.named_publishers
    old, new = _one_of(command.publisher, known), _one_of(command.by, known)
    if old not in named:
        raise Refusal.say("%(publisher)s wasn't picked for this game.", publisher=old)
    if new in named:
        raise Refusal.say("%(publisher)s is in this game already.", publisher=new)
    play.add(e.PublisherSwapped(old, new))
    _keep_in_play(play)


def keep_mends(play: Play, command: c.KeepMends) -> None:
    play.add(e.MendsKept(command.keep))


def with_partner(play: Play, card: CardId, partner: Hero) -> CardId:
    """What a crossover is called, now that this hero is known to be on it too."""
    facts = play.state.edition.catalogue.cards[card]
    if not partner or partner in facts.known_heroes:
        return card
    if facts.sure:
        raise Refusal.say("%(comic)s doesn't show %(hero)s.", comic=facts.title, hero=partner)
    pair_heroes(play, c.PairHeroes(facts.heroes[0], facts.issue, partner))
    return play.state.edition.catalogue.card(facts.heroes[0], facts.issue).id


def suspect_twins(play: Play, seat: Seat, displayed: Iterable[CardId]) -> None:
    """A crossover that went on display as unsigned may be one signed under its other hero."""
    edition = play.state.edition
    for shown in map(edition.catalogue.cards.__getitem__, displayed):
        for signed in map(edition.catalogue.cards.__getitem__, play.state.players[seat].bagged):
            alike = signed.issue == shown.issue and not shown.sure
            if alike and signed.heroes[0] in edition.grouping.partners(
                shown.heroes[0], shown.issue
            ):
                play.add(e.TwinsSuspected(signed.id, shown.id))


def _one_of(typed: str, names: Iterable[str]) -> str:
    if (name := find_name(typed, names)) is None:
        raise Refusal.say("The catalogue has no %(name)s.", name=quoted(typed))
    return name


def _heroes_on_the_table(state: State) -> set[Hero]:
    known = state.edition.catalogue.cards
    shown = (known[card].known_heroes for card in state.face_up if card != UNNAMED)
    return set(state.unique_heroes).union(*shown)


def _mend(play: Play, mend: Mend) -> None:
    edition = soundly_mended(play.state.edition, mend)
    renaming, before = Renaming(play.state, edition, mend), play.state
    for signed, shown in before.open_twins:
        if renaming.card(signed) == renaming.card(shown) and signed in play.state.owned:
            _unite(play, signed, shown)
    lying: dict[CardId, CardId] = {}
    for card in sorted(play.state.face_up - {UNNAMED}):
        if (other := lying.setdefault(renaming.card(card), card)) != card:
            where = (cards.whereabouts(before, each) for each in (other, card))
            raise Refusal(joined([say("That would make one card of two."), *where]))
    play.add(e.BoxMended(mend, edition.box))
    _keep_in_play(play)
    if mend.told:
        guessed_amounts.put_right(play, before)


def _keep_in_play(play: Play) -> None:
    """A hero whose cards lie on the table is in the game, whoever its publisher turns out to be."""
    state, known = play.state, play.state.edition.catalogue.cards
    shown = {known[card].heroes[0] for card in state.face_up - {UNNAMED}}
    shown.update(each.hero for player in state.players for each in player.sets)
    for hero in sorted(shown.difference(cards.in_play(state).issues)):
        play.add(e.HeroSeen(hero))


def _unite(play: Play, signed: CardId, shown: CardId) -> None:
    place = play.state.owned[shown]
    play.add(e.ComicPlaced(signed, None))
    play.add(e.ComicPlaced(shown, replace(place, signed=True)))
    if play.state.referee:
        play.add(e.CardsMoved(None, "bagged", 1, place.seat))
