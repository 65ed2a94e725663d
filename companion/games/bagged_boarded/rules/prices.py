"""What things cost and fetch, each amount with its reason."""

from msgspec import Struct

from companion.engine.money import Cents, format_money
from companion.engine.words import Words, joined, say
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.model.holdings import Zone
from companion.games.bagged_boarded.model.state import Side
from companion.games.bagged_boarded.rules.hero_values import HeroValue


class Price(Struct, frozen=True):
    """`assumed` says that it rests on a number that the owner hasn't checked."""

    cents: Cents
    why: Words
    assumed: bool = False

    @property
    def reason(self) -> Words:
        return say("%(why)s, an assumed number", why=self.why) if self.assumed else self.why

    @property
    def starred(self) -> str:
        return starred(self.cents, self.assumed)

    @property
    def explained(self) -> Words:
        return joined([format_money(self.cents), self.reason], ": ")


def starred(cents: Cents, assumed: bool) -> str:
    """An amount where there is no room for its reason."""
    return format_money(cents) + "*" * assumed


def superpower_price(edition: Edition, price: Cents) -> str:
    """It fetches a value of the hero track, as that stood when it was earned."""
    spaces = [space for space, cents in enumerate(edition.hero_track) if cents == price]
    return starred(price, any(edition.assumed("hero_track", space) for space in spaces))


def reserve_price(value: HeroValue, row: Side) -> Price:
    return _half(value) if row == "loose" else _full(value)


def sale_price(
    edition: Edition, value: HeroValue, zone: Zone, *, signed: bool = False, power: str = ""
) -> Price:
    """`power` names a superpower that sells at full value."""
    if signed:
        least = edition.prices.least_signed_sale
        if 2 * value.cents < least:
            why = say("the least for a signed comic; twice %(value)s is less", value=value.phrase)
            return Price(least, why, edition.assumed("prices", "least_signed_sale"))
        why = say("signed, twice %(value)s", value=value.phrase)
        return Price(2 * value.cents, why, value.assumed)
    if zone != "loose":
        return _full(value)
    if power:
        return Price(value.cents, joined([power, _full(value).why], ", "), value.assumed)
    return _half(value)


def fixed_price(edition: Edition, what: str, count: int = 1) -> Price:
    """`what` is a field of the edition's prices."""
    each = getattr(edition.prices, what)
    return Price(count * each, f"{count} × {format_money(each)}", edition.assumed("prices", what))


def _half(value: HeroValue) -> Price:
    return Price(value.cents // 2, say("half of %(value)s", value=value.phrase), value.assumed)


def _full(value: HeroValue) -> Price:
    return Price(value.cents, say("all of %(value)s", value=value.phrase), value.assumed)
