"""The names and numbers of Bag or Basket?. `default.toml` says what each of them means."""

from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from companion.engine.edition_form import fact_at
from companion.engine.editions import BaseEdition, Facts, Mark, check_name, edition_in
from companion.engine.typed_files import Misfit, Place, at, parse_toml
from companion.engine.words import say
from companion.games.bag_or_basket.edition.cash import MOST_CASH as MOST_CASH
from companion.games.bag_or_basket.edition.cash import Price
from companion.games.bag_or_basket.edition.cash import dollars as dollars
from companion.games.bag_or_basket.edition.dice import Dice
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

    @property
    def lane(self) -> int:
        return (self.number - 1) // STANDS_A_LANE + 1

    def __str__(self) -> str:
        return f"{self.number} {self.name}"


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


class Advice(Facts, frozen=True):
    from_players: Annotated[int, Meta(ge=0)]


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
    dice: Dice = Dice()
    plea: Plea = Plea()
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

    @cached_property
    def lanes(self) -> dict[int, tuple[tuple[int, ...], tuple[Stand, ...]]]:
        """The numbers of each lane's stands, and the stands."""
        stands = {lane: tuple(s for s in self.stands if s.lane == lane) for lane in LANES}
        return {lane: (tuple(s.number for s in each), each) for lane, each in stands.items()}

    def coloured(self, colour: str | None) -> tuple[Stand, ...]:
        return tuple(stand for stand in self.stands if stand.colour == colour)

    def check(self) -> None:
        if [stand.number for stand in self.stands] != list(STANDS):
            raise Misfit(
                ("stands",),
                say("The stands are numbered 1 to %(stands)s, in order.", stands=len(STANDS)),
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


def _optional(place: Place) -> bool:
    match place:
        case ("own_rules",) | ("dice", _) | ("plea", "let_off" | "penalty"):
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
