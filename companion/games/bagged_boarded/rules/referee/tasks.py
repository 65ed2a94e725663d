"""Who may use which action now, and how much. Below Referee level anybody may, at any time."""

from msgspec.structs import replace

from companion.engine.seats import Seat
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.events import TaskClosed, TaskSet
from companion.games.bagged_boarded.model.state import Side, State, Task
from companion.games.bagged_boarded.rules.play import Play

ONE_AT_A_TIME = (Action.SELL, Action.GRADE, Action.DISPLAY)
"""Here one player's move changes the next one's price, slab or superpower."""

RESERVES: dict[Side, Action] = {"loose": Action.RESERVE_LOOSE, "bagged": Action.RESERVE_BAGGED}
ROW_OF: dict[Action | None, Side] = {action: side for side, action in RESERVES.items()}

NO_LIMIT = 99

_STAGES = {
    "setup": say("The table is still being set up."),
    "draft": say("The draft isn't over yet."),
    "claiming": say("Cubes are still being placed."),
    "cleanup": say("The day's actions are over."),
}


def busy_seats(state: State) -> list[Seat]:
    """The players who must first deal with a superpower."""
    seats = [seat for seat, player in enumerate(state.players) if player.running]
    return seats + [each.seat for each in state.earned] if state.earned else seats


def busy(state: State, seat: Seat) -> bool:
    return seat in busy_seats(state)


def ready(state: State) -> tuple[Task, ...]:
    """The tasks that their players can get on with."""
    referee = state.referee
    if referee is None or not referee.tasks:
        return ()
    held = busy_seats(state)
    if referee.action in ONE_AT_A_TIME:
        return () if held else referee.tasks[:1]
    return tuple([task for task in referee.tasks if not task.to_draw and task.seat not in held])


def task_of(state: State, seat: Seat, action: Action, row: int | None = None) -> Task | None:
    if state.referee and state.referee.action is action:
        for task in ready(state):
            if task.seat == seat and row in (None, task.row):
                return task
    return None


def allowance(state: State, seat: Seat, action: Action) -> int:
    if state.referee is None:
        return NO_LIMIT
    task = task_of(state, seat, action)
    return task.left if task else 0


def required(play: Play, seat: Seat, action: Action, row: int | None = None) -> Task | None:
    """The player's task. There is none below Referee level, or if the host waives it."""
    task = task_of(play.state, seat, action, row)
    if task is None and play.state.referee:
        play.breaks_rule(why_not(play.state, seat, action, row))
    return task


def spend(play: Play, seat: Seat, action: Action, count: int = 1, row: int | None = None) -> None:
    if task := required(play, seat, action, row):
        use_up(play, task, count)


def use_up(play: Play, task: Task, count: int) -> None:
    if count > task.left:
        name, action = play.state.names[task.seat], play.state.edition.space(task.action).name
        play.breaks_rule(
            say(
                "%(name)s has %(left)s left at %(action)s, and that takes %(count)s.",
                name=name,
                left=task.left,
                action=action,
                count=count,
            )
        )
    play.add(
        TaskSet(replace(task, left=task.left - count)) if count < task.left else TaskClosed(task)
    )


def why_not(state: State, seat: Seat, action: Action, row: int | None = None) -> Words:
    referee, name = state.referee, state.names[seat]
    assert referee is not None
    if referee.action is not action:
        return not_now(state)
    if not any(task.seat == seat and row in (None, task.row) for task in referee.tasks):
        if action in ROW_OF:
            return say("%(name)s has no claim left on that slot.", name=name)
        return say(
            "%(name)s has no claim left at %(action)s.",
            name=name,
            action=state.edition.space(action).name,
        )
    for other in (seat, *state.seats):
        if busy(state, other):
            return say("%(name)s has a superpower to deal with first.", name=state.names[other])
    return say(
        "%(first)s goes before %(name)s.", first=state.names[referee.tasks[0].seat], name=name
    )


def not_now(state: State) -> Words:
    assert state.referee is not None
    if state.referee.action is None:
        return _STAGES[state.referee.stage]
    return say(
        "The table is at %(action)s now.", action=state.edition.space(state.referee.action).name
    )
