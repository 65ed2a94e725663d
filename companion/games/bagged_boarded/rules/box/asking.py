"""The one thing about the box that the game wants to know now, and the host's menu of mends."""

from collections.abc import Iterable, Iterator
from functools import partial

from companion.engine.options import Choice, Option, Pick, Step, Text
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.catalogue import (
    CROSSOVERS,
    LONGEST_NAME,
    CardId,
    Hero,
)
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model.state import SIDES, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.box import guessed_amounts, unknowns
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.wording import publisher_name

_ASKED = (Step("box", say("Answer")),)
_MENU = Step("catalogue", say("Heroes and publishers"))


def question(state: State) -> Option | None:
    """One at a time, since each answer may force the next."""
    if not state.setup.learning:
        return None
    known = state.edition.catalogue.cards
    for card in _wanting_a_partner(state):
        command = c.PairHeroes(known[card].heroes[0], known[card].issue)
        if (pick := partner_pick(state, card)).choices:
            return Option(command, _ASKED, (pick,))
    if not declaring.is_over(state):
        return None
    players = [declaring.holdings(state, seat) for seat in state.seats]
    for prize, dealt in zip(declaring.endgame_cards(state), state.setup.endgame, strict=True):
        if prize.kind == "by_hand" or not dealt.publisher:
            continue
        if hero := unknowns.hero_to_place(state.edition, prize, dealt.publisher, players):
            prompt = say("Which publisher is on the covers of %(hero)s?", hero=hero)
            homes = state.edition.grouping.publishers(hero)
            named = [p for p in homes if p not in state.edition.made_up or p == dealt.publisher]
            return Option(
                c.MoveHero(hero), _ASKED, (_publishers(state, "publisher", prompt, named),)
            )
    return None


def price_hangs_on_partner(state: State, card: CardId, at: Action | None = None) -> bool:
    facts = state.edition.catalogue.cards[card]
    return unknowns.partner_matters(state.edition, facts, partial(cards.hero_value, state, at=at))


def partner_pick(state: State, card: CardId) -> Pick:
    """Less those whose issue of that number lies elsewhere."""
    edition, facts = state.edition, state.edition.catalogue.cards[card]
    twins = {each for pair in state.open_twins if card in pair for each in pair}
    heroes = (
        hero
        for hero in edition.grouping.partners(facts.heroes[0], facts.issue)
        if hero in state.seen or hero not in edition.made_up
        if edition.catalogue.card(hero, facts.issue).id not in state.face_up - twins
    )
    return _heroes("partner", say("Who else is on the cover of %(comic)s?", comic=card), heroes)


def _wanting_a_partner(state: State) -> Iterator[CardId]:
    known = state.edition.catalogue.cards
    yield from (signed for signed, _ in state.open_twins)
    if state.edition.switches.crossovers_count_for_both:
        yield from (card for card, at in state.owned.items() if at.hero and not known[card].sure)
    yield from guessed_amounts.crossovers(state)
    priced = [each.card for each in state.questions if not each.lapses]
    if declaring.is_over(state):
        priced += (card for card, place in state.owned.items() if place.zone == "bagged")
    elif state.watched and not state.ending:
        priced += (card for side in SIDES for card in state.row(side) if card)
    yield from (card for card in priced if price_hangs_on_partner(state, card))


def corrections(state: State) -> Iterator[Option]:
    edition = state.edition
    heroes = [
        each
        for each in edition.catalogue.heroes
        if each not in edition.made_up or each in cards.in_play(state).heroes
    ]
    every = edition.catalogue.publishers
    hero = _heroes("hero", say("Which hero?"), heroes)
    publisher = _publishers(state, "publisher", say("Which publisher?"), every)
    name = Text("name", say("The name on the covers"), LONGEST_NAME)
    issue = Pick("issue", say("Which issue?"), tuple(Choice(n, str(n)) for n in CROSSOVERS))
    partner = _heroes("partner", say("Who else is on its cover?"), heroes)
    # These two are corrections only here: anyone may answer when they are asked.
    move, pair = c.MoveHero(anyway=True), c.PairHeroes(anyway=True)
    for command, step, blanks in (
        (c.RenameHero(), Step("hero", say("Rename a hero")), (hero, name)),
        (c.RenamePublisher(), Step("publisher", say("Rename a publisher")), (publisher, name)),
        (move, Step("move", say("Move a hero to another publisher")), (hero, publisher)),
        (pair, Step("pair", say("Say who shares a crossover")), (hero, issue, partner)),
    ):
        yield Option(command, (_MENU, step), blanks)
    named = state.named_publishers
    if named and (others := [each for each in every if each not in named]):
        out = _publishers(state, "publisher", say("Which one isn't on the table?"), named)
        by = _publishers(state, "by", say("Which one is there instead?"), others)
        yield Option(c.SwapPublisher(), (_MENU, Step("swap", say("Swap a publisher"))), (out, by))
    keep = say("Keep this game's mends for later games")
    step = Step("keep", say("Mend for this game only") if state.keeps_mends else keep)
    yield Option(c.KeepMends(not state.keeps_mends), (_MENU, step))


def _heroes(field: str, prompt: Words, heroes: Iterable[Hero]) -> Pick:
    shelved = sorted(heroes, key=lambda hero: hero.removeprefix("The ").casefold())
    return Pick(field, prompt, tuple(Choice(hero, hero) for hero in shelved))


def _publishers(state: State, field: str, prompt: Words, names: Iterable[str]) -> Pick:
    choices = (Choice(name, publisher_name(state.edition, name)) for name in names)
    return Pick(field, prompt, tuple(choices))
