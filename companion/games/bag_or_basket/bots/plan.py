"""What squares and goods are worth to one shopper, at one moment. 1 is a good on the list."""

import math
from collections.abc import Set

from companion.engine.commands import FACES
from companion.engine.seats import Seat
from companion.games.bag_or_basket.bots.purse import Purse, Stealing
from companion.games.bag_or_basket.bots.routes import IN_LANE, routes_on
from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.model.board import Square
from companion.games.bag_or_basket.model.state import Carrier
from companion.games.bag_or_basket.rules.views.view import View

A_SEARCH = 4.0
"""What it costs to stand under the camera with something in the handbag."""
A_SPECIAL: dict[Stealing, float] = {"never": 3.0, "when short": 0.1, "always": 0}
"""What a special is worth while money is short: a lot to a shopper with no other way out."""
A_GAME = 15
"""What being barred costs."""
A_WAIT = 0.25
"""What a jumper loses for each other shopper, where the dice must first come round again."""


class Plan:
    def __init__(self, view: View, seat: Seat, steals: Stealing, *, wary: bool) -> None:
        me = view.shoppers[seat]
        assert me.book
        self.here = me.square or ""
        self._view, self._seat, self._steals, self._wary = view, seat, steals, wary
        board, self._prices = view.board, view.edition.prices
        self._spots, self._routes = board.spots, routes_on(board)
        self._purse = Purse(view.edition, me.book, steals, view.throw)
        self._handbag, self._wanted, self._short = (
            me.book.handbag,
            self._purse.wanted,
            self._purse.short,
        )
        self._lane_of = board.layout.lane_of
        self._dread = _dread(view.edition)
        self._special = view.rounds[-1].special if view.rounds else None
        saves = self._prices.half < self._prices.full
        keenness = A_SPECIAL["never" if self._purse.needs_specials else steals]
        self._a_special = keenness if self._short and saves else 0

    def best_at(self, square: Square) -> float:
        best = self.empty_handed(square)
        if self._view.waits_after_jump:
            return best
        for stand in self._wanted.intersection(self._spots[square].reach):
            cost = min(self._cost(square, stand, "basket"), self._cost(square, stand, "handbag"))
            best = max(best, self._gain(square, stand) - cost)
        return best

    def empty_handed(self, square: Square) -> float:
        danger = self._danger(square) if self._handbag else 0
        ahead = self._specials_ahead(square, self._wanted)
        return self._routes.passing(square, self._wanted) + ahead - danger

    def jumping(self, square: Square) -> float:
        view = self._view
        if not view.edition.switches.jumper_waits:
            return self.empty_handed(square)
        others = sum(not shopper.barred for shopper in view.shoppers) - 1
        return self.empty_handed(square) - A_WAIT * others

    def taking(self, square: Square, stand: int, into: Carrier) -> float:
        return self._gain(square, stand) - self._cost(square, stand, into)

    def lookalikes(self, stand: int) -> int:
        """Discs of this stand's colour in the handbag. Each makes a guess harder."""
        stand_of = self._view.edition.stand
        return sum(stand_of(disc).colour == stand_of(stand).colour for disc in self._handbag)

    def _gain(self, square: Square, stand: int) -> float:
        ahead = self._specials_ahead(square, self._wanted - {stand}) if self._a_special else 0
        return self._routes.taking(square, stand, self._wanted) + ahead

    def _cost(self, square: Square, stand: int, into: Carrier) -> float:
        cost = self._cost_of_paying(stand) if into == "basket" else self._cost_of_stealing(stand)
        return cost + (self._danger(square) if self._handbag or into == "handbag" else 0)

    def _cost_of_paying(self, stand: int) -> float:
        on_special = self._special is not None and stand in IN_LANE[self._special]
        price = self._view.edition.price(stand, "half" if on_special else "full")
        if self._steals == "always" and self._purse.may_steal(stand):
            return math.inf
        if not self._purse.may_pay(stand, price):
            return math.inf
        if not self._short:
            return 0
        # Money spent now is a theft later, for those who would.
        return (0 if self._steals == "never" else 0.2) - self._a_special * on_special

    def _cost_of_stealing(self, stand: int) -> float:
        if not self._purse.may_steal(stand):
            return math.inf
        if self._steals == "always":
            return 0
        if not self._short:
            return math.inf
        # The first theft is the dear one: it has to be carried past every camera still to come.
        risk = self._purse.needs / (50 if self._handbag else 40) / (1 + self.lookalikes(stand))
        return 0.1 + risk * self._wary * self._dread

    def _specials_ahead(self, square: Square, wanted: Set[int]) -> float:
        """The worth of this square for a special on the next move."""
        view, routes = self._view, self._routes
        if not self._a_special:
            return 0
        if self._special and view.special_left > 1:
            return self._a_special * routes.chance_of(square, wanted & IN_LANE[self._special])
        if view.next_up[0] != "d12":
            return 0
        reds = view.edition.dice.calling("red")
        if view.edition.switches.lane_from_d6:
            chance = routes.chance_of(square, wanted & IN_LANE[self._lane_of(view.rounds[-1].face)])
        elif view.edition.switches.still_on_d12:
            lanes = (
                routes.chance_of(square, wanted & IN_LANE[self._lane_of(red.face)]) for red in reds
            )
            chance = sum(lanes) / len(reds)
        else:
            chance = routes.chance_by_face(square, wanted, [red.face for red in reds])
        return self._a_special * (len(reds) / len(FACES["d12"])) * chance

    def _danger(self, square: Square) -> float:
        """The cost of standing here with stolen goods, on this throw or a d12 with no moves."""
        view, lane = self._view, self._spots[square].lane
        if not (lane and self._wary):
            return 0
        chance, camera, (die, thrower) = 0.0, view.camera, view.next_up
        if camera and not camera.outcome:
            chance = float(camera.lane == lane and camera.detective != self._seat)
        elif view.edition.switches.still_on_d12 and die == "d12" and thrower != self._seat:
            foretold = view.edition.switches.lane_from_d6 and view.rounds[-1].face
            blues = view.edition.dice.calling("blue")
            lanes = [self._lane_of(foretold or blue.face) for blue in blues]
            chance = lanes.count(lane) / len(FACES["d12"])
        return A_SEARCH * self._dread * chance


def _dread(edition: Edition) -> float:
    """Of being caught. 1 is an even chance of being barred."""
    plea = edition.plea
    goods_lost = {
        "out": A_GAME,
        "fine": plea.fine / max(edition.prices.full, 1) / 2,
        "disc": 3,
        "throws": plea.throws * 0.7,
    }[plea.penalty]
    return min(1, goods_lost / A_GAME) * (6 - plea.let_off) / 3 * (2 - edition.bots.boldness / 50)
