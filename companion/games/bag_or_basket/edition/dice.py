"""How often the d12 comes and what it calls, and how pages and the rule book put it."""

from typing import Annotated

from msgspec import Meta

from companion.engine.commands import FACES, Dot, Throw
from companion.engine.editions import Facts
from companion.engine.words import Words, say, say_count
from companion.games.bag_or_basket.edition.plea import span


class Dice(Facts, frozen=True):
    d6s: Annotated[int, Meta(ge=1, le=5)] = 2
    """Before each d12."""
    red: Annotated[int, Meta(ge=1, le=11)] = 6
    """The first so many faces of the d12 call a special, whatever their dots."""
    special: Annotated[int, Meta(ge=1, le=12)] = 2
    """The throws that a special lasts, its d12 included."""

    def calling(self, dot: Dot) -> tuple[Throw, ...]:
        """The faces that count as red, or as blue."""
        return FACES["d12"][: self.red] if dot == "red" else FACES["d12"][self.red :]

    def calls_a_special(self, throw: Throw) -> bool:
        return throw.face + 6 * (throw.dot == "blue") <= self.red

    @property
    def cycle(self) -> str:
        return "d6, " * self.d6s + "d12"

    @property
    def recoloured(self) -> Words:
        if self.red > 6:
            return say_count(
                "Blue %(faces)s counts as red.",
                "Blue %(faces)s count as red.",
                self.red - 6,
                faces=span(1, self.red - 6),
            )
        if self.red < 6:
            return say_count(
                "Red %(faces)s counts as blue.",
                "Red %(faces)s count as blue.",
                6 - self.red,
                faces=span(self.red + 1, 6),
            )
        return ""

    @property
    def lasting(self) -> Words:
        if self.special == 1:
            return say("for this throw only")
        if self.special == 2:
            return say("for this throw and the next d6")
        more = self.special - 1
        if more <= self.d6s:
            return say("for this throw and the next %(more)s", more=more)
        return say("for this throw and the next %(more)s, or until another special", more=more)
