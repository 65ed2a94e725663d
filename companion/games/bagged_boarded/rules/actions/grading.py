"""Grading: the top slab goes on a set, and closes it."""

from collections.abc import Iterator

from companion.engine.errors import Refusal
from companion.engine.options import Option, Step
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.commands import Grade
from companion.games.bagged_boarded.model.events import SetGraded
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.play import Play, can_afford
from companion.games.bagged_boarded.rules.prices import Price, starred
from companion.games.bagged_boarded.rules.referee import tasks

_GRADE = Step("grade", say("Grade"))


def grade(play: Play, command: Grade) -> None:
    state, seat, hero = play.state, command.seat, command.hero
    cards.check_hero(state, hero)
    displayed = state.players[seat].set_of(hero)
    if displayed is None:
        raise Refusal.say(
            "%(name)s has no set of %(hero)s to grade.", name=state.names[seat], hero=hero
        )
    if displayed.slab is not None:
        raise Refusal.say(
            "%(name)s's set of %(hero)s is graded already.", name=state.names[seat], hero=hero
        )
    if not state.slabs:
        raise Refusal.say("No slab is left.")
    if task := tasks.required(play, seat, Action.GRADE):
        if command.no_fee != task.no_fee:
            name = state.names[seat]
            play.breaks_rule(
                say("%(name)s has boosted the fee away.", name=name)
                if task.no_fee
                else say("%(name)s hasn't boosted the fee away.", name=name)
            )
        tasks.use_up(play, task, 1)
    if not command.no_fee:
        play.charge(seat, _fee(state))
    play.add(SetGraded(seat, hero, state.slabs[0]))


def _fee(state: State) -> Price:
    edition = state.edition
    return Price(edition.prices.grading, say("the fee"), edition.assumed("prices", "grading"))


def options(state: State, seat: Seat) -> Iterator[Option]:
    if not state.slabs or not tasks.allowance(state, seat, Action.GRADE):
        return
    task, fee = tasks.task_of(state, seat, Action.GRADE), _fee(state)
    ways = (task.no_fee,) if task else (False, True) if state.cash else (False,)
    worth = starred(state.slabs[0], declaring.slabs_assumed(state))
    slab = say("the %(worth)s slab", worth=worth)
    for displayed in state.players[seat].sets:
        for no_fee in ways if displayed.slab is None else ():
            command = Grade(seat, displayed.hero, no_fee)
            if no_fee:
                step = Step(f"{displayed.hero}-free", say("%(hero)s, no fee", hero=displayed.hero))
                yield Option(command, (_GRADE, step), note=slab)
            elif can_afford(state, seat, fee.cents):
                note = (
                    say("the %(worth)s slab, for a fee of %(fee)s", worth=worth, fee=fee.starred)
                    if state.cash
                    else slab
                )
                yield Option(command, (_GRADE, displayed.hero), note=note)
