"""Which die is due, from whom, and what its face means."""

from collections.abc import Sequence

from companion.engine.commands import Die, Throw
from companion.engine.errors import Refusal
from companion.engine.seats import Seat
from companion.engine.words import Words, joined, say
from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.model.events import DiePassed, Events, Thrown
from companion.games.bag_or_basket.model.rounds import Rounds
from companion.games.bag_or_basket.model.state import Round, State
from companion.games.bag_or_basket.rules import plea
from companion.games.bag_or_basket.rules.challenge import WAITING_FOR
from companion.games.bag_or_basket.rules.checks import names_of
from companion.games.bag_or_basket.rules.progress import Stage, finishers, stage, unplaced

DICE: tuple[Die, ...] = ("d6", "d12")


def next_die(state: State) -> Die:
    """The next of the cycle, such as d6, d6, d12."""
    rounds, d6s = state.rounds, state.edition.dice.d6s
    run = len(rounds) >= d6s and all(rounds[back].die == "d6" for back in range(-d6s, 0))
    return "d12" if run else "d6"


def special_left(edition: Edition, rounds: Sequence[Round] | Rounds[Round]) -> int:
    """How many throws the special has left, the last of these included."""
    if not (rounds and rounds[-1].special):
        return 0
    lasts = edition.dice.special
    for age in range(min(lasts, len(rounds))):
        if rounds[-1 - age].die == "d12" and not rounds[-1 - age].camera:
            return lasts - age
    return 1


def holder(state: State, die: Die) -> Seat:
    """Whose turn it is with this die. It passes over barred shoppers."""
    first = state.d6_with if die == "d6" else state.d12_with
    return next((seat for seat in state.in_store if seat >= first), state.in_store[0])


def due(state: State) -> tuple[Die, Seat] | None:
    if state.camera and stage(state) is Stage.PLEA:
        assert state.camera.plea_thrower is not None
        return "d6", state.camera.plea_thrower
    if state.ending or hold_up(state):
        return None
    die = next_die(state)
    return die, holder(state, die)


def lane_may_be_empty(state: State) -> bool:
    """With no pawns to go by, a throw before any challenge says that nobody was there."""
    return not state.floor and stage(state) is Stage.CHALLENGE and not finishers(state)


def hold_up(state: State) -> Words:
    """Why the next throw of the cycle must wait, if it must."""
    floor = state.floor
    if seats := unplaced(state):
        return say("Waiting for %(names)s to pick a starting square.", names=names_of(state, seats))
    if floor and floor.to_move:
        return say("Waiting for %(names)s to move.", names=names_of(state, floor.to_move))
    if stage(state) is not Stage.NONE and not lane_may_be_empty(state):
        return joined([say("The camera's challenge comes first."), WAITING_FOR[stage(state)]])
    if seats := finishers(state):
        return say(
            "That was the last throw: every good is on the list of %(names)s.",
            names=names_of(state, seats),
        )
    # A person looks up before throwing. A bot would snatch the throw from a slow hand.
    if floor and floor.browsing and holder(state, next_die(state)) in state.bots:
        return say(
            "Waiting for %(names)s to take a good, or not.", names=names_of(state, floor.browsing)
        )
    return ""


def throw(state: State, command: Throw) -> Events:
    if stage(state) is Stage.PLEA:
        if command.die == "d6":
            return plea.hear(state, command.face)
        command.breaks_rule(say("The plea is thrown with the d6."))
    if reason := hold_up(state):
        if unplaced(state):
            raise Refusal(reason)
        command.breaks_rule(reason)
    if command.die != next_die(state):
        command.breaks_rule(
            say(
                "The %(die)s is due: throws go %(cycle)s.",
                die=next_die(state),
                cycle=state.edition.dice.cycle,
            )
        )
    thrower = holder(state, command.die)
    thrown = Thrown(meaning(state, command, thrower, tuple(state.rounds)))
    return (thrown, *handed(state, command.die, (thrower + 1) % len(state.players)))


def handed(state: State, die: Die, to: Seat) -> Events:
    dice = DICE if state.edition.switches.one_turn_order else (die,)
    return tuple(DiePassed(passed, to) for passed in dice)


def meaning(state: State, face: Throw, thrower: Seat, before: Sequence[Round]) -> Round:
    """What a face means after those throws."""
    last = before[-1] if before else None
    special = last.special if last and special_left(state.edition, before) > 1 else None
    if face.die == "d6":
        return Round("d6", face.face, thrower, special=special)
    switches = state.edition.switches
    in_turn, red = last and last.die == "d6", state.edition.dice.calls_a_special(face)
    number = last.face if switches.lane_from_d6 and last and in_turn else face.face
    lane = state.edition.layout.lane_of(number)
    return Round(
        "d12",
        face.face,
        thrower,
        face.dot,
        special=lane if red else special if in_turn else None,
        camera=None if red else lane,
        moves=not switches.still_on_d12,
    )
