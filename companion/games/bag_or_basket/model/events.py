"""The facts of a game. Stored for good: see `companion.engine.commands`."""

from companion.engine.commands import Die, Event
from companion.engine.commands import Joined as Joined
from companion.engine.editions.fixes import EditionFixed as EditionFixed
from companion.engine.seats import Level, Seat
from companion.games.bag_or_basket.model.board import Square
from companion.games.bag_or_basket.model.state import Ending, Mark, Outcome, Round, Sentence, Tally


class Thrown(Event, frozen=True):
    round: Round


class FaceCorrected(Event, frozen=True):
    round: Round


class DiePassed(Event, frozen=True):
    die: Die
    to: Seat


class PawnPut(Event, frozen=True):
    seat: Seat
    square: Square


class Moved(Event, frozen=True):
    seat: Seat
    square: Square
    may_take: bool
    waits: bool = False
    """A jump, after which nothing may be taken until the shopper's own next throw."""


class GoEnded(Event, frozen=True):
    seat: Seat


class Took(Event, frozen=True):
    seat: Seat
    mark: Mark


class PutBack(Event, frozen=True):
    seat: Seat
    stand: int
    refund: int


class CashSet(Event, frozen=True):
    seat: Seat
    cash: int


class Challenged(Event, frozen=True):
    shopper: Seat


class Reopened(Event, frozen=True):
    lane: int
    detective: Seat
    shopper: Seat


class ColoursShown(Event, frozen=True):
    colours: tuple[str, ...]


class ColourPicked(Event, frozen=True):
    colour: str


class DiscShown(Event, frozen=True):
    stand: int
    colour: str


class AdviceAsked(Event, frozen=True):
    pass


class Advised(Event, frozen=True):
    seat: Seat
    stand: int | None


class Accused(Event, frozen=True):
    stand: int


class Settled(Event, frozen=True):
    outcome: Outcome


class Pleaded(Event, frozen=True):
    thrower: Seat


class PleaThrown(Event, frozen=True):
    face: int


class Barred(Event, frozen=True):
    seat: Seat


class Punished(Event, frozen=True):
    sentence: Sentence


class Pardoned(Event, frozen=True):
    """The last sentence is taken back."""


class Left(Event, frozen=True):
    seat: Seat


class Readmitted(Event, frozen=True):
    seat: Seat


class Claimed(Event, frozen=True):
    seat: Seat
    tally: Tally


class Ended(Event, frozen=True):
    ending: Ending
    winners: tuple[Seat, ...]


class SteppedDown(Event, frozen=True):
    level: Level


AnyEvent = (
    Thrown
    | FaceCorrected
    | DiePassed
    | PawnPut
    | Moved
    | GoEnded
    | Took
    | PutBack
    | CashSet
    | Challenged
    | Reopened
    | ColoursShown
    | ColourPicked
    | DiscShown
    | AdviceAsked
    | Advised
    | Accused
    | Settled
    | Pleaded
    | PleaThrown
    | Barred
    | Punished
    | Pardoned
    | Left
    | Joined
    | Readmitted
    | Claimed
    | Ended
    | SteppedDown
    | EditionFixed
)

Events = tuple[AnyEvent, ...]
