"""Whole games in which a synthetic camera reads the players' patches, with hands and knocks.

    python -m benchmarks.camera_displays [GAMES [FIRST_SEED]]

Each patch is its part of a 12-megapixel picture, read by the real reader for the real reconciler.
The rows are told as they truly are: `camera_games` measures those. An entry is wrong unless the
true cardboard bears it out, and a phantom if no card had moved.
"""

import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import filterfalse, takewhile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import decks
from companion.devices.camera.cards import enrol_practice_deck
from companion.devices.camera.entering.reconcile import Slot
from companion.devices.camera.entering.reconciler import Reconciler
from companion.engine.commands import Command
from companion.engine.game import Seating
from companion.engine.seats import Level, Seat
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.model import commands as c
from companion.games.bagged_boarded.printing.practice_deck import cards_of
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.rules.referee.tasks import busy_seats
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.storage.journal import Journal
from companion.table.snapshot import LiveGame
from companion.table.table import Table
from companion.virtual.frames import Conditions, WholeTable
from companion.virtual.people import Heap, MoveCards
from companion.virtual.play import PLAYERS
from tests.games.bagged_boarded.oracle import check_end
from vision.match.recogniser import Recogniser
from vision.patches.reader import PatchReader
from vision.pictures import Picture, shrink

FAULTS = ("wrong entries", "phantom entries")
SIZE = (4056, 3040)
CARDS = cards_of(default_edition())


@cache
def _art(card: str) -> Picture:
    return shrink(CARDS.picture(card), 330)


class Evening:
    def __init__(
        self, table: Table, reconciler: Reconciler, recogniser: Recogniser, seed: int
    ) -> None:
        self.counts = Counter(dict.fromkeys(FAULTS, 0))
        self._table, self._reconciler, self._rng = table, reconciler, Random(seed)
        players, usual = 2 + seed % 5, Conditions.at_random(seed)
        # Six patches fill the picture, and the far ones are only just large enough.
        zoom = 1 if players > 4 else self._rng.uniform(0.95, 1)
        conditions = replace(
            usual, zoom=zoom, tilt=usual.tilt / 3, roll=usual.roll / 4, glare=usual.glare / 2
        )
        self._scene = WholeTable(_art, players, conditions, SIZE)
        self._readers = [PatchReader(recogniser) for _ in range(players)]
        self._lying: list[tuple[Heap, ...]] = [()] * players
        self._unentered: list[Command] = []
        self._bump = (0.0, 0.0, 0.0)
        seating = Seating(list(Level)[seed % len(Level)], PLAYERS[:players], camera=True)
        self._people = Collectors(seating, seed)

    def play(self) -> None:
        self._table.start(GAME, self._people.setup)
        seats = range(len(self._readers))
        self._reconciler.see(((Slot(),) * 5,) * 2, unbroken=True)
        for seat in seats:
            self._look(seat, ())
        while step := self._people.next_step(self._live.state, seats):
            if not isinstance(step, MoveCards):
                self._enter(step)
                continue
            self._reconciler.see(tuple(tuple(map(Slot, row)) for row in step.rows), unbroken=True)
            for seat, heaps in enumerate(step.patches):
                if self._is_news(seat, heaps):
                    self._move(seat, heaps)
        check_end(self._people, self._live.state)  # type: ignore[no-untyped-call]

    def _enter(self, command: Command) -> None:
        """A referee takes the rest of a set only once its superpower has been dealt with."""
        if isinstance(command, c.Display):
            self._unentered.append(command)
        else:
            self._table.submit(command)
        while self._unentered and not (self._live.state.referee and busy_seats(self._live.state)):
            self._table.submit(self._unentered.pop(0))

    def _is_news(self, seat: Seat, heaps: tuple[Heap, ...]) -> bool:
        """To save time, a heap that has gone is seen to go with the patch's next change."""
        state, new = self._live.state, set(heaps).difference(self._lying[seat])
        return any(state.cash or state.ending or h.tokens or h.cards[1:] for h in new)

    def _move(self, seat: Seat, heaps: tuple[Heap, ...]) -> None:
        rng, was = self._rng, self._lying[seat]
        idle = []
        if self._happens("knocks", 0.06):
            self._bump = (rng.uniform(-25, 25), rng.uniform(-20, 20), rng.uniform(-0.7, 0.7))
            idle += self._look(seat, was)
        if self._happens("resting hands", 0.2):
            idle += self._look(seat, was, (rng.uniform(-220, 220), rng.uniform(-180, 120)))
        new = next(
            (h for h in heaps if h.cards[2:] and h.name not in (old.name for old in was)), None
        )
        if new and self._happens("sets laid in two goes", 0.3):
            two = Heap(new.name, new.cards[:2], new.tokens)
            idle += self._look(
                seat,
                tuple(two if heap is new else heap for heap in heaps if heap is new or heap in was),
            )
        self.counts["phantom entries"] += len(idle)
        before = self._live.state
        self._look(seat, heaps)
        self._lying[seat], board, now = heaps, self._people.table.boards[seat], self._live.state
        due = {
            "displays": [
                [card for card in cards if not (card in before.owned and before.owned[card].hero)]
                for cards in board.sets.values()
            ],
            "autographs": [
                [h.name] for h in heaps if h.name in h.tokens and h.name not in before.owned
            ],
        }
        for kind, moves in due.items():
            for cards in filter(None, moves):
                done = all(
                    x in now.owned and (now.owned[x].hero or kind != "displays") for x in cards
                )
                self.counts.update({kind: 1, f"{kind} unasked": done})

    def _look(
        self, seat: Seat, heaps: tuple[Heap, ...], hand: tuple[float, float] | None = None
    ) -> list[Command | None]:
        """What the camera enters on seeing this."""
        rng, head = self._rng, self._live.head
        picture, corners = self._scene.draw_patch(
            seat,
            heaps,
            hand=hand,
            bump=self._bump,
            flicker=rng.uniform(0.9, 1.1),
            take=rng.randrange(10**6),
        )
        reading, seconds = decks.timed(lambda: self._readers[seat].read(picture, corners))
        self._reconciler.see_patch(seat, reading)
        self.counts.update({"readings": 1, "ms": round(1000 * seconds)})
        entered = [
            e.command for e in takewhile(lambda e: e is not head, self._live.head.and_earlier())
        ]
        for wrong in filterfalse(self._is_true, entered):
            self.counts["wrong entries"] += 1
            print(f"Wrong: {wrong}")
        return entered

    def _is_true(self, command: Command | None) -> bool:
        table = self._people.table
        match command:
            case c.Display(seat, hero, cards, signed):
                return {*cards, *signed} <= set(table.boards[seat].sets.get(hero, ()))
            case c.Sign(seat, cards, _):
                return set(cards) <= table.signed.intersection(table.boards[seat].bagged)
            case c.DeclareComics(seat, _, cards):
                return set(cards) <= set(table.boards[seat].bagged)
            case c.Answer(seat, number, _):
                history = (q for e in self._live.head.and_earlier() for q in e.state.questions)
                card = next(question.card for question in history if question.number == number)
                return card in (*table.boards[seat].loose, *table.boards[seat].bagged)
        return False

    def _happens(self, what: str, chance: float) -> bool:
        happens = self._rng.random() < chance
        self.counts[what] += happens
        return happens

    @property
    def _live(self) -> LiveGame:
        live = self._table.snapshot().live
        assert live
        return live


def main(games: int = 20, first_seed: int = 3000) -> int:
    decks.one_thread()
    total = Counter[str]()
    with TemporaryDirectory() as folder, Journal(Path(folder)) as journal:
        table = Table(journal)
        recogniser = Recogniser(enrol_practice_deck(Path(folder) / "decks", CARDS))
        reconciler = Reconciler(table, lambda: None)
        for seed in range(first_seed, first_seed + games):
            evening = Evening(table, reconciler, recogniser, seed)
            evening.play()
            total.update(evening.counts)
            print(f"Seed {seed}: {_in_words(evening.counts)}", flush=True)
        reconciler.close()
    print(f"{games} games: {_in_words(total)}")
    return any(total[fault] for fault in FAULTS)


def _in_words(counts: Counter[str]) -> str:
    parts = [
        f"{counts[f'{k} unasked']} of {counts[k]} {k} unasked" for k in ("displays", "autographs")
    ]
    rest = (*FAULTS, "knocks", "resting hands", "sets laid in two goes", "readings")
    parts += (f"{counts[what]} {what}" for what in rest)
    return f"{', '.join(parts)} of {counts['ms'] // counts['readings']} ms"


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
