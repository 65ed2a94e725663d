"""What the host is asked before a game, and the state that it starts in."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

from msgspec import structs

from companion.engine.errors import Refusal
from companion.engine.game import Seating
from companion.engine.names import quoted, suggestion
from companion.engine.options import Choice, Pick, PickSeveral
from companion.engine.seats import Level, tidy_names
from companion.engine.words import joined, say
from companion.games.bagged_boarded.edition.facts import Edition, LearningEdition
from companion.games.bagged_boarded.edition.parts import CARDS_A_PUBLISHER, PLAYERS
from companion.games.bagged_boarded.model.holdings import DealtCard
from companion.games.bagged_boarded.model.state import (
    Basis,
    Hand,
    Piles,
    Player,
    Referee,
    Setup,
    State,
)
from companion.games.bagged_boarded.rules.prices import resting_on
from companion.games.bagged_boarded.rules.wording import publisher_name

SETTLED_BY_HAND = "Another card"
"""An endgame card that the edition doesn't know."""

FIRST_GAME_CARDS = 2

_ENDGAME_QUESTIONS = {
    "endgame_1": say("First endgame card"),
    "endgame_2": say("Second endgame card"),
    "endgame_3": say("Third endgame card"),
}


def questions(edition: Edition) -> tuple[Pick | PickSeveral, ...]:
    publishers = tuple(
        Choice(
            each.name,
            publisher_name(edition, each.name),
            note=", ".join(hero for hero in each.heroes if hero not in edition.made_up),
        )
        for each in edition.publishers
    )
    endgame = (Choice("", say("None")), *(choice for choice, _ in _endgame_cards(edition).values()))
    crossovers = (Choice("one", say("The hero of its set")), Choice("both", say("Both its heroes")))
    if edition.switches.crossovers_count_for_both:
        crossovers = (crossovers[1], crossovers[0])
    order = (Choice("named", say("As named")), Choice("random", say("At random")))
    prompt = say("Publishers in play (the others follow from the cards; a referee picks them)")
    first = (
        Choice("no", say("No")),
        Choice("yes", say("First game"), note=say("only the rulebook's two endgame cards")),
    )
    return (
        Pick("first_game", say("New to the game?"), first),
        PickSeveral("publishers", prompt, publishers, 0, len(publishers)),
        *(Pick(field, prompt, endgame) for field, prompt in _ENDGAME_QUESTIONS.items()),
        Pick("order", say("Turn order"), order),
        Pick("crossovers", say("A displayed crossover raises the value of"), crossovers),
    )


def prepare(
    seating: Seating,
    edition: Edition,
    answers: Mapping[str, Any],
    rng: Random,
    *,
    learning: bool = True,
) -> Setup:
    count = len(seating.players)
    if count not in PLAYERS:
        raise Refusal.say(
            "%(game)s is for %(least)s to %(most)s players.",
            game="Bagged & Boarded",
            least=PLAYERS[0],
            most=PLAYERS[-1],
        )
    asked = {question.field: question for question in questions(edition)}
    picked = {
        field: _picked(question, answers.get(field))
        for field, question in asked.items()
        if isinstance(question, Pick)
    }
    cards = _endgame_cards(edition)
    dealt = [cards[picked[field]][1] for field in _ENDGAME_QUESTIONS if picked[field]]
    first_game = picked["first_game"] == "yes"
    if first_game and len(dealt) > FIRST_GAME_CARDS:
        raise Refusal.say("A first game has two endgame cards, and you chose three.")
    named = _publishers(edition, count, answers.get("publishers") or (), dealt)
    publishers = _filled_up(edition, count, named, rng, edition.made_up if learning else ())
    tokens = [each for each in publishers if not (learning and each in edition.made_up)]
    order = rng.sample(range(count), count) if picked["order"] == "random" else range(count)
    endgame = _with_publishers(edition, dealt, tokens or publishers, rng)
    if learning and seating.level is not Level.REFEREE:
        publishers = tuple(each for each in publishers if each in named)
    switches = structs.replace(
        edition.switches, crossovers_count_for_both=picked["crossovers"] == "both"
    )
    if switches != edition.switches:
        edition = structs.replace(edition, switches=switches)
    return Setup(
        seating=structs.replace(seating, players=tidy_names(seating.players)),
        edition=edition,
        publishers=publishers,
        order=tuple(order),
        endgame=endgame,
        learning=learning,
        first_game=first_game,
    )


def begin(setup: Setup) -> State:
    if setup.learning:
        setup = structs.replace(setup, edition=LearningEdition.of(setup.edition))
    edition, seating = setup.edition, setup.seating
    seats = range(len(seating.players))
    for_count = edition.for_players(len(seats))
    cash = tuple(edition.allowance + for_count.extra_money[setup.order.index(s)] for s in seats)
    refereed = seating.level is Level.REFEREE
    rows = (None,) * edition.reserve.loose_slots, (None,) * edition.reserve.bagged_slots
    piles = Piles(
        bin=for_count.bargain_bin, swag=edition.swag_cards, preview=edition.sneak_preview_cards
    )
    supply = len(setup.publishers) * CARDS_A_PUBLISHER - sum(structs.astuple(piles))
    referee = Referee(
        order=setup.order,
        piles=structs.replace(piles, supply=supply),
        hands=(Hand(),) * len(seats),
        cubes=(0,) * len(seats),
    )
    return State(
        setup=setup,
        players=(Player(),) * len(seats),
        slabs=for_count.slabs,
        rows=rows if seating.camera or refereed else None,
        watched=seating.camera,
        cash=cash if seating.level.includes(Level.SCOREKEEPER) else None,
        referee=referee if refereed else None,
        endgame_open=not setup.endgame,
        guessed=tuple(
            (seat, *part)
            for turn, seat in enumerate(setup.order if seating.level is not Level.ASSISTANT else ())
            for part in resting_on(edition, Basis(turn=(len(seats), turn)))
        ),
    )


def _endgame_cards(edition: Edition) -> dict[str, tuple[Choice, DealtCard]]:
    cards = {}
    for card in edition.endgame_cards:
        drawn = (
            say("%(name)s, publisher at random", name=card.name) if card.of_publisher else card.name
        )
        cards[card.name] = Choice(card.name, drawn), DealtCard(card.name)
        for publisher in edition.catalogue.publishers if card.of_publisher else ():
            label = f"{card.name}: {publisher}"
            shown = joined([card.name, publisher_name(edition, publisher)], ": ")
            cards[label] = Choice(label, shown), DealtCard(card.name, publisher)
    by_hand = Choice(SETTLED_BY_HAND, say("Another card, settled by hand"))
    return cards | {SETTLED_BY_HAND: (by_hand, DealtCard(SETTLED_BY_HAND))}


def _picked(question: Pick, answer: object) -> str:
    values: list[str] = [choice.value for choice in question.choices]
    if not answer:
        return values[0]
    if answer not in values:
        hint = suggestion(str(answer), filter(None, values))
        raise Refusal.say(
            "%(prompt)s: there is no %(typed)s. %(hint)s",
            prompt=question.prompt,
            typed=quoted(str(answer)),
            hint=hint,
        )
    return str(answer)


def _publishers(
    edition: Edition, players: int, named: Sequence[str], dealt: Sequence[DealtCard]
) -> set[str]:
    known, needed = edition.catalogue.publishers, edition.for_players(players).publishers
    for name in named:
        if name not in known:
            raise Refusal.say(
                "There is no publisher called %(typed)s. %(hint)s",
                typed=quoted(name),
                hint=suggestion(name, known),
            )
    chosen = set(named)
    if len(chosen) > needed:
        raise Refusal.say(
            "%(players)s players use %(needed)s publishers, and you chose %(count)s.",
            players=players,
            needed=needed,
            count=len(chosen),
        )
    for card in dealt:
        if card.publisher:
            chosen.add(card.publisher)
        if len(chosen) > needed:
            raise Refusal.say(
                "%(card)s needs a publisher in play, and %(publisher)s isn't.",
                card=card.card,
                publisher=card.publisher,
            )
    return chosen


def _filled_up(
    edition: Edition, players: int, named: set[str], rng: Random, last: Collection[str]
) -> tuple[str, ...]:
    known, chosen = edition.catalogue.publishers, set(named)
    needed = edition.for_players(players).publishers
    for reluctantly in (False, True):
        rest = [name for name in known if name not in chosen and (name in last) == reluctantly]
        chosen.update(rng.sample(rest, min(len(rest), needed - len(chosen))))
    return tuple(name for name in known if name in chosen)


def _with_publishers(
    edition: Edition, dealt: Sequence[DealtCard], publishers: Sequence[str], rng: Random
) -> tuple[DealtCard, ...]:
    needs_one = {card.name for card in edition.endgame_cards if card.of_publisher}
    cards: list[DealtCard] = []
    for card in dealt:
        if card.card in needs_one and card.publisher is None:
            free = [p for p in publishers if DealtCard(card.card, p) not in (*cards, *dealt)]
            card = DealtCard(card.card, rng.choice(free or publishers))
        if card in cards and card.card != SETTLED_BY_HAND:
            raise Refusal.say("%(card)s can't be dealt twice.", card=card.card)
        cards.append(card)
    return tuple(cards)
