"""Before the first throw: the host's answers, and the state that they give."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import asdict, replace

from companion.engine.errors import Refusal
from companion.engine.game import Seating, Setup
from companion.engine.options import Choice, Pick, RefereesPick
from companion.engine.seats import Level, tidy_names
from companion.engine.words import say
from companion.games.bag_or_basket.edition.facts import PLAYERS, Edition, Switches
from companion.games.bag_or_basket.model.state import Book, Floor, State

# Each is a prompt, the answer that means false and the answer that means true.
QUESTIONS = {
    "real_discs": (
        say("Discs"),
        say("None: screens show each pick-up while its throw lasts"),
        say("Real discs: screens never show a pick-up"),
    ),
    "still_on_d12": (say("On the d12"), say("Everyone moves"), say("Nobody moves or picks up")),
    "lane_from_d6": (
        say("The lane of a special or camera"),
        say("The d12's own number"),
        say("The number on the d6 before it"),
    ),
    "one_turn_order": (say("Turn order of the dice"), say("One for each die"), say("One for both")),
    "show_every_colour": (
        say("A challenged shopper shows"),
        say("One disc of their choice"),
        say("Every disc's colour, and the detective picks one"),
    ),
    "jumper_waits": (
        say("A jumper may take again"),
        say("On the next throw, whoever throws it"),
        say("From their own next throw"),
    ),
    "last_needs_all": (
        say("The last shopper in the store"),
        say("Wins"),
        say("Still needs every good"),
    ),
    "finishers_share": (
        say("Several finish on one throw"),
        say("Most cash left wins"),
        say("The win is shared"),
    ),
}


class StoreSetup(Setup, frozen=True):
    edition: Edition
    real_discs: bool


def questions(edition: Edition) -> tuple[Pick, ...]:
    picks = []
    for field, default in _defaults(edition).items():
        prompt, *labels = QUESTIONS[field]
        choices = tuple(Choice(answer, labels[answer]) for answer in (default, not default))
        picks.append((RefereesPick if field == "real_discs" else Pick)(field, prompt, choices))
    return tuple(picks)


def prepare(
    seating: Seating, edition: Edition, answers: Mapping[str, Any], rng: Random
) -> StoreSetup:
    players = tidy_names(seating.players)
    if len(players) not in PLAYERS:
        raise Refusal.say(
            "Bag or Basket? is for %(least)s to %(most)s shoppers, not %(count)s. At Referee "
            "level, bots can fill seats.",
            least=PLAYERS[0],
            most=PLAYERS[-1],
            count=len(players),
        )
    if not set(seating.bots) <= set(range(len(players))):
        raise Refusal.say("A bot needs a seat at the table.")
    if seating.bots and seating.level is not Level.REFEREE:
        raise Refusal.say("Bots play only at Referee level, where the companion keeps the board.")

    chosen = _defaults(edition)
    for field, answer in answers.items():
        if field not in chosen or not isinstance(answer, bool):
            raise Refusal.say("That isn't an answer to any of this game's set-up questions.")
        chosen[field] = answer
    real_discs = chosen.pop("real_discs") or seating.level is not Level.REFEREE
    if real_discs and seating.bots:
        raise Refusal.say(
            "Bots can't handle or watch real discs. Play with no discs, or with no bots."
        )
    edition = replace(edition, switches=Switches(**chosen))
    if reason := edition.why_unwinnable:
        raise Refusal(reason)
    return StoreSetup(replace(seating, players=players), edition, real_discs)


def _defaults(edition: Edition) -> dict[str, bool]:
    return {"real_discs": False, **asdict(edition.switches)}


def begin(setup: StoreSetup) -> State:
    seating, count = setup.seating, len(setup.seating.players)
    books = (Book(setup.edition.prices.purse),) * count
    floor = Floor((None,) * count, setup.real_discs)
    return State(
        edition=setup.edition,
        players=seating.players,
        bots=seating.bots,
        in_store=tuple(range(count)),
        books=books if seating.level.includes(Level.SCOREKEEPER) else None,
        floor=floor if seating.level.includes(Level.REFEREE) else None,
    )
