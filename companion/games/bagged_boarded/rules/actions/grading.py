"""Grading: the top slab goes on a set, and closes it."""

from collections.abc import Iterator

from companion.engine.errors import Refusal
from companion.engine.options import Option, Step
from companion.engine.seats import Seat
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.commands import Grade
from companion.games.bagged_boarded.model.events import SetGraded
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.play import Play, can_afford
from companion.games.bagged_boarded.rules.prices import Price, starred
from companion.games.bagged_boarded.rules.referee import tasks

_GRADE = Step("grade", "Grade")


def grade(play: Play, command: Grade) -> None:
    state, seat, hero = play.state, command.seat, command.hero
    cards.check_hero(state, hero)
    displayed = state.players[seat].set_of(hero)
    if displayed is None:
        raise Refusal(f"{state.names[seat]} has no set of {hero} to grade.")
    if displayed.slab is not None:
        raise Refusal(f"{state.names[seat]}'s set of {hero} is graded already.")
    if not state.slabs:
        raise Refusal("No slab is left.")
    if task := tasks.required(play, seat, Action.GRADE):
        if command.no_fee != task.no_fee:
            boosted = "has" if task.no_fee else "hasn't"
            play.breaks_rule(f"{state.names[seat]} {boosted} boosted the fee away.")
        tasks.use_up(play, task, 1)
    if not command.no_fee:
        play.charge(seat, _fee(state))
    play.add(SetGraded(seat, hero, state.slabs[0]))


def _fee(state: State) -> Price:
    edition = state.edition
    return Price(edition.prices.grading, "the fee", edition.assumed("prices", "grading"))


def options(state: State, seat: Seat) -> Iterator[Option]:
    if not state.slabs or not tasks.allowance(state, seat, Action.GRADE):
        return
    task, fee = tasks.task_of(state, seat, Action.GRADE), _fee(state).cents
    ways = (task.no_fee,) if task else (False, True) if state.cash else (False,)
    slab = f"the {starred(state.slabs[0], declaring.slabs_assumed(state))} slab"
    for displayed in state.players[seat].sets:
        for no_fee in ways if displayed.slab is None else ():
            command = Grade(seat, displayed.hero, no_fee)
            if no_fee:
                step = Step(f"{displayed.hero}-free", f"{displayed.hero}, no fee")
                yield Option(command, (_GRADE, step), note=slab)
            elif can_afford(state, seat, fee):
                note = f"{slab}, for a fee of {_fee(state).starred}" if state.cash else slab
                yield Option(command, (_GRADE, displayed.hero), note=note)
