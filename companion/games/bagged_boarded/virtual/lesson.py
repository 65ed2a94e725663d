"""How to play's worked examples, played through the rules, and the first day to practise."""

from random import Random
from typing import NamedTuple

from companion.engine.game import Seating
from companion.engine.seats import Level
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.catalogue import Card
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.model.commands import Display
from companion.games.bagged_boarded.model.holdings import Comic, DisplayedSet, Holdings
from companion.games.bagged_boarded.model.state import SIDES, Setup, Slots, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.ending.scoring import PlayerScore, final_score
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.rules.hero_values import HeroValue
from companion.games.bagged_boarded.rules.prices import Price, reserve_price, sale_price
from companion.games.bagged_boarded.rules.reserve import rows
from companion.games.bagged_boarded.rules.views.board_view import ActionView, empty_board
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.virtual.lesson import LEARNER, Lesson
from companion.virtual.play import PLAYERS

SEATING = Seating(Level.REFEREE, PLAYERS[:3], camera=True)


class Examples(NamedTuple):
    issues: tuple[Card, ...]
    """All those of the hero whom the examples follow."""
    displays: tuple[tuple[str, tuple[Card, ...], HeroValue], ...]
    """Who lays out which of them, and the hero's value afterwards."""
    partner: HeroValue
    """The other hero of the last issue, which nobody displays."""
    crossover_price: Price
    sales: dict[str, Price]
    board: tuple[ActionView, ...]
    row: dict[str, Slots]
    score: PlayerScore


def examples(edition: Edition) -> Examples:
    catalogue, names = edition.catalogue, SEATING.players
    hero = edition.publishers[0].heroes[2]
    issues = catalogue.issues_of[hero]
    seating = Seating(Level.ASSISTANT, names)
    state = GAME.begin(Setup(seating, edition, tuple(catalogue.publishers), (0, 1, 2)))
    displays = []
    for seat, laid in enumerate((issues[:3], issues[3:7])):
        state = GAME.play(state, Display(seat, hero, tuple(card.id for card in laid)))
        displays.append((names[seat], laid, cards.hero_value(state, hero)))
    value, crossover = cards.hero_value(state, hero), issues[-1]
    return Examples(
        issues=issues,
        displays=tuple(displays),
        partner=cards.hero_value(state, next(each for each in crossover.heroes if each != hero)),
        crossover_price=reserve_price(cards.card_value(state, crossover.id), "bagged"),
        sales={side: sale_price(edition, value, side) for side in SIDES}
        | {"signed": sale_price(edition, value, "bagged", signed=True)},
        board=empty_board(edition, len(names)),
        row=_a_day_in_a_row(state),
        score=_score(state, crossover),
    )


def _a_day_in_a_row(state: State) -> dict[str, Slots]:
    size, sinking = state.edition.reserve.loose_slots, state.edition.reserve.sinking_slots
    solos = [card.id for card in state.edition.catalogue.cards.values() if not card.crossover][:40]
    deck = Random(0).sample(solos, 2 * size)
    bought: Slots = (deck[0], None, *deck[2:size])
    sunk = rows.after_sink(bought, size - sinking)
    refilled = rows.after_refill(sunk, 0, deck[size:])
    return {"morning": tuple(deck[:size]), "bought": bought, "sunk": sunk, "refilled": refilled}


def _score(state: State, bagged: Card) -> PlayerScore:
    """The first player's, with an autograph and a slab on their set."""
    [own], theirs = state.players[0].sets, state.players[1].sets
    first, *others = own.comics
    graded = DisplayedSet(
        own.hero, (Comic(first.card, True), *others), max(state.slabs, default=None)
    )
    players = (
        Holdings(state.names[0], state.edition.allowance, (graded,), (Comic(bagged.id),)),
        Holdings(state.names[1], sets=theirs),
    )
    slabs_assumed = state.edition.assumed("player_counts", 1, "slabs")
    return final_score(
        state.edition, (*players, Holdings(state.names[2])), slabs_assumed=slabs_assumed
    ).players[0]


def _topic(state: State) -> object:
    assert state.referee is not None
    return None if state.day > 1 or state.ending else (state.referee.stage, state.referee.action)


def _hidden(people: Collectors) -> dict[Words, tuple[str, ...]]:
    table = people.table
    return {
        say("Your loose comics"): table.hidden(LEARNER, "loose"),
        say("Your bagged comics"): table.hidden(LEARNER, "bagged"),
        say("You have drawn"): tuple(table.boards[LEARNER].drawn),
    }


LESSON = Lesson(examples=examples, seating=SEATING, seed=6, topic=_topic, hidden=_hidden)
