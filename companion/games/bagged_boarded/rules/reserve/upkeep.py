"""The dealer's jobs at the reserve rows: sinking and refilling."""

from collections.abc import Iterator

from companion.engine.errors import Refusal
from companion.engine.options import Option, PickSeveral, Step
from companion.engine.words import Words, say, say_count
from companion.games.bagged_boarded.model.commands import Refill, Sink
from companion.games.bagged_boarded.model.events import RowChanged, TaskClosed
from companion.games.bagged_boarded.model.state import SIDES, Side, State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.play import Play, can_afford
from companion.games.bagged_boarded.rules.prices import reserve_price
from companion.games.bagged_boarded.rules.referee import piles, tasks
from companion.games.bagged_boarded.rules.reserve import questions, rows
from companion.games.bagged_boarded.rules.wording import ROW_NAMES


def sink(play: Play, command: Sink) -> None:
    state, side = play.state, command.row
    if state.referee is None:
        rows.need_camera(state)
    elif reason := _why_not_sink(state, side):
        play.breaks_rule(reason)
    slots, first = state.row(side), rows.first_sinking(state, side)
    claims = {}
    if state.referee and state.referee.action is tasks.RESERVES[side]:
        for task in state.referee.tasks:
            claims[task.row] = task.seat
            play.add(TaskClosed(task))
    for slot, card in enumerate(slots[first:], first):
        if card is None:
            continue
        piles.move(play, None, "bin_discard", 1)
        if state.referee is None:
            questions.ask(play, "sunk", side, card)
        elif slot in claims and state.watched:
            price = reserve_price(cards.card_value(state, card), side)
            if can_afford(state, claims[slot], price.cents):
                questions.ask(play, "sunk", side, card, claims[slot])
    play.add(RowChanged(side, rows.after_sink(slots, first), "sink"))


def sink_is_due(state: State, side: Side) -> bool:
    slots = state.row(side)
    return side not in state.sunk and slots != rows.after_sink(
        slots, rows.first_sinking(state, side)
    )


def _why_not_sink(state: State, side: Side) -> Words:
    assert state.referee is not None
    if state.referee.action is not tasks.RESERVES[side]:
        return say(
            "%(row)s sinks only after its purchases. %(now)s",
            row=ROW_NAMES[side],
            now=tasks.not_now(state),
        )
    if not sink_is_due(state, side):
        return say("%(row)s has nothing left to sink today.", row=ROW_NAMES[side])
    for task in state.referee.tasks:
        # A camera can't tell buying from a sinking slot from the sink, so those are asked after.
        if not state.watched or task.row < rows.first_sinking(state, side):
            return say("%(name)s has yet to buy or pass.", name=state.names[task.seat])
    return ""


def refill(play: Play, command: Refill) -> None:
    state, side, count = play.state, command.row, len(command.cards)
    rows.need_camera(state)
    cards.check_face_down(state, command.cards)
    if not count:
        raise Refusal.say("Name the cards that were dealt.")
    if count > (room := rows.refill_size(state, side)):
        raise Refusal(
            say_count(
                "%(row)s can take %(count)s card, not %(dealt)s.",
                "%(row)s can take %(count)s cards, not %(dealt)s.",
                room,
                row=ROW_NAMES[side],
                dealt=count,
            )
        )
    if not _may_refill(state):
        play.breaks_rule(
            say("The rows are refilled at clean-up. %(now)s", now=tasks.not_now(state))
        )
    rows.deal(play, side, command.cards)


def _may_refill(state: State) -> bool:
    return state.referee is None or state.referee.stage in ("setup", "cleanup")


def table_options(state: State) -> Iterator[Option]:
    menu = () if state.referee else (rows.MENU,)
    for side in SIDES:
        name = ROW_NAMES[side]
        if not _why_not_sink(state, side) if state.referee else any(state.row(side)):
            yield Option(Sink(side), (*menu, Step(f"sink-{side}", say("Sink %(row)s", row=name))))
        if state.watched and _may_refill(state) and (room := rows.refill_size(state, side)):
            prompt = say("Which cards, from right to left?")
            if unseen := cards.unseen(state):
                pick = PickSeveral("cards", prompt, unseen, 1, room)
                step = Step(f"refill-{side}", say("Refill %(row)s", row=name))
                yield Option(Refill(side), (rows.MENU, step), (pick,))
