"""What the table can report. A `price` is the host's, and needs `anyway`.

A late entry is priced at its place in the day's order, unless it says `at_value_now`.
"""

from typing import ClassVar, Literal

from companion.engine.commands import Command, Correction, SeatCommand
from companion.engine.game import Rows
from companion.engine.money import Cents
from companion.engine.private_lists import ListCommand
from companion.engine.seats import Seat
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.parts import Action, EndgameCard, Superpower
from companion.games.bagged_boarded.model.holdings import DealtCard, Zone
from companion.games.bagged_boarded.model.state import Pile, Side

Shop = Literal["mail_order", "bargain_bin", "sneak_preview"]


class DoChores(SeatCommand, frozen=True):
    cubes: int = 0

    repeats: ClassVar[bool] = True


class BuyHidden(SeatCommand, frozen=True):
    """Buy comics that nobody else sees. `chores` are cubes that paid for them, not entered yet."""

    shop: Shop
    count: int = 0
    price: Cents | None = None
    chores: int = 0


class Buy(SeatCommand, frozen=True):
    """Buy a card from a watched row."""

    card: CardId = ""
    price: Cents | None = None
    at_value_now: bool = False


class BuyByHero(SeatCommand, frozen=True):
    """Buy from a row that isn't watched. Only a referee needs the slot."""

    row: Side
    hero: Hero = ""
    slot: int | None = None
    price: Cents | None = None
    at_value_now: bool = False


class TakeSwag(SeatCommand, frozen=True):
    pass


class Sell(SeatCommand, frozen=True):
    """`partner` is a crossover's other hero, where the companion doesn't know it yet.

    With real coins, `signed` tells of an autograph that was never entered.
    """

    zone: Zone
    card: CardId = ""
    price: Cents | None = None
    at_value_now: bool = False
    partner: Hero = ""
    signed: bool = False


class SellByHero(SeatCommand, frozen=True):
    """Sell a hidden comic into a row that isn't watched."""

    zone: Side
    hero: Hero = ""
    price: Cents | None = None
    at_value_now: bool = False


class Sign(SeatCommand, frozen=True):
    cards: tuple[CardId, ...] = ()
    zone: Side = "bagged"


class Grade(SeatCommand, frozen=True):
    hero: Hero
    no_fee: bool = False


class Bag(SeatCommand, frozen=True):
    count: int = 0


class BagSigned(SeatCommand, frozen=True):
    card: CardId


class Unbag(SeatCommand, frozen=True):
    count: int = 0


class UnbagSigned(SeatCommand, frozen=True):
    card: CardId


class Display(SeatCommand, frozen=True):
    """Start a set or add to it. A referee counts hidden cards, so wants the signed ones apart."""

    hero: Hero
    cards: tuple[CardId, ...] = ()
    signed: tuple[CardId, ...] = ()


class SellSuperpower(SeatCommand, frozen=True):
    hero: Hero


class KeepSuperpower(SeatCommand, frozen=True):
    hero: Hero
    name: str = ""


class UseSuperpower(SeatCommand, frozen=True):
    name: str


class FinishSuperpower(SeatCommand, frozen=True):
    pass


class Claim(SeatCommand, frozen=True):
    """Fill a row of an action, or a reserve slot. Both count from 0."""

    action: Action
    row: int


class Boost(SeatCommand, frozen=True):
    action: Action
    boost: int

    repeats: ClassVar[bool] = True


class EndTurn(SeatCommand, frozen=True):
    pass


class Pass(SeatCommand, frozen=True):
    """Leave the rest of the claim on this row unused."""

    action: Action
    row: int


class Answer(SeatCommand, frozen=True):
    """This player bought the card in question, or sold it from `zone`."""

    question: int
    zone: Side | None = None


class NoteComics(ListCommand, frozen=True):
    """Add to the player's private list."""

    zone: Side
    cards: tuple[CardId, ...] = ()


class ForgetComics(ListCommand, frozen=True):
    cards: tuple[CardId, ...] = ()


class DeclareComics(SeatCommand, frozen=True):
    """With `more`, these go with those that the player has declared already."""

    zone: Side
    cards: tuple[CardId, ...] = ()
    more: bool = False


class DeclareAutographs(SeatCommand, frozen=True):
    """Of the player's displayed and bagged comics, these are signed and no others."""

    cards: tuple[CardId, ...] = ()


class DeclareSlab(SeatCommand, frozen=True):
    hero: Hero
    slab: Cents | None = None


class DeclareMoney(SeatCommand, frozen=True):
    part: Literal["cash", "endgame"]
    cents: Cents = 0


class FinishSetup(Command, frozen=True):
    pass


class FinishDraft(Command, frozen=True):
    pass


class EndDay(Command, frozen=True):
    """With `refilled`, the cards that last came into the rows were the clean-up, not sales."""

    refilled: bool = False


class SupplyOut(Command, frozen=True):
    """The Supply and its discard are empty, which ends the game. A referee sees that itself."""


class Refill(Command, frozen=True):
    """Deal these cards into a row's empty slots, from right to left."""

    row: Side
    cards: tuple[CardId, ...] = ()


class Sink(Command, frozen=True):
    row: Side


class CardLeft(Command, frozen=True):
    """A card has gone from a row, and nobody has said who bought it."""

    card: CardId = ""


class PutBack(Command, frozen=True):
    """A card that left its slot was only looked at."""

    card: CardId


class CardArrived(Command, frozen=True):
    """A card has come into a row. With `doubt`, one that it pushes off may have been bought."""

    row: Side
    card: CardId = ""
    doubt: bool = False


class Dismiss(Command, frozen=True):
    """The answer to a question is nobody."""

    question: int


class AdjustCash(Correction, frozen=True):
    seat: Seat
    how: Literal["give", "take", "set"]
    cents: Cents = 0


class PlaceComic(Correction, frozen=True):
    """Lay a comic face up before a player: in the set of `hero`, or else signed."""

    seat: Seat
    zone: Zone
    card: CardId = ""
    hero: Hero = ""


class HideComic(Correction, frozen=True):
    """Turn a player's comic face down."""

    card: CardId = ""


class SetAutograph(Correction, frozen=True):
    signed: bool
    card: CardId = ""


class SetSlab(Correction, frozen=True):
    seat: Seat
    hero: Hero
    slab: Cents | None = None


class SetSuperpower(Correction, frozen=True):
    seat: Seat
    held: bool
    name: str = ""


class SetUniqueHero(Correction, frozen=True):
    counted: bool
    hero: Hero = ""


class SetDay(Correction, frozen=True):
    day: int = 0


class SetLastDay(Correction, frozen=True):
    day: int | None = None


class SetSlot(Correction, frozen=True):
    row: Side
    slot: int
    card: CardId | None = None


class SetRows(Correction, frozen=True):
    rows: Rows


class StopWatching(Correction, frozen=True):
    """Go on without the camera."""


class SetCount(Correction, frozen=True):
    pile: Pile
    count: int = 0
    seat: Seat | None = None


class SetCubes(Correction, frozen=True):
    seat: Seat
    cubes: int = 0


class SetOrder(Correction, frozen=True):
    order: tuple[Seat, ...] = ()


class SetEndgameCards(Correction, frozen=True):
    """These are on the table, in place of any before. With `complete`, no more are to come."""

    cards: tuple[DealtCard, ...] = ()
    complete: bool = False


class NameEndgameCard(Correction, frozen=True):
    """Deal a card that the edition lacks."""

    card: EndgameCard
    publisher: str | None = None
    instead_of: DealtCard | None = None


class NameSuperpower(Correction, frozen=True):
    """Keep, for displaying this hero, a superpower that the edition lacks."""

    seat: Seat
    hero: Hero
    card: Superpower


class AboutTheBox(Command, frozen=True):
    """A word on the heroes and publishers that the real box has."""


class NameHero(AboutTheBox, frozen=True):
    """A cover shows a hero whom no picker offers. A new name replaces an unused placeholder."""

    name: str

    anyones: ClassVar[bool] = True


class NamePublisher(AboutTheBox, frozen=True):
    name: str


class MoveHero(AboutTheBox, frozen=True):
    hero: Hero = ""
    publisher: str = ""


class PairHeroes(AboutTheBox, frozen=True):
    """These two share this crossover."""

    hero: Hero = ""
    issue: int = 0
    partner: Hero = ""


class RenameHero(AboutTheBox, Correction, frozen=True):
    hero: Hero = ""
    name: str = ""


class RenamePublisher(AboutTheBox, Correction, frozen=True):
    publisher: str = ""
    name: str = ""


class SwapPublisher(AboutTheBox, Correction, frozen=True):
    """The table plays with another publisher than the one that was picked."""

    publisher: str = ""
    by: str = ""


class KeepMends(AboutTheBox, Correction, frozen=True):
    """Whether later games get what this one learns of heroes and publishers."""

    keep: bool


class DeclareAgain(Correction, frozen=True):
    seat: Seat
