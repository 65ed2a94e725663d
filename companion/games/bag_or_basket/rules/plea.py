"""A caught shopper's plea to the store manager."""

from collections.abc import Iterator

from companion.engine.errors import Refusal
from companion.engine.options import Option, Pick, Step
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bag_or_basket.model.commands import Plead
from companion.games.bag_or_basket.model.events import (
    Barred,
    Events,
    Pleaded,
    PleaThrown,
    Readmitted,
)
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules import checks
from companion.games.bag_or_basket.rules.challenge import camera_at
from companion.games.bag_or_basket.rules.progress import Stage, stage


def plead(state: State, command: Plead) -> Events:
    camera = camera_at(state, Stage.PLEAD, Stage.PLEA)
    if command.seat != camera.shopper:
        raise Refusal.say(
            "%(name)s isn't the caught shopper.", name=checks.name_of(state, command.seat)
        )
    checks.shopper_in_store(state, command.thrower)
    if command.thrower == command.seat:
        raise Refusal.say("Another player throws the plea.")
    if stage(state) is Stage.PLEA:
        command.breaks_rule(say("The plea's thrower has been picked."))
    return (Pleaded(command.thrower),)


def hear(state: State, face: int) -> Events:
    shopper = camera_at(state, Stage.PLEA).shopper
    assert shopper is not None
    return (PleaThrown(face),) if face % 2 else (PleaThrown(face), Barred(shopper))


def was_last_throw(state: State) -> bool:
    return bool(state.camera and state.camera.plea)


def hear_again(state: State, face: int) -> Events:
    """The plea's d6 showed another face."""
    assert state.camera
    assert state.camera.shopper is not None
    shopper, let_off = state.camera.shopper, face % 2 == 1
    if let_off == (shopper in state.in_store):
        return (PleaThrown(face),)
    return (PleaThrown(face), Readmitted(shopper) if let_off else Barred(shopper))


def options(state: State, seat: Seat) -> Iterator[Option]:
    if state.camera and seat == state.camera.shopper and stage(state) is Stage.PLEAD:
        others = checks.seat_choices(state, state.others(seat))
        yield Option(
            Plead(seat, seat),
            (Step("plead", say("Plead")),),
            (Pick("thrower", say("Who throws?"), others),),
        )
