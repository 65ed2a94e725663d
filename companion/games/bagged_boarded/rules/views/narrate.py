"""The log's line for each entry: what was done, for how much and why, and what came of it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from companion.engine.commands import Command, SeatCommand, StepDown
from companion.engine.edition_fixes import FixEdition, fix_in_words
from companion.engine.game import Line
from companion.engine.money import format_money
from companion.engine.words import joined
from companion.games.bagged_boarded.edition.form import fixable
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.model import events as e
from companion.games.bagged_boarded.model.state import State
from companion.games.bagged_boarded.rules import cards
from companion.games.bagged_boarded.rules.actions.buying import SHOPS
from companion.games.bagged_boarded.rules.ending.declaring import PART_NAMES, slabs_assumed
from companion.games.bagged_boarded.rules.prices import starred, superpower_price
from companion.games.bagged_boarded.rules.referee import tasks
from companion.games.bagged_boarded.rules.reserve import questions, rows
from companion.games.bagged_boarded.rules.views.guide import ENDINGS
from companion.games.bagged_boarded.rules.wording import (
    PILE_NAMES,
    ROW_NAMES,
    boost_yield,
    counted,
    listed,
)


def narrate(state: State, command: Command, events: Sequence[e.AnyEvent]) -> Line:
    if isinstance(command, c.NoteComics | c.ForgetComics):
        name, comics = state.names[command.seat], _titles(state, command.cards)
        did = f"took {comics} off their list"
        if isinstance(command, c.NoteComics):
            did = f"listed {comics} as {command.zone}"
        return Line(f"{name} changed their private list.", f"{name} {did}.", (command.seat,))
    if isinstance(command, FixEdition):
        fixed = fix_in_words(state.edition, fixable(state), command.facts)
        return Line(joined((fixed, *_slabs_fixed(state, events), *_outcomes(state, events))))
    # What follows the start of a new action is the referee's doing, not the command's.
    own = next(
        (n for n, event in enumerate(events) if isinstance(event, e.StageBegan)), len(events)
    )
    paid = next((event for event in events[:own] if isinstance(event, e.Paid)), None)
    if isinstance(command, SeatCommand):
        amount = f" for {_amount(state, paid, events)}" if paid else ""
        first = f"{state.names[command.seat]} {_deed(state, command, events)}{amount}."
    else:
        first = _table_deed(state, command) or _correction(state, command)
        paid = paid if isinstance(command, c.AdjustCash) else None
    # The rest of a claim that this very command drew on is just left over: it doesn't "lapse".
    used = [e.TaskClosed(x.task, lapsed=True) for x in events[:own] if isinstance(x, e.TaskSet)]
    rest = [event for event in events if event is not paid and event not in used]
    return Line(" ".join(filter(None, (first, *_outcomes(state, rest)))))


def _slabs_fixed(state: State, events: Sequence[e.AnyEvent]) -> Iterator[str]:
    for event in events:
        if isinstance(event, e.SetGraded):
            slab = format_money(event.slab or 0)
            yield f"{state.names[event.seat]}'s set of {event.hero} has the {slab} slab."


def _amount(state: State, paid: e.Paid, events: Sequence[e.AnyEvent]) -> str:
    """Any other reason says by itself whether it is assumed."""
    if any(isinstance(one, e.SuperpowerSettled) and two is paid for one, two in pairwise(events)):
        return f"{superpower_price(state.edition, paid.cents)} ({paid.why})"
    return f"{format_money(abs(paid.cents))} ({paid.why})"


def _titles(state: State, comics: Sequence[str]) -> str:
    return listed(cards.title(state, card) for card in comics)


def _claimed_card(state: State, claim: c.Claim) -> str | None:
    side = tasks.ROW_OF.get(claim.action)
    return state.row(side)[claim.row] if side else None


def _deed(state: State, command: SeatCommand, events: Sequence[e.AnyEvent]) -> str:
    space = state.edition.space
    match command:
        case c.DoChores(_, cubes):
            verb = "put" if state.referee else "did chores with"
            return f"{verb} {counted(cubes, 'cube')}{' on Chores' if state.referee else ''}"
        case c.Claim(_, action, row):
            placed = next(event.placed for event in events if isinstance(event, e.CubesPlaced))
            travel = f" and {placed.travel} for travel" if placed.travel else ""
            spot = f"{'slot' if action in tasks.ROW_OF else 'row'} {row + 1}"
            if state.watched and (lying := _claimed_card(state, command)):
                spot += f" ({cards.title(state, lying)})"
            return f"claimed {space(action).name}, {spot}: {counted(placed.cubes, 'cube')}{travel}"
        case c.Boost(_, action, number):
            boost = space(action).boosts[number]
            gives = boost_yield(action, boost.count, boost.buys, boost.no_fee)
            return f"boosted {space(action).name}: {gives}"
        case c.EndTurn():
            return "ended their turn"
        case c.Pass(_, action) if action in tasks.ROW_OF or action in SHOPS:
            return f"bought nothing at {space(action).name}"
        case c.Pass(_, action):
            return f"is done at {space(action).name}"
        case c.BuyHidden(_, shop, count):
            return f"bought {counted(count, 'comic')} at {space(Action(shop)).name}"
        case c.Buy(_, card):
            return (
                f"bought {cards.title(state, card)} from {ROW_NAMES[rows.locate(state, card)[0]]}"
            )
        case c.BuyByHero(_, side, hero):
            return f"bought an issue of {hero} from {ROW_NAMES[side]}"
        case c.TakeSwag():
            return "took the Swag"
        case c.Sell(_, zone, card):
            return f"sold the {zone} {cards.title(state, card)}"
        case c.SellByHero(_, side, hero):
            return f"sold a {side} issue of {hero}"
        case c.Answer(_, number, side):
            title = cards.title(state, next(q.card for q in state.questions if q.number == number))
            return f"sold the {side} {title}" if side else f"bought {title}"
        case c.Sign(_, comics):
            return f"had {_titles(state, comics)} signed"
        case c.Grade(_, hero):
            return f"put the {starred(state.slabs[0], slabs_assumed(state))} slab on {hero}"
        case c.Bag(_, count):
            return f"bagged {counted(count, 'comic')}"
        case c.BagSigned(_, card):
            return f"bagged the signed {cards.title(state, card)}"
        case c.Unbag(_, count):
            return f"unbagged {counted(count, 'comic')}"
        case c.UnbagSigned(_, card):
            return f"unbagged {cards.title(state, card)}, which loses its autograph"
        case c.Display(_, hero, comics, signed):
            issues = sorted(
                state.edition.catalogue.cards[card].issue for card in (*comics, *signed)
            )
            return f"displayed {hero} {listed(map(str, issues))}"
        case c.SellSuperpower():
            return "sold a superpower"
        case c.KeepSuperpower(_, _, name):
            return f"kept {name}"
        case c.UseSuperpower(_, name):
            return f"used {name}"
        case c.FinishSuperpower():
            return "finished playing their superpower"
        case c.DeclareComics(_, side, comics):
            return f"declared as {side}: {_titles(state, comics)}"
        case c.DeclareMoney(_, part, cents):
            return f"declared {format_money(cents)} in {PART_NAMES[part]}"
    raise TypeError(command)


def _table_deed(state: State, command: Command) -> str:
    match command:
        case c.FinishSetup():
            return "The table is set."
        case c.FinishDraft():
            return "The draft is done."
        case c.EndDay():
            return f"Day {state.day} ended."
        case c.Refill(side, comics):
            return f"{ROW_NAMES[side]} was filled with {_titles(state, comics)}."
        case c.Sink(side):
            fallen = [card for card in state.row(side)[rows.first_sinking(state, side) :] if card]
            what = _titles(state, fallen) if state.watched else counted(len(fallen), "card")
            return f"{ROW_NAMES[side]} slid right, and {what} sank."
        case c.CardLeft(card):
            return f"{cards.title(state, card)} left {ROW_NAMES[rows.locate(state, card)[0]]}."
        case c.PutBack(card):
            return f"{cards.title(state, card)} was put back."
        case c.CardArrived(side, card):
            return f"{cards.title(state, card)} came into {ROW_NAMES[side]}."
        case c.Dismiss(number):
            question = next(each for each in state.questions if each.number == number)
            no = "Nobody" if question.kind in ("bought", "sold") else "No"
            return f"{questions.wording(state, question)} {no}."
    return ""


def _correction(state: State, command: Command) -> str:
    name = state.names[getattr(command, "seat", None) or 0]
    match command:
        case c.AdjustCash(_, how, cents):
            verb = {"give": "was given", "take": "paid", "set": "now has"}[how]
            return f"{name} {verb} {format_money(cents)}."
        case c.PlaceComic(_, zone, card, hero):
            where = (
                f"in {name}'s set of {hero}"
                if zone == "displayed"
                else f"{name}'s, {zone} and signed"
            )
            return f"{cards.title(state, card)} is now {where}."
        case c.HideComic(card):
            return f"{cards.title(state, card)} was turned face down."
        case c.SetAutograph(signed, card):
            return f"{cards.title(state, card)} {'is' if signed else 'is not'} signed."
        case c.SetSlab(_, hero, slab):
            has = "no slab" if slab is None else f"the {format_money(slab)} slab"
            return f"{name}'s set of {hero} has {has}."
        case c.SetSuperpower(_, held, power):
            return f"{name} {'now' if held else 'no longer'} has {power}."
        case c.SetUniqueHero(counts, hero):
            return f"{hero} {'now' if counts else 'no longer'} counts as a unique hero."
        case c.SetDay(day):
            return f"It is day {day}."
        case c.SetLastDay(None):
            return "The end isn't triggered."
        case c.SetSlot(side, slot, lying):
            has = f"holds {cards.title(state, lying)}" if lying else "is empty"
            return f"Slot {slot + 1} of {ROW_NAMES[side]} {has}."
        case c.SetRows():
            return "The rows are as the camera sees them."
        case c.StopWatching():
            return "The game goes on without the camera."
        case c.SetCount(pile, count, seat):
            whose = "" if seat is None else f" of {name}"
            return f"{PILE_NAMES[pile]}{whose}: {counted(count, 'card')}."
        case c.SetCubes(_, cubes):
            return f"{name} has {counted(cubes, 'cube')} to place."
        case c.DeclareAgain():
            return f"{name} declares again."
        case StepDown(level):
            return f"The game goes on at {level.title()} level."
    return ""


def _outcomes(state: State, events: Sequence[e.AnyEvent]) -> Iterator[str]:
    names = state.names
    order: Sequence[int] = ()
    for before, event in zip((None, *events), events, strict=False):
        match event:
            case e.Paid(seat) if isinstance(before, e.SuperpowerSettled):
                # With real coins it was paid long ago, and must not read as if it were due.
                price = _amount(state, event, events)
                yield f"{names[seat]}'s superpower counts as sold, for {price}."
            case e.Paid(seat, cents, why):
                verb = "pays" if cents < 0 else "gets"
                yield f"{names[seat]} {verb} {format_money(abs(cents))} ({why})."
            case e.SuperpowerEarned(earned):
                yield f"{earned.hero} is new on display: {names[earned.seat]} earns a superpower."
            case e.CalendarSet(_, last_day) if last_day not in (None, state.last_day):
                yield f"Day {last_day} is the last."
            case e.TaskClosed(task, True):
                yield f"{names[task.seat]}'s {state.edition.space(task.action).name} lapses."
            case e.CardsMoved("supply_discard" | "bin_discard" as pile, "supply" | "bin"):
                yield f"The {PILE_NAMES[pile]} is shuffled into a new pile."
            case e.OrderChanged(order):
                pass
            case e.GameEnded(ending):
                yield ENDINGS[ending]
    if order:
        yield f"The turn order is {listed(names[seat] for seat in order)}."
