"""A caught shopper's plea to the store manager."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.options import Option, Pick, Step
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bag_or_basket.model.commands import Plead
from companion.games.bag_or_basket.model.events import (
    Barred,
    Events,
    Pardoned,
    Pleaded,
    PleaThrown,
    Punished,
    Readmitted,
)
from companion.games.bag_or_basket.model.state import Camera, Sentence, State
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
    camera = camera_at(state, Stage.PLEA)
    if state.edition.plea.lets_off(face):
        return (PleaThrown(face),)
    return (PleaThrown(face), _penalty(state, camera))


def _penalty(state: State, camera: Camera) -> Barred | Punished:
    plea, seat = state.edition.plea, camera.shopper
    assert seat is not None
    if plea.penalty == "out":
        return Barred(seat)
    sentence = Sentence(seat, state.throw, plea.penalty)
    if plea.penalty == "throws":
        return Punished(replace(sentence, throws=plea.throws))
    if not state.books:
        return Punished(sentence)
    book = state.books[seat]
    if plea.penalty == "fine":
        return Punished(replace(sentence, fine=min(plea.fine, book.cash)))
    # A challenge that was settled by hand may have had no disc shown.
    disc = book.by_stand[camera.disc] if camera.disc and camera.disc in book.handbag else None
    return Punished(replace(sentence, disc=disc))


def was_last_throw(state: State) -> bool:
    return bool(state.camera and state.camera.plea)


def hear_again(state: State, face: int) -> Events:
    """The plea's d6 showed another face."""
    camera, let_off = state.camera, state.edition.plea.lets_off(face)
    assert camera
    assert camera.shopper is not None
    if let_off == (camera.shopper in state.in_store and not camera.penalty):
        return (PleaThrown(face),)
    if not let_off:
        return (PleaThrown(face), _penalty(state, camera))
    return (PleaThrown(face), Pardoned() if camera.penalty else Readmitted(camera.shopper))


def options(state: State, seat: Seat) -> Iterator[Option]:
    if state.camera and seat == state.camera.shopper and stage(state) is Stage.PLEAD:
        others = checks.seat_choices(state, state.others(seat))
        yield Option(
            Plead(seat, seat),
            (Step("plead", say("Plead")),),
            (Pick("thrower", say("Who throws?"), others),),
        )
