"""What a claim costs in money, and whether it can pay off today."""

from companion.engine.money import format_money
from companion.engine.seats import Seat
from companion.engine.words import Words, say
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.state import State, Task
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.prices import fixed_price, reserve_price
from companion.games.bagged_boarded.rules.referee import tasks
from companion.games.bagged_boarded.rules.wording import row_yield

_NO_COUNT = {
    Action.SWAG: say("take all"),
    Action.SNEAK_PREVIEW: say("buy any"),
    Action.GRADE: say("grade 1 set"),
}
_NO_FIXED_PRICE = {
    Action.RESERVE_LOOSE: say("half value"),
    Action.RESERVE_BAGGED: say("full value"),
    Action.SWAG: say("free"),
}
_MAY_BE_IN_VAIN = frozenset((*_NO_COUNT, *_NO_FIXED_PRICE, Action.MAIL_ORDER, Action.EARLY_BEDTIME))


def price(edition: Edition, action: Action) -> Words:
    if action in (Action.MAIL_ORDER, Action.BARGAIN_BIN, Action.SNEAK_PREVIEW):
        return say("at %(price)s", price=fixed_price(edition, action).starred)
    if action is Action.GRADE:
        return say("fee %(price)s", price=fixed_price(edition, "grading").starred)
    return _NO_FIXED_PRICE.get(action, "")


def gives(edition: Edition, players: int, action: Action, row: int) -> Words:
    if action in tasks.ROW_OF:
        return ""
    rows = edition.rows(action, players)
    if action is Action.EARLY_BEDTIME:
        return say("go first") if row == len(rows) - 1 else say("move up")
    return _NO_COUNT.get(action) or row_yield(action, rows[row])


def in_vain(state: State, seat: Seat, action: Action, row: int, cubes_left: int) -> Words:
    """Why a claim is sure to give nothing today. It may still be made, to block another."""
    assert state.referee is not None
    if action not in _MAY_BE_IN_VAIN:
        return ""
    piles, side = state.referee.piles, tasks.ROW_OF.get(action)
    if action is Action.GRADE:
        return _nothing_to_grade(state, seat)
    if action is Action.EARLY_BEDTIME:
        return say("last day") if state.day == state.last_day else ""
    if (action is Action.SWAG and not piles.swag) or (
        action is Action.SNEAK_PREVIEW and not piles.preview
    ):
        return say("no cards")
    card = state.row(side)[row] if side else None
    if side and not card:
        return say("no card")
    # Only chores are paid before these two.
    if action is Action.MAIL_ORDER:
        cost = state.edition.prices.mail_order
    elif card and side == "loose" and state.watched:
        cost = reserve_price(cards.card_value(state, card), side).cents
    else:
        return ""
    assert state.cash is not None
    placed = (c for c in state.referee.placed if c.seat == seat and c.action is Action.CHORES)
    chores = cubes_left + sum(each.cubes for each in placed)
    return say("too dear") if state.cash[seat] + chores * state.edition.prices.chore < cost else ""


def _nothing_to_grade(state: State, seat: Seat) -> Words:
    if not state.slabs:
        return say("no slab left")
    if not (sets := state.players[seat].sets):
        return say("no set")
    return "" if any(each.slab is None for each in sets) else say("all graded")


def why_lapsed(state: State, task: Task) -> Words:
    """`state` is that of the moment when the claim lapsed."""
    assert state.cash is not None
    if task.action is Action.GRADE:
        return _nothing_to_grade(state, task.seat) or say(
            "%(name)s has %(cash)s of the %(fee)s fee",
            name=state.names[task.seat],
            cash=format_money(state.cash[task.seat]),
            fee=fixed_price(state.edition, "grading").starred,
        )
    return {
        Action.SELL: say("no comic can be sold"),
        Action.AUTOGRAPH: say("no unsigned comic is bagged"),
        Action.BAG_AND_BOARD: say("no comic is loose"),
        Action.DISPLAY: say("too few bagged comics to start a set or add to one"),
    }.get(task.action, say("the Supply has run out"))
