"""What the players take over when the table steps down: coins, cubes, claims and counts."""

from collections.abc import Iterator

from msgspec import structs

from companion.engine.hand_over import HandOver
from companion.engine.money import format_money
from companion.engine.seats import Level, Seat
from companion.engine.words import Words, joined, say, say_count
from companion.games.bagged_boarded.edition.parts import ACTIONS, Action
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
from companion.games.bagged_boarded.rules.views import guide, setting_up
from companion.games.bagged_boarded.rules.wording import PILE_NAMES


def hand_overs(state: State) -> Iterator[HandOver]:
    after = state
    while before := after.stepped_from:
        coins = after.level is Level.ASSISTANT
        yield HandOver(
            level=after.level,
            when=say("day %(day)s", day=before.day),
            fresh=before.day == state.day and not state.ending,
            table=tuple(_for_table(before, coins)),
            players=tuple(tuple(_for_player(before, seat, coins)) for seat in before.seats),
        )
        after = before


def _for_table(state: State, coins: bool) -> Iterator[Words]:
    if (referee := state.referee) and not state.ending:
        yield setting_up.turn_order(state, referee.order)
        yield _where_play_stands(state, referee)
        if referee.action is None or referee.action in tasks.ROW_OF:
            yield from guide.checklist(state)
        if referee.supply_ran_out:
            yield say("The Supply has run out: finish this action, then tap Empty Supply.")
        if referee.stage != "setup":
            sizes = zip(COMMON_PILES, structs.astuple(referee.piles), strict=True)
            piles = joined((joined((PILE_NAMES[pile], str(size))) for pile, size in sizes), ", ")
            yield say("Cards in the piles: %(piles)s.", piles=piles)
    for question in state.questions if coins else ():
        if question.kind != "refill":
            yield _unpaid(state, question)


def _where_play_stands(state: State, referee: Referee) -> Words:
    if referee.action:
        name = state.edition.space(referee.action).name
        return say(
            "Go on at %(action)s. The actions before it are over, and chores are paid.", action=name
        )
    return {
        "setup": say("Finish setting up, then draft."),
        "draft": say("Finish the draft."),
        "claiming": say(
            "Go on placing cubes: it is %(name)s's turn. "
            "The cubes on Chores so far have been paid for already.",
            name=state.names[referee.turn],
        ),
        "cleanup": say("The day's actions are over. Clean up, then tap End day."),
    }[referee.stage]


def _unpaid(state: State, question: Question) -> Words:
    title = cards.title(state, question.card)
    if question.kind != "sold":
        who = say("anybody") if question.claimant is None else state.names[question.claimant]
        price = questions.price(state, question, None).starred
        return say(
            "If %(name)s bought %(comic)s, they have yet to pay %(price)s.",
            name=who,
            comic=title,
            price=price,
        )

    def prices(seat: Seat | None) -> Words:
        loose, bagged = (questions.price(state, question, seat, s).starred for s in SIDES)
        return say("%(loose)s if loose, %(bagged)s if bagged", loose=loose, bagged=bagged)

    others = (joined((state.names[seat], prices(seat))) for seat, _ in question.powers)
    each = joined((prices(None), *others), "; ")
    return say("Whoever sold %(comic)s has yet to take %(prices)s.", comic=title, prices=each)


def _for_player(state: State, seat: Seat, coins: bool) -> Iterator[Words]:
    if coins and state.cash:
        yield say("Take %(cash)s in coins.", cash=format_money(state.cash[seat]))
        for earned in state.earned:
            if earned.seat == seat:
                price = superpower_price(state.edition, earned.price)
                yield say(
                    "Take %(price)s more, unless you keep %(hero)s's superpower.",
                    price=price,
                    hero=earned.hero,
                )
    referee = state.referee
    if referee is None or state.ending:
        return
    if referee.stage in ("setup", "draft"):
        forfeit = state.for_count.forfeits[referee.order.index(seat)]
        yield say_count(
            "Take %(count)s cube for day %(day)s.",
            "Take %(count)s cubes for day %(day)s.",
            state.edition.time_cubes - forfeit,
            day=state.day,
        )
        return
    own = [each for each in referee.placed if each.seat == seat]
    if referee.stage == "claiming":
        yield say("Cubes left to place: %(count)s.", count=referee.cubes[seat])
        if own:
            yield say("Cubes on the board: %(cubes)s.", cubes=joined(_cubes(state, own), "; "))
    yield from _claims_left(state, referee, seat, own)
    hand = referee.hands[seat]
    yield say(
        "Face down: %(loose)s loose, %(bagged)s bagged.", loose=hand.loose, bagged=hand.bagged
    )


def _cubes(state: State, own: list[Cubes]) -> Iterator[Words]:
    for action in Action:
        name, here = state.edition.space(action).name, [c for c in own if c.action is action]
        for claim in here:
            if claim.row is not None:
                spot = guide.spot(action, claim.row)
                yield say(
                    "%(count)s on %(action)s, %(spot)s", count=claim.cubes, action=name, spot=spot
                )
        if boosts := sum(each.cubes for each in here if each.row is None):
            if action is Action.CHORES:
                yield say("%(count)s on %(action)s", count=boosts, action=name)
            else:
                yield say("%(count)s boosting %(action)s", count=boosts, action=name)
    if travel := sum(each.travel for each in own):
        yield say("%(count)s for travel", count=travel)


def _claims_left(state: State, referee: Referee, seat: Seat, own: list[Cubes]) -> Iterator[Words]:
    def line(action: Action, what: Words) -> Words:
        return say("%(action)s: %(what)s.", action=state.edition.space(action).name, what=what)

    for task in referee.tasks:
        if task.seat == seat:
            yield line(task.action, guide.allowance(state, task))
    if referee.stage == "cleanup":
        return
    for action in ACTIONS[ACTIONS.index(referee.action or Action.CHORES) + 1 :]:
        for claim in own:
            if claim.action is not action or claim.row is None:
                continue
            if action is Action.EARLY_BEDTIME:
                yield line(action, say("Go first tomorrow"))
            else:
                yield line(action, guide.allowance(state, resolving.task_for(state, claim)))
