"""What the table should do now, in words: the headline, the checklist, and each allowance."""

from collections.abc import Iterable, Iterator

from companion.engine.commands import Command
from companion.engine.seats import Seat
from companion.engine.words import Words, joined, listed, say, say_count
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.state import SIDES, State, Task
from companion.games.bagged_boarded.rules import cards, days
from companion.games.bagged_boarded.rules.actions import bagging
from companion.games.bagged_boarded.rules.actions.buying import DRAWS_FROM
from companion.games.bagged_boarded.rules.ending import declaring
from companion.games.bagged_boarded.rules.play import Play
from companion.games.bagged_boarded.rules.prices import fixed_price, reserve_price, superpower_price
from companion.games.bagged_boarded.rules.referee import piles, tasks
from companion.games.bagged_boarded.rules.reserve import rows, upkeep
from companion.games.bagged_boarded.rules.views import setting_up
from companion.games.bagged_boarded.rules.wording import PILE_NAMES, ROW_NAMES

ENDINGS = {
    "last_day": say("The last day is over."),
    "supply": say("The Supply has run out."),
    "host": say("The host has ended the game."),
}

_STAGES = {
    "setup": say("Set up the table"),
    "draft": say("The draft"),
    "claiming": say("Place time cubes"),
    "cleanup": say("Clean-up"),
}

# What to do with the cardboard, for a table that hasn't read the rules.
_HOW: dict[Action | None, Words] = {
    Action.SELL: say(
        "A sold comic fills the rightmost gap in %(row)s. With no gap, "
        "discard the rightmost card, slide the rest right and put it on the left.",
        row=ROW_NAMES["loose"],
    ),
    Action.SNEAK_PREVIEW: say("What you buy is bagged."),
    Action.AUTOGRAPH: say("A signed comic stays bagged, and lies face up."),
    Action.GRADE: say("The top slab goes on one of your sets, and closes it for good."),
    Action.BAG_AND_BOARD: say("Move loose comics to your bagged pile, face down."),
    Action.DISPLAY: say("Lay out bagged comics. A set is three or more that all show one hero."),
}


_ACTION_OF: dict[type, Action] = {
    c.DoChores: Action.CHORES,
    c.Sell: Action.SELL,
    c.SellByHero: Action.SELL,
    c.Sign: Action.AUTOGRAPH,
    c.Grade: Action.GRADE,
    c.Display: Action.DISPLAY,
}


def headline(state: State) -> Words:
    if state.ending:
        return say("Final score") if declaring.is_over(state) else say("Show what you have")
    if state.referee is None:
        return say("The last day") if days.is_last_day(state) else say("Day %(day)s", day=state.day)
    if action := state.referee.action:
        return state.edition.space(action).name
    return _STAGES[state.referee.stage]


def to_do(state: State, seat: Seat) -> list[Words]:
    """What the game is waiting for from this player."""
    if state.ending:
        parts = [declaring.PART_NAMES[part] for part in declaring.due(state, seat)]
        return [say("Declare %(parts)s", parts=listed(parts))] if parts else []
    jobs: list[Words] = [
        say(
            "Keep %(hero)s's superpower, or sell it for %(price)s",
            hero=each.hero,
            price=superpower_price(state.edition, each.price),
        )
        for each in state.earned
        if each.seat == seat
    ]
    if running := state.players[seat].running:
        jobs.append(
            say("%(power)s: sign up to %(most)s", power=running.name, most=running.left)
            if running.effect == "sign"
            else say("%(power)s: sell at full value", power=running.name)
        )
    if over := bagging.over_limit(state, seat):
        limit = state.edition.bag_limit
        jobs.append(
            say(
                "Unbag %(over)s of your %(held)s: the limit is %(limit)s",
                over=over,
                held=limit + over,
                limit=limit,
            )
        )
    referee = state.referee
    if referee and referee.stage == "claiming" and referee.turn == seat:
        jobs.append(
            say_count(
                "Claim a row, boost, or both: %(count)s cube left",
                "Claim a row, boost, or both: %(count)s cubes left",
                referee.cubes[seat],
            )
        )
    jobs += (allowance(state, task) for task in tasks.ready(state) if task.seat == seat)
    return jobs


def allowance(state: State, task: Task) -> Words:
    assert state.referee is not None
    action, left = task.action, task.left
    if side := tasks.ROW_OF.get(action):
        card = state.watched and state.row(side)[task.row]
        if card:
            price = reserve_price(cards.card_value(state, card), side).starred
            if side == "loose":
                return say(
                    "Buy %(comic)s for %(price)s, half its value, or pass",
                    comic=cards.title(state, card),
                    price=price,
                )
            return say(
                "Buy %(comic)s for %(price)s, its value, or pass",
                comic=cards.title(state, card),
                price=price,
            )
        comic = say("the comic in slot %(slot)s", slot=task.row + 1)
        if side == "loose":
            return say("Buy %(comic)s at half value, or pass", comic=comic)
        return say("Buy %(comic)s at full value, or pass", comic=comic)
    if action in DRAWS_FROM:
        return say(
            "Draw %(drawn)s, buy up to %(most)s at %(price)s, the rest to the %(pile)s",
            pile=PILE_NAMES[piles.DISCARDS[DRAWS_FROM[action]]],
            drawn=task.to_draw or state.referee.hands[task.seat].drawn,
            most=left,
            price=fixed_price(state.edition, action).starred,
        )
    if action is Action.SNEAK_PREVIEW:
        return say(
            "See the %(count)s cards, buy any at %(price)s, put the rest back in any order",
            count=left,
            price=fixed_price(state.edition, action).starred,
        )
    return {
        Action.SWAG: say("Take the whole pile for nothing, bagged"),
        Action.SELL: say("Sell up to %(most)s: loose at half value, others at full", most=left),
        Action.AUTOGRAPH: say_count(
            "Sign up to %(count)s bagged comic", "Sign up to %(count)s bagged comics", left
        ),
        Action.GRADE: say("Grade one set, with no fee")
        if task.no_fee
        else say("Grade one set, for %(fee)s", fee=fixed_price(state.edition, "grading").starred),
        Action.BAG_AND_BOARD: say("Bag up to %(most)s", most=left),
        Action.DISPLAY: say("Display up to %(most)s", most=left),
    }[action]


def step_after(commands: Iterable[Command | None], day: int) -> str:
    """Below Referee level, the furthest step that today's entries, newest first, have reached."""
    reached = set()
    for command in commands:
        if isinstance(command, c.EndDay):
            break
        reached.add(_action_of(command))
    if done := [action for action in Action if action in reached]:
        return done[-1].value
    return "setup" if day == 1 else "cleanup"


def _action_of(command: Command | None) -> Action | None:
    match command:
        case c.BuyHidden():
            return Action(command.shop)
        case c.BuyByHero() | c.Sink():
            return tasks.RESERVES[command.row]
        case c.Buy() | c.CardLeft():
            return Action.RESERVE_LOOSE  # at least: the other row's sink soon follows
    return _ACTION_OF.get(type(command))


def spot(action: Action, row: int) -> Words:
    if action in tasks.ROW_OF:
        return say("slot %(number)s", number=row + 1)
    return say("row %(number)s", number=row + 1)


def checklist(state: State) -> list[Words]:
    """The dealer's jobs, in order."""
    referee = state.referee
    if state.ending:
        return []
    if referee is None:
        unfilled = [s for s in SIDES if state.refilling and rows.gaps(state, s)]
        return [say("Fill %(row)s from right to left.", row=ROW_NAMES[side]) for side in unfilled]
    if referee.stage == "setup":
        return list(setting_up.steps(state))
    if referee.stage == "draft":
        return setting_up.draft(state.edition)
    if referee.stage == "cleanup":
        return list(_cleaning_up(state))
    side = tasks.ROW_OF.get(referee.action)
    if side and upkeep.sink_is_due(state, side):
        return [_sinking(state, ROW_NAMES[side], later=bool(referee.tasks))]
    if pile := DRAWS_FROM.get(referee.action):
        shuffle = say(
            "If the %(pile)s runs out, shuffle its discard and draw on.", pile=PILE_NAMES[pile]
        )
        if pile != "bin":
            return [say("What you buy is bagged."), shuffle]
        then = say("With neither, draw the rest from the Supply.")
        return [say("What you buy is loose."), joined((shuffle, then))]
    return [_HOW[referee.action]] if referee.action in _HOW else []


def _sinking(state: State, row: Words, *, later: bool) -> Words:
    count = state.edition.reserve.sinking_slots
    slots = say_count(
        "the %(count)s rightmost slot of %(row)s",
        "the %(count)s rightmost slots of %(row)s",
        count,
        row=row,
    )
    if later:
        return say(
            "After the purchases, move any cards in %(slots)s to the Bargain Bin discard, "
            "and slide the rest right.",
            slots=slots,
        )
    return say(
        "Move any cards in %(slots)s to the Bargain Bin discard, and slide the rest right.",
        slots=slots,
    )


def _cleaning_up(state: State) -> Iterator[Words]:
    """Read off a rehearsal of the clean-up, so the list can't disagree with the count."""
    rehearsal = Play(state, c.EndDay())
    days.clean_up(rehearsal)
    yield say("Take back your time cubes.")
    deals: Words = ""
    for event in rehearsal.events:
        match event:
            case e.CardsMoved("supply_discard" | "bin_discard" as source, target) if target:
                deals = _then(
                    deals, say("shuffle the %(pile)s into a new pile", pile=PILE_NAMES[source])
                )
            case e.CardsMoved(source, target, count) if source:
                deal = say("deal %(count)s from the %(pile)s", count=count, pile=PILE_NAMES[source])
                if source == "preview":
                    deal = say("deal %(count)s from Sneak Preview", count=count)
                deals = _then(deals, deal)
                if target == "preview":
                    yield say("Under Sneak Preview, face down: %(deals)s.", deals=deals)
                elif target:
                    yield say("Onto Swag, face down: %(deals)s.", deals=deals)
                deals = "" if target else deals
            case e.RowChanged(row):
                yield say(
                    "%(row)s, from right to left: %(deals)s.", row=ROW_NAMES[row], deals=deals
                )
                deals = ""
    if rehearsal.referee.supply_ran_out:
        yield say("That empties the Supply and its discard, and ends the game.")


def _then(first: Words, second: Words) -> Words:
    return say("%(first)s, then %(second)s", first=first, second=second) if first else second
