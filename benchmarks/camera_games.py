"""Whole games under a synthetic camera, with hands, knocks and flicker.

    python -m benchmarks.camera_games [GAMES [FIRST_SEED]]

Frames go to the real child process as a live camera's would. After every step the game's rows must
be the true ones, and the camera must have entered just what one that never errs would have.
"""

import sys
from collections import Counter
from functools import cache
from itertools import takewhile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2

from companion.devices.camera import Camera
from companion.devices.camera.cards import PRACTICE, enrol_practice_deck
from companion.devices.camera.sources.shots import Shot
from companion.devices.camera.worker import Worker
from companion.devices.camera.zones.marks import as_marks
from companion.devices.camera.zones.settling import STILL_AFTER
from companion.engine.game import Rows, Seating
from companion.engine.seats import Level
from companion.games.bagged_boarded.edition.facts import default_edition
from companion.games.bagged_boarded.printing.practice_deck import PracticeDeck, cards_of
from companion.games.bagged_boarded.rules.game import GAME
from companion.games.bagged_boarded.virtual.people import Collectors
from companion.storage.journal import Journal
from companion.table.snapshot import LiveGame
from companion.table.table import Table
from companion.virtual.frames import Conditions, Scene
from companion.virtual.people import MoveCards
from companion.virtual.play import PLAYERS
from vision.readings import Seen

FAULTS = ("wrong rows", "wrong entries", "phantom events")

_art = cache(PracticeDeck().picture)


class Evening:
    def __init__(self, table: Table, camera: Camera, seed: int) -> None:
        self.counts = Counter(dict.fromkeys(FAULTS, 0))
        self._table, self._camera, self._rng = table, camera, Random(seed)
        self._scene = Scene(_art, Conditions.at_random(seed))
        self._rows: Rows = ((None,) * 5,) * 2
        self._bump, self._cubes, self._time = (0.0, 0.0, 0.0), 0, 0.0
        level = list(Level)[seed % len(Level)]
        self._people = Collectors(Seating(level, PLAYERS[: 2 + seed % 5], camera=True), seed)

    def play(self) -> None:
        bare = self._scene.draw(self._rows)
        self._camera.mark(as_marks(bare.rows, bare.picture))
        self._table.start(GAME, self._people.setup)
        self._rest(self._rows)
        while step := self._people.next_step(self._live().state, range(len(self._live().players))):
            if isinstance(step, MoveCards):
                self._fidget()
                self._move(step.rows)
            else:
                self._table.submit(step)

    def _fidget(self) -> None:
        """All that must come to nothing."""
        rng, head, rows = self._rng, self._live().head, self._rows
        row, slot = rng.randrange(2), rng.randrange(5)
        if self._happens("resting hands", 0.3):
            self._rest(rows, hand=(row, slot))
        if self._happens("knocks", 0.1):
            self._bump = (rng.uniform(-25, 25), rng.uniform(-20, 20), rng.uniform(-2, 2))
        self._cubes += rng.random() < 0.2
        if rows[row][slot] and self._happens("cards put back", 0.1):
            lifted = tuple(tuple(None if c == rows[row][slot] else c for c in r) for r in rows)
            self._rest(lifted)
            self._rest(rows)
            self._answer(rows)
        self.counts["phantom events"] += self._live().head is not head

    def _move(self, rows: Rows) -> None:
        assert GAME.row_rules
        before = self._live()
        expected = GAME.row_rules.explain(before.state, rows)
        pairs = list(zip(self._rows, rows, strict=True))
        changed = [(r, s) for r, (a, b) in enumerate(pairs) for s in range(5) if a[s] != b[s]]
        for lying in (self._rows, rows):
            self._frame(lying, self._rng.choice(changed or [(0, 0)]))
        self._rest(rows)
        self._answer(rows)
        self._rows, live = rows, self._live()
        entered = takewhile(lambda entry: entry is not before.head, live.head.and_earlier())
        self.counts["steps"] += 1
        self.counts["wrong entries"] += Counter(e.command for e in entered) != Counter(expected)
        if GAME.row_rules.rows(live.state) not in (rows, None):
            self.counts["wrong rows"] += 1
            self._table.submit(GAME.row_rules.adopt(live.state, rows))
            self._people.catch_up(self._live().state)

    def _answer(self, rows: Rows) -> None:
        """Name each slot that asks, as a player would."""
        while unsure := self._camera.reconciler.findings.unsure:
            card = rows[unsure[0].row][unsure[0].slot]
            seen = Seen.CARD if card else Seen.EMPTY
            self._camera.child.ask(Worker.name_slot, unsure[0].serial, seen, card, False)
            self.counts["slots named by hand"] += 1

    def _rest(self, rows: Rows, hand: tuple[int, int] | None = None) -> None:
        take = self._rng.randrange(10**6)
        self._frame(rows, hand, take)
        self._time += STILL_AFTER
        self._frame(rows, hand, take if hand else take + 1)

    def _frame(self, rows: Rows, hand: tuple[int, int] | None, take: int | None = None) -> None:
        frame = self._scene.draw(
            rows,
            hand=hand,
            bump=self._bump,
            cubes=self._cubes,
            flicker=self._rng.uniform(0.85, 1.1),
            take=self._rng.randrange(10**6) if take is None else take,
        )
        self._time += 0.2
        self._camera.child.ask(Worker.watch, Shot(frame.picture, self._time))

    def _happens(self, what: str, chance: float) -> bool:
        happens = self._rng.random() < chance
        self.counts[what] += happens
        return happens

    def _live(self) -> LiveGame:
        live = self._table.snapshot().live
        assert live
        return live


def main(games: int = 6, first_seed: int = 1000) -> int:
    cv2.setNumThreads(1)
    total = Counter[str]()
    with TemporaryDirectory() as folder, Journal(Path(folder)) as journal:
        table = Table(journal)
        enrol_practice_deck(Path(folder) / "decks", cards_of(default_edition()))
        with Camera(table, Path(folder), None, PRACTICE, counts=(5, 5)) as camera:
            for seed in range(first_seed, first_seed + games):
                evening = Evening(table, camera, seed)
                evening.play()
                total.update(evening.counts)
                print(f"Seed {seed}: {_in_words(evening.counts)}", flush=True)
                for entry in camera.deck.entries():
                    if entry.kind == "empty":  # The next game is on another table.
                        camera.deck.forget(entry.id, entry.kind)
    print(f"{games} games: {_in_words(total)}")
    return any(total[fault] for fault in FAULTS)


def _in_words(counts: Counter[str]) -> str:
    order = sorted(counts, key=lambda what: (what in FAULTS, what != "steps", what))
    return ", ".join(f"{counts[what]} {what}" for what in order)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
