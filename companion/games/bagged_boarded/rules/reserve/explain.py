"""From one still picture of the rows to the next: what can have happened in between?

A row's day has a fixed order: the refill, purchases, the sink, sales. So a change is explained by
trying each set of purchases with and without a sink, and keeping the stories that end as seen.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from companion.engine.commands import Command
from companion.engine.errors import Refusal
from companion.engine.game import Rows
from companion.engine.words import Words, listed, say
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.edition.parts import Action
from companion.games.bagged_boarded.model.commands import (
    Buy,
    CardArrived,
    CardLeft,
    EndDay,
    Pass,
    PutBack,
    Refill,
    Sell,
    Sink,
)
from companion.games.bagged_boarded.model.evolve import evolve
from companion.games.bagged_boarded.model.state import SIDES, Side, Slots, State, Task
from companion.games.bagged_boarded.rules import cards, days, late_entries
from companion.games.bagged_boarded.rules.actions.selling import selling_power
from companion.games.bagged_boarded.rules.decide import decide
from companion.games.bagged_boarded.rules.referee import tasks
from companion.games.bagged_boarded.rules.reserve import changes, questions, rows
from companion.games.bagged_boarded.rules.wording import ROW_NAMES


class _Story(Struct, frozen=True):
    bought: tuple[CardId, ...]
    sank: bool


class _Retelling:
    """Commands, each tried on the state that those before it leave."""

    def __init__(self, state: State, commands: Sequence[Command] = ()) -> None:
        self.state = state
        self.commands = list(commands)

    def add(self, command: Command) -> None:
        for event in decide(self.state, command):
            self.state = evolve(self.state, event)
        self.commands.append(command)

    def tasks(self, action: Action) -> tuple[Task, ...]:
        referee = self.state.referee
        return referee.tasks if referee and referee.action is action else ()


def explain(state: State, seen: Rows) -> tuple[Command, ...]:
    rows.check_layout(state, seen)
    if state.ending:
        return ()
    told = _Retelling(state)
    for card, (side, slot) in changes.lifted(state).items():
        if seen[SIDES.index(side)][slot] == card:
            told.add(PutBack(card))
    for side, slots in zip(SIDES, seen, strict=True):
        for card in _arrivals(told.state, side, slots):
            if found := cards.slot_of(state, card):
                raise Refusal.say(
                    "%(comic)s belongs in %(row)s.",
                    comic=cards.title(state, card),
                    row=ROW_NAMES[found[0]],
                )
        _tell_refill(told, side, slots)
    for side, slots in zip(SIDES, seen, strict=True):
        if told.state.row(side) != slots:
            stories = list(_stories(told.state, side, slots))
            if not stories:
                raise Refusal(_what_is_wrong(state, side, slots))
            told = _best_story(told, side, slots, stories)
    if _is_clean_up(state, told.state):
        told.add(EndDay(refilled=True))
    return tuple(told.commands)


def _is_clean_up(before: State, now: State) -> bool:
    """Reserve Bagged has sunk, Reserve Loose is full, and now the first card comes to the former.

    The last day has no refill. After an End day that was undone, the question stays open.
    """
    was_asked, is_asked = (any(q.kind == "refill" for q in s.questions) for s in (before, now))
    selling = any(selling_power(now, seat) for seat in now.seats)
    in_order = "bagged" in before.sunk and not rows.gaps(now, "loose")
    return is_asked and in_order and not (was_asked or selling or days.is_last_day(now))


def _arrivals(state: State, side: Side, slots: Slots) -> list[CardId]:
    """New cards, from right to left: the order in which they must have come."""
    return [card for card in reversed(slots) if card and card not in state.row(side)]


def _tell_refill(told: _Retelling, side: Side, slots: Slots) -> None:
    state = told.state
    if state.refilling:
        dealt = _arrivals(state, side, slots)[: rows.gaps(state, side)]
        if dealt and dealt[0] not in state.owned:
            told.add(Refill(side, tuple(card for card in dealt if card not in state.owned)))


def _best_story(before: _Retelling, side: Side, slots: Slots, stories: list[_Story]) -> _Retelling:
    """The plainest one that the rules allow. Where others differ, its commands ask."""
    state = before.state
    due = side not in state.sunk
    refusals = []
    for story in sorted(stories, key=lambda each: (each.sank != due, len(each.bought))):
        rivals = {card for other in stories if other.sank == story.sank for card in other.bought}
        told = _Retelling(state, before.commands)
        try:
            _tell(told, side, slots, story, rivals.difference(story.bought))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return told
    raise refusals[0]


def _stories(state: State, side: Side, slots: Slots) -> Iterator[_Story]:
    was, closed = state.row(side), rows.closed_slots(state, side)
    gone = [card for card in was if card and card not in slots]
    arrivals = _arrivals(state, side, slots)
    for count in range(len(gone) + 1):
        for bought in combinations(gone, count):
            for sank in (False, True):
                row = tuple(None if card in bought else card for card in was)
                if sank:
                    row = rows.after_sink(row, rows.first_sinking(state, side))
                if side == "bagged":
                    row = rows.after_refill(row, closed, arrivals)
                for card in arrivals if side == "loose" else ():
                    row = rows.after_sale(row, closed, card)
                if row == slots:
                    yield _Story(bought, sank)


def _tell(told: _Retelling, side: Side, slots: Slots, story: _Story, doubtful: set[CardId]) -> None:
    """`doubtful` are the cards that another story has as bought."""
    state, action = told.state, tasks.RESERVES[side]
    was, arrivals = state.row(side), _arrivals(state, side, slots)
    for card in story.bought:
        told.add(_purchase(told, side, card))
    if story.sank:
        for task in told.tasks(action):
            if task.row < rows.first_sinking(state, side):
                if was[task.row] in doubtful:
                    raise Refusal.say(
                        "Too much has changed to tell whether %(name)s bought from "
                        "slot %(slot)s. Enter that by hand.",
                        name=state.names[task.seat],
                        slot=task.row + 1,
                    )
                told.add(Pass(task.seat, action, task.row))
        told.add(Sink(side))
    for card in arrivals:
        pushed = None if rows.gaps(told.state, side) else told.state.row(side)[-1]
        _tell_arrival(told, side, card, doubt=pushed in doubtful and state.referee is None)


def _purchase(told: _Retelling, side: Side, card: CardId) -> Command:
    state, action = told.state, tasks.RESERVES[side]
    if state.referee is None:
        return CardLeft(card)
    for task in told.tasks(action):
        if state.row(side)[task.row] == card:
            return Buy(task.seat, card)
    why = (
        say("Nobody has a claim on it.") if state.referee.action is action else tasks.not_now(state)
    )
    raise Refusal.say(
        "%(comic)s has left %(row)s. %(why)s",
        comic=cards.title(state, card),
        row=ROW_NAMES[side],
        why=why,
    )


def _tell_arrival(told: _Retelling, side: Side, card: CardId, *, doubt: bool) -> None:
    state, sale = told.state, None
    if side == "loose" and (place := state.owned.get(card)):
        # The camera sees a sale as it happens, so it is never late.
        now = bool(late_entries.displayed_today(state))
        sale = Sell(place.seat, place.zone, card, at_value_now=now)
    elif side == "loose" and state.referee and not state.questions:
        possible = questions.sales(state)
        sale = Sell(*possible[0], card) if len(possible) == 1 else None
    if sale is None:
        told.add(CardArrived(side, card, doubt))
        return
    # A later seller has begun, so those before are done.
    while sale.seat in [task.seat for task in told.tasks(Action.SELL)[1:]]:
        first = told.tasks(Action.SELL)[0]
        told.add(Pass(first.seat, first.action, first.row))
    told.add(sale)


def _what_is_wrong(state: State, side: Side, slots: Slots) -> Words:
    row, was = ROW_NAMES[side], state.row(side)
    if _arrivals(state, side, slots):
        return say(
            "A new card in %(row)s takes the rightmost empty slot; the rest keep their order.",
            row=row,
        )
    left = tuple(card if card in slots else None for card in was)
    staying = [card for card in rows.after_sink(left, rows.first_sinking(state, side)) if card]
    if not staying:
        return say("After a sink, %(row)s is empty.", row=row)
    order = listed(cards.title(state, card) for card in staying)
    return say(
        "After a sink, %(row)s holds only %(order)s, from left to right and slid all "
        "the way right.",
        row=row,
        order=order,
    )
