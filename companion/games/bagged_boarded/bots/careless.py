"""A player who takes any option that its cards allow, as the baseline for the bot."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from companion.engine.options import Option, PickSeveral
from companion.games.bagged_boarded.bots.moves import Move, Secrets, offered
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.views.view import View

_WHIM_TO_UNBAG = 0.05
"""Unbagging is always on offer. Taken as often as the rest, it would empty every bag."""


class Careless:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def draft(self, view: View, secrets: Secrets) -> CardId:
        return self._rng.choice(secrets.drawn)

    def choose(self, options: Sequence[Option], secrets: Secrets, *, overfull: bool) -> Move:
        unbags = overfull or self._rng.random() < _WHIM_TO_UNBAG
        shuffled = self._rng.sample(
            [each for each in options if not each.secret],
            k=sum(not each.secret for each in options),
        )
        shuffled.sort(key=lambda each: isinstance(each.command, c.Unbag | c.UnbagSigned) != unbags)
        return next(filter(None, (self._filled(option, secrets) for option in shuffled)))

    def _filled(self, option: Option, secrets: Secrets) -> Move | None:
        rng = self._rng
        command = option.at_random(rng)
        match command:
            case c.BuyHidden(_, _, count):
                return Move(command, rng.sample(secrets.drawn, count))
            case c.Bag(_, count):
                return Move(command, rng.sample(secrets.loose, count))
            case c.Unbag(_, count):
                return Move(command, rng.sample(secrets.bagged, count))
            case c.Sell(_, "loose" | "bagged" as zone) if option.blanks:
                return Move(replace(command, card=rng.choice(getattr(secrets, zone))))
            case c.Sign() | c.Display() if isinstance(
                pick := offered(option, "cards"), PickSeveral
            ):
                held = getattr(secrets, command.zone if isinstance(command, c.Sign) else "bagged")
                fitting = [choice.value for choice in pick.choices if choice.value in held]
                if len(fitting) < pick.least:
                    return None
                count = rng.randint(pick.least, min(pick.most, len(fitting)))
                if not count and not getattr(command, "signed", ()):
                    return None
                return Move(replace(command, cards=tuple(rng.sample(fitting, count))))
        return Move(command)
