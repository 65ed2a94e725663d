"""What an edition of Bagged & Boarded is made of, and the limits of each part."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from companion.engine.editions import Facts
from companion.engine.money import IN_CENTS, Cents
from companion.engine.typed_files import Place
from companion.games.bagged_boarded.edition.catalogue import Name

PLAYERS = range(2, 7)
SMALLEST_SET = 3
TRACK_SPACES = (0, 3, 4, 5, 6, 7, 8)
"""The number of displayed issues that each space of the hero-value track stands for."""
MOST_SLOTS = 8
MOST_ROWS = 6
MOST_BOOSTS = 4
MOST_CARDS = 60
CARDS_A_PUBLISHER = 26

Price = Annotated[Cents, Meta(ge=0, le=10_000, extra=IN_CENTS)]
Count = Annotated[int, Meta(ge=0, le=50)]
Positive = Annotated[int, Meta(ge=1, le=50)]
Text = Annotated[str, Meta(max_length=300)]
Slots = Annotated[int, Meta(ge=2, le=MOST_SLOTS)]


class Action(StrEnum):
    """The 13 actions, in the order in which they are resolved."""

    CHORES = "chores"
    MAIL_ORDER = "mail_order"
    RESERVE_LOOSE = "reserve_loose"
    SELL = "sell"
    BARGAIN_BIN = "bargain_bin"
    RESERVE_BAGGED = "reserve_bagged"
    SWAG = "swag"
    SNEAK_PREVIEW = "sneak_preview"
    AUTOGRAPH = "autograph"
    GRADE = "grade"
    BAG_AND_BOARD = "bag_and_board"
    DISPLAY = "display"
    EARLY_BEDTIME = "early_bedtime"


ACTIONS = tuple(Action)
COUNTED = {
    Action.MAIL_ORDER: "draw",
    Action.SELL: "sell",
    Action.BARGAIN_BIN: "draw",
    Action.AUTOGRAPH: "sign",
    Action.BAG_AND_BOARD: "bag",
    Action.DISPLAY: "display",
}
"""The actions whose rows have a `count`, and what it lets a player do."""
SHOPPING = (Action.MAIL_ORDER, Action.BARGAIN_BIN)
SINGLE_ROW = (Action.RESERVE_LOOSE, Action.RESERVE_BAGGED, Action.SWAG, Action.SNEAK_PREVIEW)


class ActionRow(Facts, frozen=True):
    """`count` is the draws, sales, autographs, comics or points; it is open from `players` up."""

    cubes: Positive
    count: Count = 0
    buys: Count = 0
    players: Annotated[int, Meta(ge=2, le=6)] = 2


class Boost(Facts, frozen=True):
    cubes: Positive
    count: Count = 0
    buys: Count = 0
    no_fee: bool = False


class ActionSpace(Facts, frozen=True):
    """An action's rows on the side for 2–3 players and on the side for 4–6."""

    name: Name
    place: Literal["home", "store", "convention"]
    small_side: Annotated[tuple[ActionRow, ...], Meta(max_length=MOST_ROWS)] = ()
    large_side: Annotated[tuple[ActionRow, ...], Meta(max_length=MOST_ROWS)] = ()
    boosts: Annotated[tuple[Boost, ...], Meta(max_length=MOST_BOOSTS)] = ()


class Actions(Facts, frozen=True):
    chores: ActionSpace
    mail_order: ActionSpace
    reserve_loose: ActionSpace
    sell: ActionSpace
    bargain_bin: ActionSpace
    reserve_bagged: ActionSpace
    swag: ActionSpace
    sneak_preview: ActionSpace
    autograph: ActionSpace
    grade: ActionSpace
    bag_and_board: ActionSpace
    display: ActionSpace
    early_bedtime: ActionSpace


class Prices(Facts, frozen=True):
    chore: Price
    mail_order: Price
    bargain_bin: Price
    sneak_preview: Price
    grading: Price
    least_signed_sale: Price
    displayed_autograph: Price
    shared_prize_step: Annotated[Cents, Meta(ge=1, le=100, extra=IN_CENTS)]


class Travel(Facts, frozen=True):
    store: Count
    convention: Count


class Reserve(Facts, frozen=True):
    loose_slots: Slots
    bagged_slots: Slots
    sinking_slots: Count


class Draft(Facts, frozen=True):
    hand: Positive
    loose: Count
    bagged: Count


class PlayerCount(Facts, frozen=True):
    """The set-up for one number of players. `forfeits` and `extra_money` go by turn order."""

    players: int
    publishers: Positive
    superpowers: Positive
    bargain_bin: Count
    closed_loose_slots: Count
    slabs: Annotated[tuple[Price, ...], Meta(max_length=20)]
    forfeits: tuple[Count, ...]
    extra_money: tuple[Price, ...]


class Superpower(Facts, frozen=True):
    name: Name
    kind: Literal["immediate", "one_time", "ongoing"]
    text: Text = ""
    effect: Literal["by_hand", "sell_at_full_value", "sign", "cheaper_store_travel"] = "by_hand"
    count: Count = 0


class EndgameCard(Facts, frozen=True):
    """Pays for the comics that match: a prize a place for the `most`, or one for `each`."""

    name: Name
    kind: Literal["most", "each", "by_hand"]
    prizes: Annotated[tuple[Price, ...], Meta(max_length=6)] = ()
    zone: Literal["any", "loose", "bagged", "displayed"] = "any"
    of_publisher: bool = False
    signed: bool = False
    crossover: bool = False
    text: Text = ""

    def counts(self, zone: str, signed: bool, crossover: bool) -> bool:
        """Whether such a comic matches, its publisher aside."""
        return self.zone in ("any", zone) and signed >= self.signed and crossover >= self.crossover


class Switches(Facts, frozen=True):
    crossovers_count_for_both: bool


def board_side(players: int) -> str:
    return "small_side" if players <= 3 else "large_side"


def set_up_for(players: int, *within: str | int) -> Place:
    """Where an edition keeps what goes by the number of players."""
    return ("player_counts", PLAYERS.index(players), *within)
