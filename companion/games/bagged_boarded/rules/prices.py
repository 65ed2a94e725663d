"""What things cost and fetch, each amount with its reason."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.money import Cents, format_money
from companion.engine.typed_files import Place
from companion.engine.words import Words, joined, say
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import set_up_for
from companion.games.bagged_boarded.model.holdings import Zone
from companion.games.bagged_boarded.model.state import Basis, Earned, Moment, RestsOn, Side
from companion.games.bagged_boarded.rules.box.unknowns import ruling_matters, to_pair
from companion.games.bagged_boarded.rules.hero_values import HeroValue, value_at

CROSSOVER_RULING = ("switches", "crossovers_count_for_both")


class Price(Struct, frozen=True):
    """`assumed` says that it rests on a number that the owner hasn't checked."""

    cents: Cents
    why: Words
    assumed: bool = False
    basis: Basis | None = None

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
        least, basis = edition.prices.least_signed_sale, _basis(value.moment, 4, signed=True)
        if 2 * value.cents < least:
            why = say("the least for a signed comic; twice %(value)s is less", value=value.phrase)
            return Price(least, why, edition.assumed("prices", "least_signed_sale"), basis)
        why = say("signed, twice %(value)s", value=value.phrase)
        return Price(2 * value.cents, why, value.assumed, basis)
    if zone != "loose":
        return _full(value)
    if power:
        return replace(_full(value), why=joined([power, _full(value).why], ", "))
    return _half(value)


def fixed_price(edition: Edition, what: str, count: int = 1) -> Price:
    """`what` is a field of the edition's prices."""
    each = getattr(edition.prices, what)
    return Price(count * each, f"{count} × {format_money(each)}", edition.assumed("prices", what))


def _half(value: HeroValue) -> Price:
    why = say("half of %(value)s", value=value.phrase)
    return Price(value.cents // 2, why, value.assumed, _basis(value.moment, 1))


def _full(value: HeroValue) -> Price:
    why = say("all of %(value)s", value=value.phrase)
    return Price(value.cents, why, value.assumed, _basis(value.moment, 2))


def _basis(moment: Moment | None, halves: int, *, signed: bool = False) -> Basis | None:
    return Basis(moment, halves, signed) if moment else None


def worth(edition: Edition, basis: Basis) -> Cents:
    if basis.turn:
        players, turn = basis.turn
        return edition.for_players(players).extra_money[turn]
    cents = edition.hero_track[_space(edition, basis)] * basis.halves // 2
    return max(cents, edition.prices.least_signed_sale) if basis.signed else cents


def assumed_in(edition: Edition, basis: Basis) -> list[Place]:
    if basis.turn:
        extra = set_up_for(basis.turn[0], "extra_money")
        return [extra] if edition.assumed(*extra, basis.turn[1]) else []
    return assumed_at(edition, basis.moment) if basis.moment else []


def assumed_at(edition: Edition, moment: Moment) -> list[Place]:
    space = "hero_track", value_at(edition, moment).space
    ruling = edition.assumed(*CROSSOVER_RULING) and ruling_matters(edition, moment)
    return [CROSSOVER_RULING] * ruling + [space] * edition.assumed(*space)


def resting_on(edition: Edition, basis: Basis | None, times: int = 1) -> RestsOn:
    if basis and (assumed_in(edition, basis) or (basis.moment and to_pair(edition, basis.moment))):
        return ((basis, times),)
    return ()


def earned_on(edition: Edition, earned: Earned, times: int = 1) -> RestsOn:
    return resting_on(edition, _basis(earned.moment, 2), times)


def lowest(edition: Edition, price: Price) -> Cents:
    """The least that a comic can really cost, since a track never falls."""
    if not (price.basis and price.assumed):
        return price.cents
    below = range(_space(edition, price.basis))
    known = (edition.hero_track[n] for n in below if not edition.assumed("hero_track", n))
    return max(known, default=0) * price.basis.halves // 2


def _space(edition: Edition, basis: Basis) -> int:
    assert basis.moment is not None
    return value_at(edition, basis.moment).space
