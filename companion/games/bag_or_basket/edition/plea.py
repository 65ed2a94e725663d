"""What a caught shopper risks, and how pages and the rule book put it."""

from typing import Annotated, Literal

from msgspec import Meta

from companion.engine.editions import Facts
from companion.engine.words import Words, say, say_count
from companion.games.bag_or_basket.edition.cash import Price, dollars

Penalty = Literal["out", "fine", "disc", "throws"]


class Plea(Facts, frozen=True):
    let_off: Annotated[int, Meta(ge=1, le=5)] = 3
    """Of the d6's faces: the odd ones if three, and else the lowest."""
    penalty: Penalty = "out"
    fine: Price = 5000
    throws: Annotated[int, Meta(ge=1, le=30)] = 3

    def lets_off(self, face: int) -> bool:
        return face % 2 == 1 if self.let_off == 3 else face <= self.let_off

    @property
    def odds(self) -> Words:
        good, bad = span(1, self.let_off), span(self.let_off + 1, 6)
        if self.let_off == 3:
            good, bad = say("Odd"), say("Even")
        return say(
            "%(good)s: let off. %(bad)s: %(penalty)s.", good=good, bad=bad, penalty=self.in_short
        )

    @property
    def in_short(self) -> Words:
        return {
            "out": say("barred from the store"),
            "fine": say("fined %(fine)s", fine=dollars(self.fine)),
            "disc": say("the disc is lost"),
            "throws": say_count("%(count)s throw missed", "%(count)s throws missed", self.throws),
        }[self.penalty]

    @property
    def in_full(self) -> Words:
        return {
            "out": say("A barred shopper is out of the game: no more dice, and no advice."),
            "fine": say("A shopper with less than the fine pays all that is left."),
            "disc": say("A lost disc goes back on its stand, and has to be fetched again."),
            "throws": say(
                "A shopper who misses a throw doesn't move, take or get challenged, but still "
                "throws the dice in turn."
            ),
        }[self.penalty]


def span(first: int, last: int) -> Words:
    return str(first) if first == last else say("%(first)s to %(last)s", first=first, last=last)
