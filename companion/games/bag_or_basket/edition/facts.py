"""The names and numbers of Bag or Basket?. `default.toml` says what each of them means."""

from collections.abc import Container, Iterable
from functools import cache, cached_property
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from companion.engine.editions import BaseEdition, Facts, Mark, check_name, edition_in
from companion.engine.editions.form import fact_at
from companion.engine.money import Cents
from companion.engine.typed_files import Misfit, Place, at, parse_toml
from companion.engine.words import Words, joined, say, say_count
from companion.games.bag_or_basket.edition.cash import MOST_CASH as MOST_CASH
from companion.games.bag_or_basket.edition.cash import Price
from companion.games.bag_or_basket.edition.cash import dollars as dollars
from companion.games.bag_or_basket.edition.dice import Dice
from companion.games.bag_or_basket.edition.goods import GOODS
from companion.games.bag_or_basket.edition.plea import Plea

GAME_ID = "bag-or-basket"
PLAYERS = range(4, 9)
LANES = range(1, 7)
SHELVES = ("left_front", "left_back", "right_front", "right_back")
STANDS_A_LANE = len(SHELVES) + 1
STANDS = range(1, len(LANES) * STANDS_A_LANE + 1)
NO_ADVICE = 99
MOST_OWN_RULES = 12

Colour = Literal[
    "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "white"
]


class Stand(Facts, frozen=True):
    number: int
    name: Annotated[str, Meta(min_length=1, max_length=20)]
    colour: Colour
    price: Price = 0
    """In place of the full price, unless it is 0."""

    @property
    def lane(self) -> int:
        return (self.number - 1) // STANDS_A_LANE + 1

    @property
    def good(self) -> Words:
        """Its name for a reader. One that the owner has typed stays as it is."""
        ours = GOODS[self.number - 1]
        return ours if ours.text == self.name else self.name

    @property
    def label(self) -> Words:
        return joined([str(self.number), self.good])


class Prices(Facts, frozen=True):
    purse: Price
    full: Price
    half: Price


class Layout(Facts, frozen=True):
    lane_length: Annotated[int, Meta(ge=4, le=15)]
    left_front: tuple[int, int]
    left_back: tuple[int, int]
    right_front: tuple[int, int]
    right_back: tuple[int, int]
    lanes: Annotated[int, Meta(ge=2, le=len(LANES))] = len(LANES)

    def lane_of(self, face: int) -> int:
        """Past the last lane, the count goes on from the first."""
        return (face - 1) % self.lanes + 1


class Shopping(Facts, frozen=True):
    goods: Annotated[int, Meta(ge=0, le=len(STANDS))] = 0
    """How many fill a list, from any stands; 0 for one from each."""
    handbag: Annotated[int, Meta(ge=0, le=len(STANDS))] = 0
    """How many discs it holds; 0 for any number."""

    def room(self, discs: int = 0) -> int:
        """What still fits into a handbag with so many discs."""
        return max(0, (self.handbag or len(STANDS)) - discs)


class Advice(Facts, frozen=True):
    from_players: Annotated[int, Meta(ge=0)]


class Bots(Facts, frozen=True):
    memory: Annotated[int, Meta(ge=0, le=100)] = 60
    """The percentage of the others' pick-ups that they notice. They also keep them longer."""
    boldness: Annotated[int, Meta(ge=0, le=100)] = 50
    """At 0 they fear a camera twice as much as they should, and at 100 not at all."""


class Switches(Facts, frozen=True):
    still_on_d12: bool
    lane_from_d6: bool
    one_turn_order: bool
    show_every_colour: bool
    jumper_waits: bool = False
    last_needs_all: bool = False
    finishers_share: bool = False


class OwnRule(Facts, frozen=True):
    """It is shown and printed. The table sees to it."""

    title: Annotated[str, Meta(min_length=1, max_length=40)]
    text: Annotated[str, Meta(min_length=1, max_length=600)]


class Edition(BaseEdition, frozen=True, kw_only=True):
    stands: tuple[Stand, ...]
    prices: Prices
    layout: Layout
    advice: Advice
    switches: Switches
    shopping: Shopping = Shopping()
    dice: Dice = Dice()
    plea: Plea = Plea()
    bots: Bots = Bots()
    own_rules: Annotated[tuple[OwnRule, ...], Meta(max_length=MOST_OWN_RULES)] = ()

    def mark(self, *place: str | int) -> Mark:
        """What a file may leave out is, if left out, as the inventor has it."""
        mark = super().mark(*place)
        if mark is Mark.ASSUMED and _optional(place):
            same = fact_at(self, place) == fact_at(default_edition(), place)
            return Mark.STATED if same else mark
        return mark

    def stand(self, number: int) -> Stand:
        return self.stands[number - 1]

    def labels(self, numbers: Iterable[int]) -> Words:
        return joined((self.stand(number).label for number in numbers), ", ")

    @cached_property
    def on_sale(self) -> tuple[Stand, ...]:
        """A store with fewer lanes keeps the others' stands, for when they come back."""
        return self.stands[: self.layout.lanes * STANDS_A_LANE]

    @cached_property
    def goal(self) -> int:
        return self.shopping.goods or len(self.on_sale)

    @cached_property
    def own_prices(self) -> bool:
        return any(stand.price not in (0, self.prices.full) for stand in self.on_sale)

    def price(self, number: int, way: str) -> Cents:
        """A special takes the same share off a stand's own price, to the cent below."""
        own, prices = self.stand(number).price, self.prices
        if way == "stolen":
            return 0
        if way == "full":
            return own or prices.full
        return own * prices.half // prices.full if own and prices.full else own or prices.half

    @cached_property
    def lowest_prices(self) -> dict[int, Cents]:
        """By stand, the cheapest first. The d12 may have no special for its lane."""
        faces = LANES if self.switches.lane_from_d6 else LANES[: self.dice.red]
        in_time = self.dice.special > self.switches.still_on_d12
        lanes = {self.layout.lane_of(face) for face in faces if in_time}
        ways = {stand.number: "half" if stand.lane in lanes else "full" for stand in self.on_sale}
        prices = ((number, self.price(number, way)) for number, way in ways.items())
        return dict(sorted(prices, key=itemgetter(1)))

    def least_cost(self, purchases: int, held: Container[int] = ()) -> Cents:
        """Of so many more goods, with every special that there can be."""
        prices = [price for number, price in self.lowest_prices.items() if number not in held]
        return sum(prices[: max(0, purchases)])

    @property
    def aim(self) -> Words:
        stands = len(self.on_sale)
        if self.goal == stands:
            return say("one good from each of the %(stands)s stands", stands=stands)
        return say(
            "one good each from any %(goal)s of the %(stands)s stands",
            goal=self.goal,
            stands=stands,
        )

    @property
    def small_print(self) -> Words:
        """What the rules add for a store that isn't the inventor's."""
        lanes = say(
            "There are %(lanes)s lanes: for a higher number, count on from lane 1 again.",
            lanes=self.layout.lanes,
        )
        prices = say(
            "Some stands have their own price, which the check list shows. A special takes the "
            "same share off it."
        )
        handbag = say_count(
            "A handbag holds %(count)s disc. If nobody in the store can afford to finish, even "
            "with specials, the game ends and most goods wins.",
            "A handbag holds %(count)s discs. If nobody in the store can afford to finish, even "
            "with specials, the game ends and most goods wins.",
            self.shopping.handbag,
        )
        return joined(
            [
                lanes if self.layout.lanes < len(LANES) else "",
                prices if self.own_prices else "",
                handbag if self.shopping.handbag else "",
            ]
        )

    @cached_property
    def lanes(self) -> dict[int, tuple[tuple[int, ...], tuple[Stand, ...]]]:
        """The numbers of each lane's stands, and the stands."""
        lanes = LANES[: self.layout.lanes]
        stands = {lane: tuple(s for s in self.stands if s.lane == lane) for lane in lanes}
        return {lane: (tuple(s.number for s in each), each) for lane, each in stands.items()}

    def coloured(self, colour: str | None) -> tuple[Stand, ...]:
        return tuple(stand for stand in self.on_sale if stand.colour == colour)

    def check(self) -> None:
        numbers = STANDS[: max(len(self.stands), self.layout.lanes * STANDS_A_LANE)]
        if [stand.number for stand in self.stands] != list(numbers):
            raise Misfit(
                ("stands",),
                say("The stands are numbered 1 to %(stands)s, in order.", stands=len(numbers)),
            )
        for position, stand in enumerate(self.stands):
            check_name(("stands", position, "name"), stand.name)
        for position, rule in enumerate(self.own_rules):
            check_name(("own_rules", position, "title"), rule.title)
            check_name(("own_rules", position, "text"), rule.text)
        if self.advice.from_players > NO_ADVICE:
            raise Misfit(("advice", "from_players"), say("It is at most %(most)s.", most=NO_ADVICE))
        if self.prices.half > self.prices.full:
            raise Misfit(("prices", "half"), say("A special can't cost more than the full price."))
        with at("layout"):
            _check_layout(self.layout)
        if not 2 <= self.goal <= len(self.on_sale):
            raise Misfit(
                ("shopping", "goods"),
                say(
                    "A list has from 2 to %(stands)s goods, one a stand.", stands=len(self.on_sale)
                ),
            )
        if reason := self.why_unwinnable:
            raise Misfit(("shopping", "handbag"), reason)

    @property
    def why_unwinnable(self) -> Words:
        least = self.least_cost(self.goal - self.shopping.room())
        if least <= self.prices.purse:
            return ""
        return say(
            "Nobody could win: with a full handbag and every special, a list still costs "
            "%(least)s, and a shopper has %(purse)s.",
            least=dollars(least),
            purse=dollars(self.prices.purse),
        )


def _optional(place: Place) -> bool:
    match place:
        case (
            ("own_rules",)
            | ("dice" | "shopping" | "bots", _)
            | ("layout", "lanes")
            | ("plea", "let_off" | "penalty")
        ):
            return True
        case ("stands", _, "price"):
            return True
    return False


def _check_layout(layout: Layout) -> None:
    for shelf in SHELVES:
        first, last = getattr(layout, shelf)
        if not 1 <= first <= last <= layout.lane_length:
            raise Misfit(
                (shelf, int(first >= 1)),
                say(
                    "A shelf lies along squares 1 to %(lane_length)s, front first.",
                    lane_length=layout.lane_length,
                ),
            )
    for front, back in (SHELVES[:2], SHELVES[2:]):
        if getattr(layout, back)[0] < getattr(layout, front)[0]:
            raise Misfit((back, 0), say("A back shelf can't begin before the front one does."))
        if getattr(layout, back)[1] < getattr(layout, front)[1]:
            raise Misfit((back, 1), say("A back shelf can't end before the front one does."))


@cache
def default_edition() -> Edition:
    shipped = Path(__file__).with_name("default.toml")
    return edition_in(parse_toml(shipped.read_bytes(), str(shipped)), Edition, GAME_ID)
