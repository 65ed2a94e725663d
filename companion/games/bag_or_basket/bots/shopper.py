"""A shopper with a plan. Every choice is weighed in goods: 1 is a good on the list."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from companion.engine.commands import Command
from companion.engine.options import Option, Pick
from companion.engine.seats import Seat
from companion.games.bag_or_basket import commands as cmd
from companion.games.bag_or_basket.board import Square
from companion.games.bag_or_basket.bots.memory import Memory
from companion.games.bag_or_basket.bots.routes import routes_on
from companion.games.bag_or_basket.edition import LANES, STANDS
from companion.games.bag_or_basket.state import Carrier
from companion.games.bag_or_basket.view import View

A_SEARCH = 4.0
"""What it costs to stand under the camera with something in the handbag."""


@dataclass(frozen=True)
class Temperament:
    scruples: float
    """What a theft costs in itself. With infinite scruples a bot never steals."""
    caution: float
    """How much it minds the cameras, from 0 up."""
    attention: float = 0.6
    """The chance of noticing another's pick-up."""
    recall: float = 0.97
    """The chance that a thing noticed outlasts one more throw."""


HONEST = Temperament(scruples=math.inf, caution=1)
CAREFUL = Temperament(scruples=0.1, caution=1)
RECKLESS = Temperament(scruples=0, caution=0)


class ShopperBot:
    def __init__(self, seat: Seat, rng: Random, temperament: Temperament = CAREFUL) -> None:
        self._seat, self._rng, self._temperament = seat, rng, temperament
        self._memory = Memory(rng, temperament.attention, temperament.recall)

    def watch(self, view: View) -> None:
        self._memory.watch(view)

    def choose(self, view: View, options: Sequence[Option]) -> Command:
        plan = _Plan(view, self._seat, self._temperament)
        commands = [command for option in options for command in _every_filling(option)]
        self._rng.shuffle(commands)
        return max(commands, key=lambda command: self._worth(view, plan, command))

    def _worth(self, view: View, plan: "_Plan", command: Command) -> float:
        match command:
            case cmd.Start(square=square) | cmd.Jump(square=square):
                return plan.empty_handed(square)
            case cmd.Move(square=square):
                return plan.best_at(square)
            case cmd.Take(stand=stand, into=into):
                return plan.taking(plan.here, stand, into)
            case cmd.TakeNothing():
                return plan.empty_handed(plan.here)
            case cmd.Challenge(shopper=shopper):
                thefts = sum(self._memory.stole[shopper].values())
                return 5 * min(thefts, 3) + (view.shoppers[shopper].goods or 0)
            case cmd.Show(stand=stand):
                return plan.lookalikes(stand) - len(STANDS) * (stand in self._memory.exposed)
            case cmd.PickColour(colour=colour):
                return max(self._suspicion(view, s.number) for s in view.edition.coloured(colour))
            case cmd.Accuse(stand=stand) | cmd.Advise(stand=stand) if stand:
                return self._suspicion(view, stand)
            case cmd.AskAdvice() | cmd.Advise():
                # Better than a blind guess, and worse than having seen it.
                return 0.5
        return 0

    def _suspicion(self, view: View, stand: int) -> float:
        """1 if the challenged shopper was seen to steal it, -1 to buy it; advice tips the scale."""
        camera = view.camera
        assert camera
        assert camera.shopper is not None
        seen = self._memory.stole[camera.shopper].get(stand)
        advised = sum(named == stand for _, named in camera.advice)
        return (0 if seen is None else 1 if seen else -1) + advised / len(view.shoppers)


class _Plan:
    """What squares and goods are worth to one shopper, at one moment."""

    def __init__(self, view: View, seat: Seat, temperament: Temperament) -> None:
        me = view.shoppers[seat]
        assert me.book
        self.here = me.square or ""
        self._view, self._seat, self._temperament = view, seat, temperament
        self._spots, self._routes = view.board.spots, routes_on(view.board)
        self._cash, self._handbag = me.book.cash, me.book.handbag
        self._wanted = frozenset(STANDS).difference(mark.stand for mark in me.book.marks)

    def best_at(self, square: Square) -> float:
        takes = (
            self.taking(square, stand, into)
            for stand in self._wanted.intersection(self._spots[square].reach)
            for into in ("basket", "handbag")
        )
        return max((self.empty_handed(square), *takes))

    def empty_handed(self, square: Square) -> float:
        danger = self._danger(square) if self._handbag else 0
        return self._routes.passing(square, self._wanted) - danger

    def taking(self, square: Square, stand: int, into: Carrier) -> float:
        cost = self._cost_of_paying(stand) if into == "basket" else self._cost_of_stealing(stand)
        if self._handbag or into == "handbag":
            cost += self._danger(square)
        return self._routes.taking(square, stand, self._wanted) - cost

    def lookalikes(self, stand: int) -> int:
        """Discs of this stand's colour in the handbag. Each makes a guess harder."""
        stand_of = self._view.edition.stand
        return sum(stand_of(disc).colour == stand_of(stand).colour for disc in self._handbag)

    def _cost_of_paying(self, stand: int) -> float:
        edition, last, to_go = self._view.edition, self._view.last, len(self._wanted) - 1
        special = last and last.special == edition.stand(stand).lane
        price = edition.prices.half if special else edition.prices.full
        kept_back = to_go * edition.prices.half if math.isinf(self._temperament.scruples) else 0
        if price + kept_back > self._cash:
            return math.inf
        # Money matters only while there is too little of it for the rest of the list.
        short = self._cash - price < to_go * edition.prices.full
        return (0.1 if special else 0.2) if short else 0.01

    def _cost_of_stealing(self, stand: int) -> float:
        # The first theft is the dear one: it has to be carried past every camera still to come.
        risk = len(self._wanted) / (50 if self._handbag else 40) / (1 + self.lookalikes(stand))
        return self._temperament.scruples + self._temperament.caution * risk

    def _danger(self, square: Square) -> float:
        """The cost of standing here with stolen goods, on this throw or a d12 with no moves."""
        view, lane = self._view, self._spots[square].lane
        if not lane:
            return 0
        chance, camera, (die, thrower) = 0.0, view.camera, view.next_up
        if camera and not camera.outcome:
            chance = float(camera.lane == lane and camera.detective != self._seat)
        elif view.edition.switches.still_on_d12 and die == "d12" and thrower != self._seat:
            foretold = view.edition.switches.lane_from_d6
            chance = (lane == view.rounds[-1].face if foretold else 1 / len(LANES)) / 2
        return self._temperament.caution * A_SEARCH * chance


def _every_filling(option: Option) -> Iterator[Command]:
    """At Referee level an option has one pick at most."""
    if not option.blanks:
        yield option.command
    for blank in option.blanks:
        assert isinstance(blank, Pick)
        yield from (option.filled({blank.field: choice.value}) for choice in blank.choices)
