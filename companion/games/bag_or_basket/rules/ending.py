"""The end of the game: a full list, the last shopper in the store, or the host's word."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.engine.commands import EndGame
from companion.engine.errors import Refusal
from companion.engine.options import Amount, Option, Step
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.games.bag_or_basket.edition.facts import MOST_CASH
from companion.games.bag_or_basket.model.commands import Claim, ConfirmWinner, NameWinners
from companion.games.bag_or_basket.model.events import Claimed, Ended, Events
from companion.games.bag_or_basket.model.state import State
from companion.games.bag_or_basket.rules import checks
from companion.games.bag_or_basket.rules.progress import (
    finishers,
    out_of_money,
    played_out,
    tally_of,
)

PLAY_IT_OUT = say("The throw is played out first, its challenge included.")
_CLAIM = (Step("claim", say("Add up a full list")),)
_COUNTS = {"full": say("At full price"), "half": say("On special"), "stolen": say("Stolen")}
_CASH = Amount("cash", say("Cash left"), 0, MOST_CASH)


def claim(state: State, command: Claim) -> Events:
    """Add up a paper list. One that doesn't add up is stored too, for the table to look at."""
    checks.shopper_in_store(state, command.seat)
    if state.books:
        raise Refusal.say("At this level the companion keeps the check lists, and adds them up.")
    counts = (command.full, command.half, command.stolen)
    if not all(0 <= count <= state.edition.goal for count in counts):
        raise Refusal.say("Each count is from 0 to %(stands)s.", stands=state.edition.goal)
    if not played_out(state):
        command.breaks_rule(PLAY_IT_OUT)
    tally = tally_of(state.edition, *counts)
    if counts_tell_cash(state, command.seat):
        return (Claimed(command.seat, tally),)
    if command.cash is None or command.cash < 0:
        raise Refusal.say("Say how much cash the list has left.")
    # The counts say how much can be left at most.
    return (Claimed(command.seat, replace(tally, cash=min(tally.cash, command.cash))),)


def counts_tell_cash(state: State, seat: Seat) -> bool:
    fined = any(each.seat == seat and each.penalty == "fine" for each in state.sentences)
    return not (fined or state.edition.own_prices)


def confirm_winner(state: State, command: ConfirmWinner) -> Events:
    broke = out_of_money(state)
    if not (finishers(state) or broke):
        raise Refusal.say(
            "Nobody in the store has all %(stands)s goods yet.", stands=state.edition.goal
        )
    if not played_out(state):
        command.breaks_rule(PLAY_IT_OUT)
    if broke:
        return (Ended("no money", _leaders(state, state.in_store)),)
    return (Ended("full list", _leaders(state, finishers(state))),)


def end_game(state: State, command: EndGame) -> Events:
    """At Assistant level the companion can't count goods, so there may be no winner to name."""
    contenders = finishers(state) or (state.in_store if state.books else ())
    return (Ended("host", _leaders(state, contenders)),)


def name_winners(state: State, command: NameWinners) -> Events:
    if not command.winners:
        raise Refusal.say("Name at least one winner.")
    for seat in command.winners:
        checks.shopper_in_store(state, seat)
    return (Ended("host", tuple(sorted(set(command.winners)))),)


def by_itself(state: State) -> Events:
    """The end, where it needs nobody's word."""
    if len(state.in_store) == 1 and not state.edition.switches.last_needs_all:
        return (Ended("last in store", state.in_store),)
    return confirm_winner(state, ConfirmWinner()) if state.floor and _is_decided(state) else ()


def _is_decided(state: State) -> bool:
    return played_out(state) and bool(finishers(state) or out_of_money(state))


def full_lists(state: State) -> Events:
    """Add up the lists that only wait to be confirmed as winners, before the books are gone."""
    if not (state.books and played_out(state)):
        return ()
    return tuple(Claimed(s, state.books[s].tally) for s in _leaders(state, finishers(state)))


def _leaders(state: State, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    counts = 2 if state.edition.switches.finishers_share else 3
    standings = {seat: _standing(state, seat)[:counts] for seat in seats}
    return tuple(seat for seat in seats if standings[seat] == max(standings.values()))


def _standing(state: State, seat: Seat) -> tuple[int, int, int]:
    """Most goods; then the first to a full list, which a late entry can show; then most cash."""
    goal = state.edition.goal
    if not state.books:
        return goal, 0, dict(state.claims)[seat].cash
    book = state.books[seat]
    throws = sorted(mark.throw for mark in book.marks)[:goal]
    return len(throws), -throws[-1] if len(throws) == goal else 0, book.cash


def options(state: State, seat: Seat) -> Iterator[Option]:
    if not state.books and played_out(state):
        most = state.edition.goal
        counts = tuple(Amount(way, ask, 0, most, money=False) for way, ask in _COUNTS.items())
        blanks = counts if counts_tell_cash(state, seat) else (*counts, _CASH)
        yield Option(Claim(seat, 0, 0, 0), _CLAIM, blanks)


def table_options(state: State) -> Iterator[Option]:
    if _is_decided(state):
        yield Option(ConfirmWinner(), (Step("confirm", say("Confirm the winner")),))
