"""One command being worked out: the events so far, and the state that they lead to."""

from companion.engine.commands import Command
from companion.engine.errors import Refusal
from companion.engine.money import Cents, format_money
from companion.engine.seats import Seat
from companion.engine.words import Words, say
from companion.games.bagged_boarded.model.events import AnyEvent, Paid
from companion.games.bagged_boarded.model.evolve import evolve
from companion.games.bagged_boarded.model.state import Referee, State
from companion.games.bagged_boarded.rules.prices import Price, lowest, resting_on

MOST_MONEY: Cents = 100_000


class Play:
    def __init__(self, state: State, command: Command) -> None:
        self.state = state
        self.events: list[AnyEvent] = []
        self.breaks_rule = command.breaks_rule

    def add(self, event: AnyEvent) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    @property
    def referee(self) -> Referee:
        if self.state.referee is None:
            raise Refusal.say("The companion keeps that only at Referee level.")
        return self.state.referee

    def need_bank(self) -> tuple[Cents, ...]:
        if self.state.cash is None:
            raise Refusal.say(
                "At Assistant level the money is real coins, so there is nothing to enter."
            )
        return self.state.cash

    def agreed(self, price: Price, other: Cents | None) -> Price:
        """The price by the rules, unless the host has named another."""
        if other is None:
            return price
        check_between(other, 0, MOST_MONEY, say("A price in cents"))
        self.breaks_rule(
            say("The price is %(price)s. Only the host can name another.", price=price.explained)
        )
        return Price(other, say("the host's price"))

    def pay(self, seat: Seat, price: Price) -> None:
        rests_on = resting_on(self.state.edition, price.basis)
        self.add(Paid(seat, price.cents, str(price.reason), rests_on))

    def charge(self, seat: Seat, price: Price) -> None:
        if self.state.cash and not may_pay(self.state, seat, price):
            raise Refusal.say(
                "That costs %(price)s, and %(name)s has %(cash)s. Nobody goes into debt.",
                price=format_money(price.cents),
                name=self.state.names[seat],
                cash=format_money(self.state.cash[seat]),
            )
        rests_on = resting_on(self.state.edition, price.basis, -1)
        self.add(Paid(seat, -price.cents, str(price.reason), rests_on))


def can_afford(state: State, seat: Seat, cents: Cents) -> bool:
    return state.cash is None or state.cash[seat] >= cents


def may_pay(state: State, seat: Seat, price: Price) -> bool:
    """Below Referee level, a guess of ours never bars a purchase that the table has made."""
    return can_afford(state, seat, price.cents if state.referee else lowest(state.edition, price))


def check_between(number: int, least: int, most: int, what: Words) -> None:
    if not least <= number <= most:
        raise Refusal.say(
            "%(what)s is from %(least)s to %(most)s.", what=what, least=least, most=most
        )
