"""The cards and heroes in play: their names, their pickers, and what they are worth now."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from msgspec.structs import astuple

from companion.engine.errors import Refusal
from companion.engine.names import nearest_name, quoted, suggestion
from companion.engine.options import Choice, Pick
from companion.engine.words import Words, listed, say, say_count
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.facts import Edition, LearningEdition
from companion.games.bagged_boarded.edition.parts import ACTIONS, Action
from companion.games.bagged_boarded.model.holdings import Comic, DisplayedSet
from companion.games.bagged_boarded.model.state import SIDES, Moment, Move, Side, State
from companion.games.bagged_boarded.rules import hero_values
from companion.games.bagged_boarded.rules.hero_values import EarlierValue, HeroValue
from companion.games.bagged_boarded.rules.prices import Price
from companion.games.bagged_boarded.rules.wording import ROW_NAMES, publisher_name


class InPlay:
    """The `cards` that a game takes, and the heroes that it offers, each button made once."""

    def __init__(self, edition: Edition, heroes: tuple[Hero, ...], taken: Iterable[Hero]) -> None:
        catalogue, offered = edition.catalogue, set(heroes)
        learning = isinstance(edition, LearningEdition)
        self.heroes = heroes
        self.taken = frozenset(taken)
        self.cards = {
            id_: card
            for id_, card in catalogue.cards.items()
            if not self.taken.isdisjoint(card.known_heroes)
        }
        self.choices: dict[CardId, Choice] = {}
        for publisher in catalogue.publishers:
            name = publisher_name(edition, publisher) if learning else publisher
            for card in sorted(catalogue.cards_of([publisher]), key=lambda each: each.crossover):
                if offered.isdisjoint(card.known_heroes):
                    continue
                group = (
                    say("%(publisher)s crossovers", publisher=name)
                    if card.known_heroes[1:]
                    else card.heroes[0]
                )
                self.choices[card.id] = Choice(card.id, card.title, group)
        self.issues = {
            hero: tuple(Choice(card.id, card.title) for card in catalogue.issues_of[hero])
            for hero in self.heroes
        }


def in_play(state: State) -> InPlay:
    setup = state.setup
    if setup.learning and not state.referee:
        needed = state.for_count.publishers
        return _following_the_cards(setup.edition, state.named_publishers, state.seen, needed)
    return _as_picked(setup.edition, setup.publishers, state.seen)


@lru_cache(maxsize=32)
def _as_picked(edition: Edition, publishers: tuple[str, ...], seen: tuple[Hero, ...]) -> InPlay:
    catalogue = edition.catalogue
    taken = [h for h in catalogue.heroes if h in seen or catalogue.publisher_of[h] in publishers]
    made_up = edition.made_up if isinstance(edition, LearningEdition) else ()
    return InPlay(edition, tuple(h for h in taken if h in seen or h not in made_up), taken)


@lru_cache(maxsize=32)
def _following_the_cards(
    edition: Edition, named: tuple[str, ...], seen: tuple[Hero, ...], needed: int
) -> InPlay:
    """Once all the publishers have turned up, the others' heroes aren't offered any more."""
    every, homes = edition.catalogue.heroes, edition.grouping.publishers
    sure = set(_surely_in_play(edition, named, seen))
    likely = {h for h in every if len(sure) < needed or not sure.isdisjoint(homes(h))}
    likely -= edition.made_up
    return InPlay(edition, tuple(h for h in every if h in seen or h in likely), every)


def _surely_in_play(edition: Edition, named: Iterable[str], seen: Iterable[Hero]) -> list[str]:
    homes = map(edition.grouping.publishers, seen)
    return list(dict.fromkeys((*named, *(home for home, *others in homes if not others))))


def publishers_in_words(state: State) -> Words:
    """With no guess, and no name that we made up."""
    if not state.setup.learning:
        return listed(state.setup.publishers)
    seen = () if state.referee else state.seen
    sure = _surely_in_play(state.edition, state.named_publishers, seen)
    names = [each for each in sure if each not in state.edition.made_up]
    if (more := state.for_count.publishers - len(names)) <= 0:
        return listed(names)
    if not names:
        return say_count("any %(count)s publisher", "any %(count)s publishers", more)
    return listed(
        [*names, say_count("%(count)s more publisher", "%(count)s more publishers", more)]
    )


def title(state: State, card: CardId) -> str:
    return state.edition.catalogue.cards[card].title


def choices(state: State, cards: Iterable[CardId]) -> tuple[Choice, ...]:
    return tuple(Choice(card, title(state, card)) for card in cards)


def unseen(state: State) -> tuple[Choice, ...]:
    """Every card that might be face down somewhere. It tells nothing about any hand."""
    return _all_but(in_play(state), state.face_up)


@lru_cache(maxsize=16)
def _all_but(cards: InPlay, face_up: frozenset[CardId]) -> tuple[Choice, ...]:
    return tuple([choice for card, choice in cards.choices.items() if card not in face_up])


def comic_pick(comics: tuple[Choice, ...]) -> Pick:
    return Pick("card", say("Which comic?"), comics)


def hero_choice(edition: Edition, hero: Hero, price: Price) -> Choice:
    home = edition.catalogue.publisher_of[hero]
    if isinstance(edition, LearningEdition):
        sure = edition.grouping.publishers(hero) == (home,) and home not in edition.made_up
        home = home if sure else ""
    return Choice(hero, hero, home, price.explained)


def hero_pick(heroes: tuple[Choice, ...]) -> Pick:
    return Pick("hero", say("Which hero? For a crossover, the more valuable one."), heroes)


def check_hero(state: State, hero: Hero) -> None:
    heroes = in_play(state).heroes
    if hero in in_play(state).taken:
        return
    if publisher := state.edition.catalogue.publisher_of.get(hero):
        raise Refusal.say(
            "%(hero)s belongs to %(publisher)s, which isn't in this game. If the card is on the "
            "table, bring it in with “Not here”.",
            hero=hero,
            publisher=publisher,
        )
    raise Refusal.say(
        "There is no hero called %(typed)s. %(hint)s",
        typed=quoted(hero),
        hint=suggestion(hero, heroes),
    )


def check_cards(state: State, cards: Sequence[CardId]) -> None:
    known, catalogue = in_play(state).cards, state.edition.catalogue
    for position, card in enumerate(cards):
        if card not in known:
            if card in catalogue.cards:
                check_hero(state, catalogue.cards[card].heroes[0])
            meant = catalogue.find_card(card[:100])
            name = meant.id if meant else nearest_name(card, known)
            hint = (
                say("Did you mean “%(name)s”?", name=name)
                if name
                else say("Name a hero and an issue from 1 to 8.")
            )
            raise Refusal.say(
                "There is no comic called %(typed)s. %(hint)s", typed=quoted(card), hint=hint
            )
        if card in cards[:position]:
            raise Refusal.say("There is only one %(comic)s.", comic=title(state, card))


def check_face_down(state: State, cards: Sequence[CardId]) -> None:
    check_cards(state, cards)
    for card in cards:
        if card in state.face_up:
            raise Refusal(whereabouts(state, card))


def slot_of(state: State, card: CardId) -> tuple[Side, int] | None:
    return next(((s, state.row(s).index(card)) for s in SIDES if card in state.row(s)), None)


def whereabouts(state: State, card: CardId) -> Words:
    comic = title(state, card)
    if found := slot_of(state, card):
        return say("%(comic)s is in %(row)s.", comic=comic, row=ROW_NAMES[found[0]])
    if (place := state.owned.get(card)) is None:
        return say("%(comic)s is face down.", comic=comic)
    name = state.names[place.seat]
    return {
        ("loose", False): say(
            "%(comic)s is one of %(name)s's loose comics.", comic=comic, name=name
        ),
        ("loose", True): say(
            "%(comic)s is one of %(name)s's signed loose comics.", comic=comic, name=name
        ),
        ("bagged", False): say(
            "%(comic)s is one of %(name)s's bagged comics.", comic=comic, name=name
        ),
        ("bagged", True): say(
            "%(comic)s is one of %(name)s's signed bagged comics.", comic=comic, name=name
        ),
    }.get(
        (place.zone, place.signed),
        say("%(comic)s is in %(name)s's set of %(hero)s.", comic=comic, name=name, hero=place.hero),
    )


class _Values(NamedTuple):
    of_hero: Callable[[Hero], HeroValue]
    of_card: Callable[[CardId], HeroValue]


@lru_cache(maxsize=64)
def _values(edition: Edition, displays: tuple[tuple[DisplayedSet, ...], ...]) -> _Values:
    """Values change only with the displays, so they are worked out once for each."""
    shown = hero_values.on_display(edition, (each for own in displays for each in own))
    return _Values(
        cache(lambda hero: hero_values.value_at(edition, Moment(hero, 1, shown))),
        cache(partial(hero_values.card_at, edition, shown)),
    )


@lru_cache(maxsize=16)
def _values_before(
    edition: Edition, displays: tuple[tuple[DisplayedSet, ...], ...], moves: tuple[Move, ...]
) -> _Values:
    lying = {comic.card: each.hero for sets in displays for each in sets for comic in each.comics}
    lying |= {move.card: move.was_in for move in reversed(moves)}
    singly = tuple(DisplayedSet(hero, (Comic(card),)) for card, hero in lying.items() if hero)
    then, now = _values(edition, (singly,)), _values(edition, displays)

    def told(earlier: HeroValue, present: HeroValue) -> HeroValue:
        return earlier if earlier.cents == present.cents else EarlierValue(*astuple(earlier))

    return _Values(
        lambda hero: told(then.of_hero(hero), now.of_hero(hero)),
        lambda card: told(then.of_card(card), now.of_card(card)),
    )


def _values_at(state: State, at: Action | None) -> _Values:
    """Without what today's actions after `at` have done. None is now."""
    displays = tuple(player.sets for player in state.players)
    if at and state.today.moves:
        later = ACTIONS[ACTIONS.index(at) + 1 :]
        moves = tuple(move for move in state.today.moves if move.at in later)
        return _values_before(state.edition, displays, moves)
    return _values(state.edition, displays)


def hero_value(state: State, hero: Hero, at: Action | None = None) -> HeroValue:
    return _values_at(state, at).of_hero(hero)


def all_values(state: State, at: Action | None = None) -> tuple[HeroValue, ...]:
    return tuple(map(_values_at(state, at).of_hero, in_play(state).heroes))


def card_value(state: State, card: CardId, at: Action | None = None) -> HeroValue:
    return _values_at(state, at).of_card(card)
