"""Everything that the companion knows of a game, secrets included."""

from typing import Literal

from msgspec import Struct

from companion.engine.commands import Die, Dot
from companion.engine.seats import Level, Seat
from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.edition.plea import Penalty
from companion.games.bag_or_basket.model.board import Board, Square, board_of
from companion.games.bag_or_basket.model.rounds import Rounds

Carrier = Literal["basket", "handbag"]
Way = Literal["full", "half", "stolen"]
Outcome = Literal["nobody", "empty", "wrong", "caught", "called off"]
Ending = Literal["full list", "last in store", "no money", "host"]


class Round(Struct, frozen=True, omit_defaults=True):
    """A throw of the cycle, and what it meant when it was thrown."""

    die: Die
    face: int
    thrower: Seat
    dot: Dot | None = None
    special: int | None = None
    """The lane at half price."""
    camera: int | None = None
    """The lane under the camera."""
    moves: bool = True
    """Whether shoppers move and pick up."""


class Camera(Struct, frozen=True):
    """A blue throw and its challenge, filled in from top to bottom as it goes."""

    lane: int
    detective: Seat
    shopper: Seat | None = None
    colours: tuple[str, ...] = ()
    colour: str | None = None
    disc: int | None = None
    advice_asked: bool = False
    advice: tuple[tuple[Seat, int | None], ...] = ()
    named: int | None = None
    outcome: Outcome | None = None
    plea_thrower: Seat | None = None
    plea: int | None = None
    penalty: Penalty | None = None
    """Set with a `Sentence`, so never for a shopper who is barred."""


class Tally(Struct, frozen=True):
    """A check list added up."""

    full: int
    half: int
    stolen: int
    cash: int

    @property
    def goods(self) -> int:
        return self.full + self.half + self.stolen


class Mark(Struct, frozen=True):
    """A line of a check list. `throw` is 0 where the host wrote it in."""

    stand: int
    way: Way
    paid: int
    throw: int


class Sentence(Struct, frozen=True, omit_defaults=True):
    """A penalty that leaves the shopper in the store, and what it took from them."""

    seat: Seat
    throw: int
    penalty: Penalty
    fine: int = 0
    disc: Mark | None = None
    throws: int = 0


class Book(Struct, frozen=True):
    """One shopper's cash and check list."""

    cash: int
    marks: tuple[Mark, ...] = ()
    fines: int = 0

    @property
    def handbag(self) -> tuple[int, ...]:
        return tuple(mark.stand for mark in self.marks if mark.way == "stolen")

    @property
    def tally(self) -> Tally:
        ways = [mark.way for mark in self.marks]
        return Tally(ways.count("full"), ways.count("half"), ways.count("stolen"), self.cash)

    @property
    def by_stand(self) -> dict[int, Mark]:
        return {mark.stand: mark for mark in self.marks}

    def mark_for(self, stand: int) -> Mark | None:
        return next((mark for mark in self.marks if mark.stand == stand), None)

    def taken_on(self, throw: int) -> Mark | None:
        return next((mark for mark in self.marks if mark.throw == throw), None) if throw else None


class Floor(Struct, frozen=True):
    """The pawns, and how far each shopper has got with this throw."""

    pawns: tuple[Square | None, ...]
    real_discs: bool
    to_move: frozenset[Seat] = frozenset()
    browsing: frozenset[Seat] = frozenset()
    """They have moved next to a stand, and have yet to take or leave it."""
    jumpers: frozenset[Seat] = frozenset()
    """They have jumped under `jumper_waits`, and haven't thrown since."""


class State(Struct, frozen=True, kw_only=True):
    edition: Edition
    players: tuple[str, ...]
    bots: tuple[Seat, ...]
    in_store: tuple[Seat, ...]
    left: tuple[Seat, ...] = ()
    """Those out of the store who went home, and weren't barred."""
    joined: tuple[int, ...] = ()
    """For each latecomer, in the last seats, the throw after which they came."""
    rounds: Rounds[Round] = Rounds()
    d6_with: Seat = 0
    d12_with: Seat = 0
    camera: Camera | None = None
    found_empty: tuple[tuple[int, Camera], ...] = ()
    """Earlier throws whose challenge found an empty handbag, which a late entry can belie."""
    sentences: tuple[Sentence, ...] = ()
    claims: tuple[tuple[Seat, Tally], ...] = ()
    ending: Ending | None = None
    winners: tuple[Seat, ...] = ()

    books: tuple[Book, ...] | None = None
    """Kept from Scorekeeper level up."""
    floor: Floor | None = None
    """Kept at Referee level."""
    stepped_from: "State | None" = None
    """The game just before it last stepped down, with the books that it then handed over."""

    @property
    def level(self) -> Level:
        if self.floor:
            return Level.REFEREE
        return Level.SCOREKEEPER if self.books else Level.ASSISTANT

    @property
    def board(self) -> Board:
        return board_of(self.edition)

    @property
    def throw(self) -> int:
        """The number of the throw in play; 0 before the first."""
        return len(self.rounds)

    @property
    def empty_verdicts(self) -> tuple[tuple[int, Camera], ...]:
        """`found_empty`, and this throw's."""
        if self.camera and self.camera.outcome == "empty":
            return (*self.found_empty, (self.throw, self.camera))
        return self.found_empty

    def came_after(self, seat: Seat) -> int:
        """The last throw that this shopper wasn't there for."""
        from_the_end = seat - len(self.players)
        return self.joined[from_the_end] if -from_the_end <= len(self.joined) else 0

    def misses(self, seat: Seat, throw: int) -> bool:
        return any(s.seat == seat and 0 < throw - s.throw <= s.throws for s in self.sentences)

    def back_on(self, seat: Seat) -> int:
        """The first throw after those that this shopper is missing, or else 0."""
        ends = (s.throw + s.throws + 1 for s in self.sentences if s.seat == seat and s.throws)
        return max((end for end in ends if end > self.throw), default=0)

    def waits_after_jump(self, seat: Seat | None) -> bool:
        return bool(
            self.edition.switches.jumper_waits and self.floor and seat in self.floor.jumpers
        )

    def others(self, *seats: Seat | None) -> tuple[Seat, ...]:
        """Those still in the store, but for these."""
        return tuple(seat for seat in self.in_store if seat not in seats)
