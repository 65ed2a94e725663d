"""A player who takes any option that its cards allow, as the baseline for the bot."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from companion.engine.options import Option, PickSeveral
from companion.games.bagged_boarded.bots.moves import Secrets, TrueMove, offered
from companion.games.bagged_boarded.edition.catalogue import CardId
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.rules.views.view import View

_WITH_HIDDEN_CARDS = {c.BuyHidden, c.Bag, c.Unbag, c.Sell, c.Sign, c.Display}
_UNBAGGING = {c.Unbag, c.UnbagSigned}
_WHIM_TO_UNBAG = 0.05
"""Unbagging is always on offer. Taken as often as the rest, it would empty every bag."""


class Careless:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def draft(self, view: View, secrets: Secrets) -> CardId:
        return self._rng.choice(secrets.drawn)

    def choose(
        self, options: Sequence[Option], look: Callable[[], Secrets], *, overfull: bool
    ) -> TrueMove:
        """It looks at its cards only for a move that needs them."""
        unbags = overfull or self._rng.random() < _WHIM_TO_UNBAG
        shuffled = self._rng.sample(options, len(options))
        for wanted in (unbags, not unbags):
            for option in shuffled:
                fits = (type(option.command) in _UNBAGGING) == wanted
                if fits and (move := self._filled(option, look)):
                    return move
        raise RuntimeError("No option fits this player's cards.")

    def _filled(self, option: Option, look: Callable[[], Secrets]) -> TrueMove | None:
        rng = self._rng
        command = option.at_random(rng)
        if type(command) not in _WITH_HIDDEN_CARDS:
            return TrueMove(command)
        secrets = look()
        match command:
            case c.BuyHidden(_, _, count):
                return TrueMove(command, rng.sample(secrets.drawn, count))
            case c.Bag(_, count):
                return TrueMove(command, rng.sample(secrets.loose, count))
            case c.Unbag(_, count):
                return TrueMove(command, rng.sample(secrets.bagged, count))
            case c.Sell(_, "loose" | "bagged" as zone) if option.blanks:
                return TrueMove(replace(command, card=rng.choice(getattr(secrets, zone))))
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
                return TrueMove(replace(command, cards=tuple(rng.sample(fitting, count))))
        return TrueMove(command)
