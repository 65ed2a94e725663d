"""Shoppers round a virtual table: one true game of Bag or Basket?, reported at any level.

The true game is always played in full, as at Referee level. Below that level the pawns move
unreported, and only what people would tap reaches the companion.
"""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from companion.engine.commands import FACES, Command, SeatCommand, Throw
from companion.engine.game import Seating
from companion.engine.seats import Level, Seat, Viewer
from companion.games.bag_or_basket.bots.shopper import CAREFUL, RECKLESS, ShopperBot, Temperament
from companion.games.bag_or_basket.edition.facts import Edition
from companion.games.bag_or_basket.model import commands as cmd
from companion.games.bag_or_basket.model import events as ev
from companion.games.bag_or_basket.model.state import Book, Floor, State
from companion.games.bag_or_basket.rules import challenge, dice, ending, progress
from companion.games.bag_or_basket.rules.decide import consequences, decide
from companion.games.bag_or_basket.rules.game import GAME
from companion.games.bag_or_basket.rules.progress import Stage
from companion.games.bag_or_basket.rules.setup import StoreSetup, begin, prepare
from companion.games.bag_or_basket.rules.views.view import View

TEMPERAMENTS = (CAREFUL, CAREFUL, RECKLESS)
"""Drawn from for each seat. A table of careful shoppers would hardly ever meet a detective."""

REPORTED: dict[Level, tuple[type[Command], ...]] = {
    Level.ASSISTANT: (Throw, cmd.Challenge, cmd.Plead),
    Level.SCOREKEEPER: (
        *(Throw, cmd.Challenge, cmd.Plead),
        *(cmd.Take, cmd.PickColour, cmd.Show, cmd.Accuse),
    ),
}


class Shoppers:
    def __init__(
        self,
        seating: Seating,
        seed: int,
        random_seats: Collection[Seat] = (),
        *,
        edition: Edition | None = None,
        temperaments: Mapping[Seat, Temperament] | None = None,
    ) -> None:
        self._rng, self._dice = Random(f"{seed} hands"), Random(f"{seed} dice")
        self._setup = prepare(seating, edition or GAME.default_edition(), {}, self._rng)
        self._seats = range(len(seating.players))
        drawn = {
            s: CAREFUL if random_seats else self._rng.choice(TEMPERAMENTS) for s in self._seats
        }
        self.temperaments = {
            seat: temperament
            for seat, temperament in (drawn | dict(temperaments or {})).items()
            if seat not in random_seats
        }
        self._minds = {
            seat: ShopperBot(seat, Random(f"{seed} seat {seat}"), temperament)
            for seat, temperament in self.temperaments.items()
        }
        in_full = replace(self._setup.seating, level=Level.REFEREE)
        self._truth = begin(replace(self._setup, seating=in_full, real_discs=False))
        self._unreported: deque[Command] = deque()
        self._last_to_act = 0
        self.acts: list[Command] = []
        """Everything that the virtual hands have done, reported or not."""

    @property
    def setup(self) -> StoreSetup:
        return self._setup

    def next_step(self, state: State, bots: Collection[Seat]) -> Command | None:
        if state.ending:
            return None
        if state.floor:
            self._truth = state
            return self._act(state, bots)
        while not self._unreported:
            if state.claims and (confirm := GAME.options(state, None)):
                return confirm[0].command
            act = None if self._truth.ending else self._act(state, bots)
            if not act:
                return None
            events = decide(self._truth, act)
            self._truth = GAME.after(self._truth, events)
            if isinstance(act, REPORTED[state.level]):
                self._unreported.append(act)
            self._unreported.extend(self._in_words(state, events))
        report = self._unreported[0]
        if isinstance(report, SeatCommand) and report.seat not in bots:
            return None
        return self._unreported.popleft()

    def _act(self, state: State, bots: Collection[Seat]) -> Command | None:
        """The next thing done in the true game."""
        act = self._seats_act(state, bots)
        floor, due = self._truth.floor, dice.due(self._truth)
        if not act and due and due[1] in bots and floor and not floor.browsing:
            act = self._dice.choice(FACES[due[0]])
        if act:
            self.acts.append(act)
        if isinstance(act, Throw):
            # All that a throw showed is still showing just before the next.
            for seat in self._minds.keys() & self._truth.in_store:
                self._look(seat)
            self._last_to_act = 0
        return act

    def _seats_act(self, state: State, bots: Collection[Seat]) -> Command | None:
        truth = self._truth
        detective = truth.camera.detective if truth.camera else None
        # On round the table. The detective goes last, so as to hear any advice.
        for seat in sorted(truth.in_store, key=lambda s: (s == detective, s < self._last_to_act)):
            if state.floor and seat not in bots:
                continue
            if not (options := GAME.options(truth, seat)):
                continue
            self._last_to_act = seat
            if seat in self._minds:
                act = self._minds[seat].choose(self._look(seat), options)
            else:
                act = self._rng.choice(options).at_random(self._rng)
            if isinstance(act, cmd.Take) and state.books and seat not in bots:
                # A person who has taken over this seat keeps its check list.
                return cmd.TakeNothing(seat, act.throw)
            return act
        return None

    def _look(self, seat: Seat) -> View:
        view = GAME.view(self._truth, Viewer(seat))
        self._minds[seat].watch(view)
        return view

    def _in_words(self, state: State, events: ev.Events) -> Iterator[Command]:
        """What people have to tell the companion, since at its level it can't see for itself."""
        truth = self._truth
        for event in events:
            match event:
                case ev.Settled("nobody") if truth.camera:
                    if progress.shopping_beside(truth, truth.camera.detective):
                        yield cmd.NobodyThere(truth.camera.detective)
                case ev.Settled(("empty" | "wrong" | "caught") as outcome) if truth.camera:
                    if not state.books:
                        yield cmd.Settle(truth.camera.detective, outcome)
                case ev.Ended("full list" | "no money") if state.books:
                    yield cmd.ConfirmWinner()
                case ev.Ended("no money", winners):
                    yield cmd.NameWinners(winners)
                case ev.Ended("full list", winners):
                    yield from self._paper_claims(state, winners)

    def _paper_claims(self, state: State, winners: tuple[Seat, ...]) -> Iterator[Command]:
        truth, adds_up = self._truth, False
        assert truth.books
        for seat in progress.finishers(truth):
            tally = truth.books[seat].tally
            counts = tally.full, tally.half, tally.stolen
            adds_up |= progress.adds_up(truth.edition, progress.tally_of(truth.edition, *counts))
            cash = None if ending.counts_tell_cash(state, seat) else tally.cash
            yield cmd.Claim(seat, *counts, cash)
        # After a fix of the prices or the purse, a true list may not add up.
        yield cmd.ConfirmWinner() if adds_up else cmd.NameWinners(winners)

    def catch_up(self, state: State) -> None:
        self._unreported.clear()
        if state.floor:
            self._truth = state
            return
        truth = replace(state, books=state.books or self._paper_books(state))
        assert self._truth.floor
        since = tuple(state.rounds)[self._truth.throw :]
        jumpers = self._truth.floor.jumpers.difference(thrown.thrower for thrown in since)
        truth = replace(truth, floor=replace(self._pawns_for(truth), jumpers=jumpers))
        camera = truth.camera
        events: ev.Events = ()
        if camera and camera.shopper is not None and progress.stage(state) is Stage.SETTLE:
            truth = GAME.evolve(truth, ev.Challenged(camera.shopper))
            events = challenge.open_handbag(truth, camera.shopper)
        events += consequences(GAME.after(truth, events))
        self._truth = GAME.after(truth, events)
        self._unreported.extend(self._in_words(state, events))

    def _paper_books(self, state: State) -> tuple[Book, ...]:
        """The true check lists, less whatever was taken on a throw that has been undone."""
        purse, books = state.edition.prices.purse, self._truth.books or ()
        kept = ((tuple(m for m in b.marks if m.throw <= state.throw), b.fines) for b in books)
        return tuple(
            Book(max(0, purse - fines - sum(m.paid for m in marks)), marks, fines)
            for marks, fines in kept
        )

    def _pawns_for(self, truth: State) -> Floor:
        """The pawns stay where they stand, and move on a throw that a person has just made."""
        old = self._truth.floor
        assert old
        pawns = tuple(at or self._rng.choice(truth.board.shaded) for at in old.pawns)
        seats = frozenset(seat for seat in truth.in_store if not truth.misses(seat, truth.throw))
        if truth.camera and (truth.camera.shopper is not None or truth.camera.outcome):
            return Floor(pawns, real_discs=False)
        if truth.throw > self._truth.throw and truth.rounds[-1].moves:
            return Floor(pawns, real_discs=False, to_move=seats)
        if truth.throw == self._truth.throw:
            return Floor(pawns, False, old.to_move & seats, old.browsing & seats)
        return Floor(pawns, real_discs=False)

    def results(self, state: State) -> list[dict[str, Any]]:
        tallies = (book.tally for book in state.books or self._truth.books or ())
        return [
            {
                "name": state.players[seat],
                "full": tally.full,
                "half": tally.half,
                "stolen": tally.stolen,
                "cash": tally.cash,
                "out": seat not in state.in_store,
            }
            for seat, tally in enumerate(tallies)
        ]
