"""All that the companion knows of a game. The bank and the referee are optional parts of it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import ClassVar, Literal, get_args

from msgspec import Struct

from companion.engine import game
from companion.engine.money import Cents
from companion.engine.private_lists import Leaving
from companion.engine.seats import Level, Seat
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.facts import Edition
from companion.games.bagged_boarded.edition.parts import Action, PlayerCount
from companion.games.bagged_boarded.model.holdings import DealtCard, DisplayedSet, Zone

Side = Literal["loose", "bagged"]
"""A side of a player's board, and the reserve row whose comics go there."""

SIDES: tuple[Side, Side] = ("loose", "bagged")

Slots = tuple[CardId | None, ...]
UNNAMED: CardId = "?"
"""A card in a row that no camera watches: the referee only knows that it is there."""

CommonPile = Literal["supply", "supply_discard", "bin", "bin_discard", "swag", "preview"]
COMMON_PILES: tuple[CommonPile, ...] = get_args(CommonPile)
Pile = Literal[CommonPile, "loose", "bagged", "drawn"]
Stage = Literal["setup", "draft", "claiming", "resolving", "cleanup"]
Ending = Literal["last_day", "supply", "host"]
Declarable = Literal["bagged", "loose", "cash", "endgame"]
"""What a player may have to declare at the end."""


class Stored(Struct, frozen=True, omit_defaults=True):
    """A piece of state that events carry, so its fields are never renamed."""


class Setup(game.Setup, frozen=True):
    edition: Edition
    publishers: tuple[str, ...]
    order: tuple[Seat, ...]
    endgame: tuple[DealtCard, ...] = ()
    learning: bool = False
    """A real box is on the table, and may differ from the edition's guesses. Below Referee level
    `publishers` are then only those that the host has named."""
    first_game: bool = False
    """It has two endgame cards, not three."""


class Place(Stored, frozen=True):
    """Where one of a player's comics lies face up. `hero` is that of its set."""

    seat: Seat
    zone: Zone
    signed: bool = False
    hero: Hero = ""


Shown = tuple[tuple[Hero, int], ...]
"""The comics on everybody's display, each as the hero of its set and its issue."""


class Moment(Stored, frozen=True):
    """What a value was read from, so that it can be read again once more of the box is known."""

    hero: Hero
    issue: int
    """Any solo issue, unless the value is a crossover's."""
    shown: Shown

    incidental: ClassVar[bool] = True
    """Another player's display doesn't make a tap stale, unless it changes the amount."""


class Basis(Stored, frozen=True):
    """What an amount is worked out from: so many `halves` of a hero's value, or extra cash."""

    moment: Moment | None = None
    halves: int = 2
    signed: bool = False
    turn: tuple[int, int] | None = None
    """For extra cash: the number of players, and the place in the turn order."""


RestsOn = tuple[tuple[Basis, int], ...]
"""The assumed parts of an amount, each with how often it is in it: negative if taken away."""


class Earned(Stored, frozen=True):
    """A superpower to keep or sell. Its price comes from `displayed` issues, if that is known."""

    seat: Seat
    hero: Hero
    price: Cents
    displayed: int | None = None
    moment: Moment | None = None


class Running(Stored, frozen=True):
    """A superpower in the middle of being played, and the autographs left in it."""

    name: str
    effect: Literal["sell_at_full_value", "sign"]
    left: int = 0


class Question(Stored, frozen=True):
    """A change in a row that more than one story fits. It keeps the prices of its moment."""

    number: int
    kind: Literal["bought", "sunk", "sold", "refill"]
    row: Side
    card: CardId
    hero: Hero
    value: Cents
    assumed: bool = False
    claimant: Seat | None = None
    powers: tuple[tuple[Seat, str], ...] = ()
    """Who was selling at full value then, and under which superpower."""
    maybe_refill: bool = False
    moment: Moment | None = None

    @property
    def lapses(self) -> bool:
        """An offer that needs no answer: a card that sank was most likely not bought."""
        return self.kind == "sunk" and self.claimant is None


class Declaration(Struct, frozen=True):
    bagged: tuple[CardId, ...] | None = None
    loose: tuple[CardId, ...] | None = None
    cash: Cents | None = None
    endgame: Cents | None = None


class Player(Struct, frozen=True, cache_hash=True):
    """`bagged` and `loose` are the signed comics, which lie face up. No rule reads `noted`."""

    sets: tuple[DisplayedSet, ...] = ()
    bagged: tuple[CardId, ...] = ()
    loose: tuple[CardId, ...] = ()
    superpowers: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    running: Running | None = None
    noted: tuple[tuple[CardId, Side], ...] = ()
    declared: Declaration = Declaration()
    doubt: Leaving | None = None
    """What the private list has to ask its owner."""

    def set_of(self, hero: Hero) -> DisplayedSet | None:
        for each in self.sets:
            if each.hero == hero:
                return each
        return None


class Piles(Struct, frozen=True):
    supply: int = 0
    supply_discard: int = 0
    bin: int = 0
    bin_discard: int = 0
    swag: int = 0
    preview: int = 0


class Hand(Struct, frozen=True):
    """How many cards a player has face down, and has drawn to choose from."""

    loose: int = 0
    bagged: int = 0
    drawn: int = 0


class Cubes(Stored, frozen=True):
    """Cubes on the board: a claim on a `row` or reserve slot, or one `boost`."""

    seat: Seat
    action: Action
    cubes: int
    row: int | None = None
    boost: int | None = None
    travel: int = 0


class Task(Stored, frozen=True):
    """A claim that is being resolved: the cards still to draw, and what is `left` to use."""

    seat: Seat
    action: Action
    row: int
    left: int
    to_draw: int = 0
    no_fee: bool = False


class Referee(Struct, frozen=True):
    """`lingering` has just claimed, and may go on boosting until the next player moves."""

    order: tuple[Seat, ...]
    piles: Piles
    hands: tuple[Hand, ...]
    cubes: tuple[int, ...]
    stage: Stage = "setup"
    placed: tuple[Cubes, ...] = ()
    turn: Seat = 0
    turn_begun: bool = False
    lingering: Seat | None = None
    action: Action | None = None
    tasks: tuple[Task, ...] = ()
    supply_ran_out: bool = False


class Move(Struct, frozen=True):
    """A comic went on display or came off it. `was_in` is the hero of the set that it left."""

    at: Action
    card: CardId
    was_in: Hero


class Today(Struct, frozen=True):
    """What the day's later entries depend on."""

    chores: tuple[tuple[Seat, int], ...] = ()
    moves: tuple[Move, ...] = ()
    earned: tuple[Earned, ...] = ()
    """The superpowers that have been sold, or still may be."""
    graded: tuple[tuple[Seat, Hero], ...] = ()
    asked: int = 0
    """How many questions came before today."""


class State(Struct, frozen=True):
    """`cash` is kept from Scorekeeper level up; `rows` with a camera, or by a referee."""

    setup: Setup
    players: tuple[Player, ...]
    slabs: tuple[Cents, ...]
    rows: tuple[Slots, Slots] | None
    watched: bool
    cash: tuple[Cents, ...] | None
    referee: Referee | None
    day: int = 1
    last_day: int | None = None
    ending: Ending | None = None
    unique_heroes: tuple[Hero, ...] = ()
    earned: tuple[Earned, ...] = ()
    sunk: tuple[Side, ...] = ()
    lifted: tuple[tuple[CardId, Side, int], ...] = ()
    """Cards that have left a slot since its row last slid or was filled."""
    refilling: bool = True
    questions: tuple[Question, ...] = ()
    asked: int = 0
    today: Today = Today()
    endgame_open: bool = False
    """The game began with no endgame cards, and the table has yet to say which it has."""
    guessed: tuple[tuple[Seat, Basis, int], ...] = ()
    """What each player has been paid at assumed numbers, so that it can be put right."""
    owing: tuple[tuple[Seat, Cents], ...] = ()
    seen: tuple[Hero, ...] = ()
    """The heroes that have been named or, while the box is being learnt, have turned up."""
    twins: tuple[tuple[CardId, CardId], ...] = ()
    """A signed crossover and one that its owner then displayed, which may be the same card."""
    keeps_mends: bool = True
    left: tuple[Seat, ...] = ()
    """Who has gone home early."""
    stepped_from: "State | None" = None
    """The game just before it last stepped down, with the books that it then handed over."""

    @property
    def edition(self) -> Edition:
        return self.setup.edition

    @property
    def names(self) -> tuple[str, ...]:
        return self.setup.seating.players

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def for_count(self) -> PlayerCount:
        return self.edition.for_players(len(self.players))

    @property
    def level(self) -> Level:
        if self.referee:
            return Level.REFEREE
        return Level.SCOREKEEPER if self.cash else Level.ASSISTANT

    @property
    def named_publishers(self) -> tuple[str, ...]:
        tokens = (each.publisher for each in self.setup.endgame if each.publisher)
        return tuple(dict.fromkeys((*self.setup.publishers, *tokens)))

    @property
    def open_twins(self) -> Iterator[tuple[CardId, CardId]]:
        cards = self.edition.catalogue.cards
        for signed, shown in self.twins:
            bag, display = self.owned.get(signed), self.owned.get(shown)
            if bag and display and display.hero and bag == Place(display.seat, "bagged", True):
                partners = self.edition.grouping.partners(display.hero, cards[shown].issue)
                if cards[signed].heroes[0] in partners and not display.signed:
                    yield signed, shown

    def row(self, side: Side) -> Slots:
        return self.rows[SIDES.index(side)] if self.rows else ()

    def listed(self, seat: Seat, side: Side) -> list[CardId]:
        """What a player's private list has on that side, and that hasn't turned up since."""
        return [c for c, at in self.players[seat].noted if at == side and c not in self.face_up]

    @property
    def owned(self) -> Mapping[CardId, Place]:
        """The comics that lie face up in front of the players."""
        return _owned(self.players)

    @property
    def face_up(self) -> frozenset[CardId]:
        return _face_up(self.players, self.rows)


# Most commands move no face-up comic, so these are kept from one state to the next.
@lru_cache(maxsize=16)
def _owned(players: tuple[Player, ...]) -> dict[CardId, Place]:
    places = {}
    for seat, player in enumerate(players):
        for each in player.sets:
            for comic in each.comics:
                places[comic.card] = Place(seat, "displayed", comic.signed, each.hero)
        for side in SIDES:
            for card in getattr(player, side):
                places[card] = Place(seat, side, signed=True)
            for card in getattr(player.declared, side) or ():
                places[card] = Place(seat, side)
    return places


@lru_cache(maxsize=16)
def _face_up(players: tuple[Player, ...], rows: tuple[Slots, Slots] | None) -> frozenset[CardId]:
    in_rows = (card for slots in rows or () for card in slots if card)
    return frozenset((*_owned(players), *in_rows))
