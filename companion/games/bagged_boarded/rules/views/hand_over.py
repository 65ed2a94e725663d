"""What the players take over when the table steps down: coins, cubes, claims and counts."""

from collections.abc import Iterator

from msgspec import structs

from companion.engine.hand_over import HandOver
from companion.engine.money import format_money
from companion.engine.seats import Level, Seat
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.state import (
    COMMON_PILES,
    SIDES,
    Cubes,
    Question,
    Referee,
    State,
)
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.prices import superpower_price
from companion.games.bagged_boarded.rules.referee import resolving, tasks
from companion.games.bagged_boarded.rules.reserve import questions
from companion.games.bagged_boarded.rules.views import guide
from companion.games.bagged_boarded.rules.wording import PILE_NAMES, counted, listed

_ACTIONS = tuple(Action)


def hand_overs(state: State) -> Iterator[HandOver]:
    after = state
    while before := after.stepped_from:
        coins = after.level is Level.ASSISTANT
        yield HandOver(
            level=after.level,
            when=f"day {before.day}",
            fresh=before.day == state.day and not state.ending,
            table=tuple(_for_table(before, coins)),
            players=tuple(tuple(_for_player(before, seat, coins)) for seat in before.seats),
        )
        after = before


def _for_table(state: State, coins: bool) -> Iterator[str]:
    if (referee := state.referee) and not state.ending:
        yield f"Turn order: {listed(state.names[seat] for seat in referee.order)}."
        yield _where_play_stands(state, referee)
        if referee.action is None or referee.action in tasks.ROW_OF:
            yield from guide.checklist(state)
        if referee.supply_ran_out:
            yield "The Supply has run out: finish this action, then tap Empty Supply."
        if referee.stage != "setup":
            sizes = zip(COMMON_PILES, structs.astuple(referee.piles), strict=True)
            yield f"Cards in the piles: {', '.join(f'{PILE_NAMES[p]} {n}' for p, n in sizes)}."
    for question in state.questions if coins else ():
        if question.kind != "refill":
            yield _unpaid(state, question)


def _where_play_stands(state: State, referee: Referee) -> str:
    if referee.action:
        name = state.edition.space(referee.action).name
        return f"Go on at {name}. The actions before it are over, and chores are paid."
    return {
        "setup": "Finish setting up, then draft.",
        "draft": "Finish the draft.",
        "claiming": f"Go on placing cubes: it is {state.names[referee.turn]}'s turn. "
        "The cubes on Chores so far have been paid for already.",
        "cleanup": "The day's actions are over. Clean up, then tap End day.",
    }[referee.stage]


def _unpaid(state: State, question: Question) -> str:
    title = cards.title(state, question.card)
    if question.kind != "sold":
        who = "anybody" if question.claimant is None else state.names[question.claimant]
        price = questions.price(state, question, None).starred
        return f"If {who} bought {title}, they have yet to pay {price}."

    def prices(seat: Seat | None) -> str:
        each = (f"{questions.price(state, question, seat, s).starred} if {s}" for s in SIDES)
        return ", ".join(each)

    others = "".join(f"; {state.names[seat]} {prices(seat)}" for seat, _ in question.powers)
    return f"Whoever sold {title} has yet to take {prices(None)}{others}."


def _for_player(state: State, seat: Seat, coins: bool) -> Iterator[str]:
    if coins and state.cash:
        yield f"Take {format_money(state.cash[seat])} in coins."
        for earned in state.earned:
            if earned.seat == seat:
                price = superpower_price(state.edition, earned.price)
                yield f"Take {price} more, unless you keep {earned.hero}'s superpower."
    referee = state.referee
    if referee is None or state.ending:
        return
    if referee.stage in ("setup", "draft"):
        forfeit = state.for_count.forfeits[referee.order.index(seat)]
        yield f"Take {counted(state.edition.time_cubes - forfeit, 'cube')} for day {state.day}."
        return
    own = [each for each in referee.placed if each.seat == seat]
    if referee.stage == "claiming":
        yield f"Cubes left to place: {referee.cubes[seat]}."
        if own:
            yield f"Cubes on the board: {'; '.join(_cubes(state, own))}."
    yield from _claims_left(state, referee, seat, own)
    hand = referee.hands[seat]
    yield f"Face down: {hand.loose} loose, {hand.bagged} bagged."


def _cubes(state: State, own: list[Cubes]) -> Iterator[str]:
    for action in Action:
        name, here = state.edition.space(action).name, [c for c in own if c.action is action]
        for claim in here:
            if claim.row is not None:
                spot = "slot" if action in tasks.ROW_OF else "row"
                yield f"{claim.cubes} on {name}, {spot} {claim.row + 1}"
        if boosts := sum(each.cubes for each in here if each.row is None):
            yield f"{boosts} {'on' if action is Action.CHORES else 'boosting'} {name}"
    if travel := sum(each.travel for each in own):
        yield f"{travel} for travel"


def _claims_left(state: State, referee: Referee, seat: Seat, own: list[Cubes]) -> Iterator[str]:
    def line(action: Action, what: str) -> str:
        return f"{state.edition.space(action).name}: {what}."

    for task in referee.tasks:
        if task.seat == seat:
            yield line(task.action, guide.allowance(state, task))
    if referee.stage == "cleanup":
        return
    for action in _ACTIONS[_ACTIONS.index(referee.action or Action.CHORES) + 1 :]:
        for claim in own:
            if claim.action is not action or claim.row is None:
                continue
            if action is Action.EARLY_BEDTIME:
                yield line(action, "Go first tomorrow")
            else:
                yield line(action, guide.allowance(state, resolving.task_for(state, claim)))
