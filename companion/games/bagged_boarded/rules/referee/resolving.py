"""The referee takes the table through the 13 actions, and stops wherever somebody has a choice."""

from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from companion.engine.errors import Refusal
from companion.engine.options import Option, Step
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bagged_boarded.edition.parts import ACTIONS, Action
from companion.games.bagged_boarded.model.commands import Pass
from companion.games.bagged_boarded.model.events import (
    OrderChanged,
    StageBegan,
    TaskClosed,
    TaskSet,
)
from companion.games.bagged_boarded.model.state import Cubes, State, Task
from companion.games.bagged_boarded.rules import days
from companion.games.bagged_boarded.rules.actions import (
    autographs,
    bagging,
    buying,
    displaying,
    grading,
    selling,
)
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.referee import claiming, piles, tasks
from companion.games.bagged_boarded.rules.reserve import questions, upkeep

USES: dict[Action, Callable[[State, Seat], Iterator[Option]]] = {
    Action.SELL: selling.options,
    Action.AUTOGRAPH: autographs.options,
    Action.GRADE: grading.options,
    Action.BAG_AND_BOARD: bagging.bag_options,
    Action.DISPLAY: displaying.options,
}
"""The ways to use each action that works on a player's own comics. With none, a claim lapses."""


def waits_for(state: State) -> Iterator[Seat]:
    """The players who have something to do now, in turn order."""
    referee = state.referee
    assert referee is not None
    due = tasks.busy_seats(state) + [task.seat for task in tasks.ready(state)]
    if referee.stage == "claiming":
        due.append(referee.turn)
    for seat in referee.order:
        if seat in due or bagging.over_limit(state, seat):
            yield seat


def advance(play: Play) -> None:
    """Do all that needs no decision."""
    while play.state.referee and not play.state.ending and _step(play):
        pass


def _step(play: Play) -> bool:
    state, referee = play.state, play.referee
    if referee.stage == "claiming":
        if referee.cubes[referee.turn]:
            return False
        if any(referee.cubes):
            claiming.pass_turn(play)
        else:
            _begin(play, Action.CHORES)
        return True
    if referee.action is None:
        return False
    if referee.tasks:
        if state.left and (gone := [task for task in referee.tasks if task.seat in state.left]):
            buying.leave_shop(play, gone[0])
            return True
        return _deal(play) or _lapse(play)
    if _held_up(state):
        return False
    if referee.supply_ran_out:
        days.end_game(play, "supply")
    elif referee.action is ACTIONS[-1]:
        days.go_to_bed(play)
    else:
        _begin(play, ACTIONS[ACTIONS.index(referee.action) + 1])
    return True


def _held_up(state: State) -> bool:
    assert state.referee is not None
    side = tasks.ROW_OF.get(state.referee.action)
    return (
        bool(state.questions or tasks.busy_seats(state))
        or (side is not None and upkeep.sink_is_due(state, side))
        or any(bagging.over_limit(state, seat) for seat in state.seats)
    )


def _begin(play: Play, action: Action) -> None:
    play.add(StageBegan("resolving", action))
    if action is Action.CHORES:
        claiming.pay_placed_chores(play)
        return
    for claim in sorted(claiming.claims(play.referee, action), key=lambda each: each.row or 0):
        if action is Action.EARLY_BEDTIME:
            others = (seat for seat in play.referee.order if seat != claim.seat)
            play.add(OrderChanged((claim.seat, *others)))
        else:
            play.add(TaskSet(task_for(play.state, claim)))


def task_for(state: State, claim: Cubes) -> Task:
    """A claim's allowance: what its row gives, and all of that player's boosts there."""
    assert state.referee is not None
    assert claim.row is not None
    seat, action, edition = claim.seat, claim.action, state.edition
    row = claiming.board(edition, len(state.players))[action, claim.row].gives
    boosts = [
        edition.space(action).boosts[each.boost]
        for each in state.referee.placed
        if each.action is action and each.seat == seat and each.boost is not None
    ]
    count = row.count + sum(boost.count for boost in boosts)
    if action in buying.DRAWS_FROM:
        return Task(seat, action, claim.row, row.buys + sum(b.buys for b in boosts), count)
    if action is Action.SNEAK_PREVIEW:
        return Task(seat, action, claim.row, state.referee.piles.preview)
    return Task(seat, action, claim.row, count or 1, no_fee=any(b.no_fee for b in boosts))


def _deal(play: Play) -> bool:
    """Players draw side by side, unless a reshuffle needs the discards of those before."""
    referee = play.referee
    task = next((task for task in referee.tasks if task.to_draw), None)
    if task is None:
        return False
    pile = buying.DRAWS_FROM[task.action]
    if referee.supply_ran_out:
        play.add(TaskClosed(task, lapsed=True))
    elif task is referee.tasks[0] or task.to_draw <= piles.size(referee, pile):
        piles.draw(play, pile, task.to_draw, "drawn", task.seat)
        play.add(TaskSet(replace(task, to_draw=0)))
    else:
        return False
    return True


def _lapse(play: Play) -> bool:
    if play.referee.action not in USES:
        return False
    # Judged without the rows, so that a day goes the same with a camera and without.
    state = replace(play.state, rows=None)
    for task in tasks.ready(state):
        if not any(USES[task.action](state, task.seat)):
            play.add(TaskClosed(task, lapsed=True))
            return True
    return False


def decline(play: Play, command: Pass) -> None:
    seat, action = command.seat, command.action
    for task in play.referee.tasks:
        if (task.seat, task.action, task.row) == (seat, action, command.row):
            tasks.required(play, seat, action, command.row)
            if reason := questions.unanswered_sale(play.state, seat):
                play.breaks_rule(reason)
            buying.leave_shop(play, task)
            return
    raise Refusal(tasks.why_not(play.state, seat, action, command.row))


def options(state: State, seat: Seat) -> Iterator[Option]:
    for task in tasks.ready(state):
        if task.seat != seat:
            continue
        if task.action not in USES:
            yield from buying.task_options(state, task)
        if not questions.unanswered_sale(state, seat):
            yield _pass_option(seat, task.action, task.row)


@cache
def _pass_option(seat: Seat, action: Action, row: int) -> Option:
    if action in tasks.ROW_OF:
        step = Step(f"pass-{row + 1}", say("Pass on slot %(slot)s", slot=row + 1))
    else:
        step = Step("pass", say("Done") if action in USES else say("Pass"))
    return Option(Pass(seat, action, row), (step,))
