"""What a bot has noticed of the others' shopping, and not yet forgotten."""

from collections import defaultdict
from random import Random

from companion.engine.seats import Seat
from companion.games.bag_or_basket.rules.views.view import View

FORGETTING = 0.075
"""The chance that a bot with the worst memory loses a thing that it noticed, on each throw."""


class Memory:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._throw = 0
        self._looked_at: set[Seat] = set()
        self.stole: defaultdict[Seat, dict[int, bool]] = defaultdict(dict)
        """For each shopper and stand: whether it went into the handbag."""
        self.exposed: set[int] = set()
        """The bot's own discs that a detective has turned over."""

    def watch(self, view: View) -> None:
        attention = view.edition.bots.memory / 100
        if view.throw != self._throw:
            self._throw, self._looked_at = view.throw, set()
            self._keep(1 - FORGETTING * (1 - attention))
        for shopper in view.shoppers:
            pickup, seat = shopper.pickup, shopper.seat
            if pickup and seat != view.seat and seat not in self._looked_at:
                self._looked_at.add(seat)
                if self._rng.random() < attention:
                    self.stole[seat][pickup.stand] = pickup.way == "stolen"
        camera = view.camera
        if not (camera and camera.named and camera.shopper is not None):
            return
        disc = camera.named if camera.outcome == "caught" else camera.disc
        if disc and camera.penalty == "disc":
            self.exposed -= {disc} if camera.shopper == view.seat else set()
            self.stole[camera.shopper].pop(disc, None)
        elif disc and camera.shopper == view.seat:
            self.exposed.add(disc)
        elif disc:
            self.stole[camera.shopper][disc] = True

    def _keep(self, recall: float) -> None:
        for seat, seen in self.stole.items():
            self.stole[seat] = {
                stand: stolen for stand, stolen in seen.items() if self._rng.random() < recall
            }
