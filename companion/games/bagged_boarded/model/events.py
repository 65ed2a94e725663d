"""The facts that commands come down to."""

from typing import Literal

from msgspec.structs import replace

from companion.engine.commands import Event
from companion.engine.editions.fixes import EditionFixed as EditionFixed
from companion.engine.money import Cents
from companion.engine.private_lists import Leaving
from companion.engine.seats import Level, Seat
from companion.games.bagged_boarded.edition.catalogue import CardId, Hero
from companion.games.bagged_boarded.edition.facts import Box
from companion.games.bagged_boarded.edition.mending import Mend
from companion.games.bagged_boarded.edition.parts import Action, EndgameCard, Superpower
from companion.games.bagged_boarded.model.holdings import DealtCard
from companion.games.bagged_boarded.model.state import (
    Cubes,
    Declarable,
    Earned,
    Ending,
    Pile,
    Place,
    Question,
    RestsOn,
    Running,
    Side,
    Slots,
    Stage,
    Task,
)

Cause = Literal["purchase", "return", "sale", "sink", "refill", "correction"]


class Paid(Event, frozen=True):
    """Money to a player, or from them if negative. With real coins it is only told."""

    seat: Seat
    cents: Cents
    why: str
    rests_on: RestsOn = ()

    def as_first_stored(self) -> Event:
        return replace(self, rests_on=())


class PutRight(Event, frozen=True):
    """What a player's payments at assumed numbers were short by, or if negative over by."""

    seat: Seat
    cents: Cents


class Owes(Event, frozen=True):
    """What the bank has yet to take from a player who has nothing."""

    seat: Seat
    cents: Cents


class CashCounted(Event, frozen=True):
    """A player's cash is the host's word now, and rests on no guess."""

    seat: Seat

    def as_first_stored(self) -> None:
        return None


class ComicPlaced(Event, frozen=True):
    """A comic now lies face up in this place, or with None is no player's face-up comic.

    Below Referee level, `at` is where in the day's order this changed a hero's value.
    """

    card: CardId
    place: Place | None
    at: Action | None = None

    def as_first_stored(self) -> Event:
        return replace(self, at=None)


class ChoresDone(Event, frozen=True):
    seat: Seat
    cubes: int

    def as_first_stored(self) -> None:
        return None


class SetGraded(Event, frozen=True):
    seat: Seat
    hero: Hero
    slab: Cents | None


class SlabsStacked(Event, frozen=True):
    """The slabs that are left, top first."""

    slabs: tuple[Cents, ...]


class RowChanged(Event, frozen=True):
    row: Side
    slots: Slots
    cause: Cause


class RefillBegan(Event, frozen=True):
    pass


class WatchingStopped(Event, frozen=True):
    pass


class QuestionOpened(Event, frozen=True):
    question: Question

    def as_first_stored(self) -> Event:
        return QuestionOpened(replace(self.question, moment=None))


class QuestionClosed(Event, frozen=True):
    number: int


class HeroCounted(Event, frozen=True):
    hero: Hero
    counted: bool = True


class SuperpowerEarned(Event, frozen=True):
    earned: Earned

    def as_first_stored(self) -> Event:
        return SuperpowerEarned(replace(self.earned, displayed=None, moment=None))


class SuperpowerRepriced(Event, frozen=True):
    earned: Earned


class SuperpowerSettled(Event, frozen=True):
    hero: Hero
    kept: bool = False

    def as_first_stored(self) -> Event:
        return SuperpowerSettled(self.hero)


class SuperpowersChanged(Event, frozen=True):
    seat: Seat
    superpowers: tuple[str, ...]
    spent: tuple[str, ...]


class SuperpowerRunning(Event, frozen=True):
    seat: Seat
    running: Running | None


class ListChanged(Event, frozen=True):
    """A player's private list. Only games from before lists had files hold it in an entry."""

    seat: Seat
    noted: tuple[tuple[CardId, Side], ...]
    doubt: Leaving | None = None


class DayBegan(Event, frozen=True):
    day: int


class CalendarSet(Event, frozen=True):
    day: int
    last_day: int | None


class GameEnded(Event, frozen=True):
    ending: Ending


class CardNamed(Event, frozen=True):
    """The game's edition gains one or the other."""

    superpower: Superpower | None = None
    endgame_card: EndgameCard | None = None


class BoxMended(Event, frozen=True):
    """What was said, and the heroes and publishers as they are with it."""

    mend: Mend
    box: Box


class HeroSeen(Event, frozen=True):
    hero: Hero


class TwinsSuspected(Event, frozen=True):
    signed: CardId
    displayed: CardId


class PublisherSwapped(Event, frozen=True):
    publisher: str
    by: str


class MendsKept(Event, frozen=True):
    keep: bool


class Attends(Event, frozen=True):
    seat: Seat
    present: bool


class EndgameDealt(Event, frozen=True):
    cards: tuple[DealtCard, ...]
    complete: bool


class Declared(Event, frozen=True):
    """Comics or money at the end; None takes a declaration back."""

    seat: Seat
    part: Declarable
    value: tuple[CardId, ...] | Cents | None


class SteppedDown(Event, frozen=True):
    level: Level


class RefereeEvent(Event, frozen=True):
    """A fact that only a referee keeps."""


class CardsMoved(RefereeEvent, frozen=True):
    """Face-down cards change piles. None stands for any place where cards lie face up."""

    source: Pile | None
    target: Pile | None
    count: int
    seat: Seat | None = None


class SupplyRanOut(RefereeEvent, frozen=True):
    pass


class StageBegan(RefereeEvent, frozen=True):
    stage: Stage
    action: Action | None = None


class CubesSet(RefereeEvent, frozen=True):
    cubes: tuple[int, ...]


class CubesPlaced(RefereeEvent, frozen=True):
    placed: Cubes


class TurnPassed(RefereeEvent, frozen=True):
    seat: Seat
    lingering: Seat | None = None


class OrderChanged(RefereeEvent, frozen=True):
    order: tuple[Seat, ...]


class TaskSet(RefereeEvent, frozen=True):
    task: Task


class TaskClosed(RefereeEvent, frozen=True):
    task: Task
    lapsed: bool = False


AnyEvent = (
    Paid
    | PutRight
    | Owes
    | CashCounted
    | ComicPlaced
    | ChoresDone
    | SetGraded
    | SlabsStacked
    | RowChanged
    | RefillBegan
    | WatchingStopped
    | QuestionOpened
    | QuestionClosed
    | HeroCounted
    | SuperpowerEarned
    | SuperpowerRepriced
    | SuperpowerSettled
    | SuperpowersChanged
    | SuperpowerRunning
    | ListChanged
    | DayBegan
    | CalendarSet
    | GameEnded
    | CardNamed
    | BoxMended
    | HeroSeen
    | TwinsSuspected
    | PublisherSwapped
    | MendsKept
    | Attends
    | EndgameDealt
    | Declared
    | SteppedDown
    | EditionFixed
    | CardsMoved
    | SupplyRanOut
    | StageBegan
    | CubesSet
    | CubesPlaced
    | TurnPassed
    | OrderChanged
    | TaskSet
    | TaskClosed
)
