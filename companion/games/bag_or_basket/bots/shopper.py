"""A bot in a seat, as shopper, suspect and detective."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from companion.engine.commands import Command
from companion.engine.options import Option, Pick
from companion.engine.seats import Seat
from companion.games.bag_or_basket.bots.memory import Memory
from companion.games.bag_or_basket.bots.plan import Plan
from companion.games.bag_or_basket.bots.purse import Stealing
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.rules.views.view import View


@dataclass(frozen=True)
class Temperament:
    name: str
    steals: Stealing
    wary: bool
    """Whether it minds the cameras."""


HONEST = Temperament("honest", "never", wary=True)
CAREFUL = Temperament("careful", "when short", wary=True)
RECKLESS = Temperament("reckless", "always", wary=False)


class ShopperBot:
    def __init__(self, seat: Seat, rng: Random, temperament: Temperament | None = None) -> None:
        """With no temperament, the edition's boldness picks one."""
        self._seat, self._rng, self._temperament = seat, rng, temperament
        self._memory = Memory(rng)

    def watch(self, view: View) -> None:
        self._memory.watch(view)

    def choose(self, view: View, options: Sequence[Option]) -> Command:
        bold = view.edition.bots.boldness
        kind = self._temperament or (HONEST if bold < 20 else RECKLESS if bold > 80 else CAREFUL)
        plan = Plan(view, self._seat, kind.steals, wary=kind.wary)
        commands = [command for option in options for command in _every_filling(option)]
        self._rng.shuffle(commands)
        return max(commands, key=lambda command: self._worth(view, plan, command))

    def _worth(self, view: View, plan: Plan, command: Command) -> float:
        match command:
            case cmd.Start(square=square):
                return plan.empty_handed(square)
            case cmd.Jump(square=square):
                return plan.jumping(square)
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
                alike = len(view.edition.coloured(view.edition.stand(stand).colour))
                cover = plan.lookalikes(stand) + alike / len(view.edition.on_sale)
                return cover - len(view.edition.on_sale) * (stand in self._memory.exposed)
            case cmd.PickColour(colour=colour):
                return self._chance_of_a_catch(view, colour)
            case cmd.Accuse() if view.camera and not view.camera.colour:
                # A bot has no taps to save, and may want advice once the colour is picked.
                return -1
            case cmd.Accuse(stand=stand) | cmd.Advise(stand=stand) if stand:
                return self._suspicion(view, stand)
            case cmd.AskAdvice() | cmd.Advise():
                # Better than a blind guess, and worse than having seen it.
                return 0.5
        return 0

    def _chance_of_a_catch(self, view: View, colour: str) -> float:
        """A theft that was seen may be any of the discs of its colour; else it is a blind guess."""
        assert view.camera
        suspicions = [self._suspicion(view, s.number) for s in view.edition.coloured(colour)]
        if max(suspicions) > 0:
            return 1 / view.camera.colours.count(colour)
        return 1 / max(1, suspicions.count(0))

    def _suspicion(self, view: View, stand: int) -> float:
        """1 if the challenged shopper was seen to steal it, -1 to buy it; advice tips the scale."""
        camera = view.camera
        assert camera
        assert camera.shopper is not None
        seen = self._memory.stole[camera.shopper].get(stand)
        advised = sum(named == stand for _, named in camera.advice)
        return (0 if seen is None else 1 if seen else -1) + advised / len(view.shoppers)


def _every_filling(option: Option) -> Iterator[Command]:
    """At Referee level an option has one pick at most."""
    if not option.blanks:
        yield option.command
    for blank in option.blanks:
        assert isinstance(blank, Pick)
        yield from (option.filled({blank.field: choice.value}) for choice in blank.choices)
