"""The one contract that every game keeps. All of it is pure: no clock, randomness or I/O."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from random import Random
from typing import Any, Generic, Protocol, TypeVar, get_args

from msgspec import Struct

from companion.engine.commands import Command, Die, Dot, Event
from companion.engine.editions import BaseEdition
from companion.engine.editions.form import Editor
from companion.engine.errors import BadInput, Refusal
from companion.engine.money import Unit
from companion.engine.options import Option, Pick, PickSeveral
from companion.engine.patches import PatchRules
from companion.engine.private_lists import ListRules
from companion.engine.recap import Recap
from companion.engine.seats import Level, Seat, Viewer
from companion.engine.words import Message, Words, say

State = TypeVar("State")
Edition = TypeVar("Edition", bound=BaseEdition)
OwnSetup = TypeVar("OwnSetup", bound="Setup")
OwnCommand = TypeVar("OwnCommand", bound=Command)
OwnEvent = TypeVar("OwnEvent", bound=Event)
View = TypeVar("View")
Seen = TypeVar("Seen", contravariant=True)

Rows = tuple[tuple[str | None, ...], ...]
"""The card in each slot of each row, left to right; None where a slot is empty."""

Preview = Callable[[State, Sequence[Any], Viewer], Words]
"""What some commands of one kind and one seat would lead to, as far as this viewer may know."""


class Seating(Struct, frozen=True):
    """What the host settles for any game before it starts."""

    level: Level
    players: tuple[str, ...]
    bots: tuple[Seat, ...] = ()
    camera: bool = False
    colours: tuple[str, ...] = ()
    """What each seat has picked, if anything: see `colours.py`."""


class Setup(Struct, frozen=True):
    """All that a game starts from; stored with it. Each game adds its edition and its deal."""

    seating: Seating


class Status(Struct, frozen=True):
    """The public facts that the table, the dice and the lamps need from any game."""

    level: Level
    over: bool = False
    winners: tuple[Seat, ...] = ()
    assumed: tuple[str, ...] = ()
    """The edition's places, unchecked, that the result rests on."""
    due: Die | None = None
    thrower: Seat | None = None
    lamps: tuple[tuple[Dot, int], ...] = ()
    """The lit lamps, each a colour and a lane."""
    alarm: str = ""
    """Why the buzzer should sound, in the game's own word. It sounds when this changes."""
    grave: bool = False
    """The alarm is bad news for somebody, and sounds like it."""
    listening: Seat | None = None
    """Who has asked the others something that not all have answered. A bot there waits."""
    hold_up: Words = ""
    """What the next throw waits for, while no die is due."""
    left: tuple[Seat, ...] = ()
    """Who has left early, in a game that takes `Leave`."""

    @property
    def why_no_die(self) -> Words:
        why = say("The game is over.") if self.over else self.hold_up
        return say("No die is due. %(why)s", why=why) if why else say("No die is due.")


class Line(Struct, frozen=True):
    """A line of the log. `secret` replaces `text` for `known_to`, and for all after the end."""

    text: Words
    secret: Words = ""
    known_to: tuple[Seat, ...] = ()

    @classmethod
    def say(cls, text: str, /, **arguments: object) -> "Line":
        """One with no secret, from a marked text."""
        return cls(Message(text, arguments))

    def told_to(self, viewer: Viewer, *, over: bool) -> Words:
        return self.secret if self.secret and (over or viewer.seat in self.known_to) else self.text


class Bot(Protocol[Seen]):
    """A player who knows only its seat's view."""

    def watch(self, view: Seen) -> None:
        """Notice what is showing. Called after every entry."""

    def choose(self, view: Seen, options: Sequence[Option]) -> Command:
        """One of the options, filled in."""


@dataclass(frozen=True, kw_only=True)
class RowRules(Generic[State]):
    """How a game with rows of cards makes sense of the camera."""

    titles: tuple[Words, ...]
    rows: Callable[[State], Rows | None]
    """The rows as the game has them, or None while they aren't tracked."""
    cards: Callable[[State], Sequence[str]]
    """Every card in play, in catalogue order."""
    edition: Callable[[State], BaseEdition]
    """With the names that the game has learnt since it began."""
    card_named: Callable[[State, str], str | None]
    """The card in play that a deck's id or a typed name stands for."""
    explain: Callable[[State, Rows], tuple[Command, ...]]
    """The commands that lead from the game's rows to these, with a question for the table
    wherever more than one story fits. A refusal says why there are none."""
    adopt: Callable[[State, Rows], Command]
    """The correction that makes the game's rows these."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State, Edition, OwnSetup, OwnCommand, OwnEvent, View]):
    id: str
    title: str
    players: range
    levels: Mapping[Level, Words]
    """What the companion keeps at each level, in a line."""

    setup_type: type[OwnSetup]
    edition_type: type[Edition]
    command_type: object
    event_type: object
    default_edition: Callable[[], Edition]

    questions: Callable[[Edition], Sequence[Pick | PickSeveral]]
    """What to ask the host before a game with this edition. A pick's first choice is its
    default, and every question may go unanswered."""
    prepare: Callable[[Seating, Edition, Mapping[str, Any], Random], OwnSetup]
    """The set-up for a seating, an edition and those answers, or a refusal. The random source
    draws what the host leaves to the companion."""
    begin: Callable[[OwnSetup], State]

    decide: Callable[[State, OwnCommand], tuple[OwnEvent, ...]]
    """The rules: the events that follow from a command, or a refusal."""
    evolve: Callable[[State, OwnEvent], State]
    """Apply a fact, and never judge it."""
    options: Callable[[State, Seat | None], Sequence[Option]]
    """What a seat may do now or, with no seat, what is the whole table's to enter. Throws are
    not listed: `status` says which die is due."""
    view: Callable[[State, Viewer], View]
    """All that this viewer may know."""

    corrections: Callable[[State, Seat | None], Sequence[Option]]
    """The host's corrections, on the shared screen or with a seat opened. Unlike options they
    may be refused, where the answers are physically impossible."""
    narrate: Callable[[State, OwnCommand, Sequence[OwnEvent]], Line]
    """The log's line for a command and its events, given the state before them."""
    status: Callable[[State], Status]

    money_unit: Unit = "cents"
    """What its players count in, and so what an amount field shows."""
    previews: Mapping[type[Command], Preview[State]] = field(default_factory=dict)
    row_rules: RowRules[State] | None = None
    patch_rules: PatchRules[State] | None = None
    list_rules: ListRules[State] | None = None
    bot: Callable[[Seat, Random], Bot[View]] | None = None
    """Set if bots can sit among people at Referee level, which takes a game with no hands."""
    recap: Recap[State, OwnSetup] = field(default_factory=Recap)
    editor: Editor[State, Edition] | None = None
    """Set if its edition can be changed in the pages, and by `FixEdition` during a game."""

    def check_player_count(self, count: int) -> None:
        if count not in self.players:
            raise Refusal.say(
                "%(game)s is for %(least)s to %(most)s players, not %(count)s.",
                game=self.title,
                least=self.players[0],
                most=self.players[-1],
                count=count,
            )

    def check_bots(self, seating: Seating) -> None:
        seats = range(len(seating.players) if self.bot and seating.level is Level.REFEREE else 0)
        if len(set(seating.bots).intersection(seats)) != len(seating.bots):
            raise BadInput.say("No bot can sit there.")

    def takes(self, command: type[Command]) -> bool:
        return command in get_args(self.command_type)

    def after(self, state: State, events: Sequence[OwnEvent]) -> State:
        return reduce(self.evolve, events, state)

    def play(self, state: State, command: OwnCommand) -> State:
        return self.after(state, self.decide(state, command))


AnyGame = Game[Any, Any, Any, Any, Any, Any]
"""The platform only hands a game back what it got from it, whatever the types are."""

Games = Mapping[str, AnyGame]
"""By their ids."""
