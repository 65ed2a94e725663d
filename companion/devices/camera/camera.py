"""The camera of one table, joined to its game. Nothing that goes wrong here stops the game."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Self

from msgspec import structs

from companion.devices.camera.check import source_named
from companion.devices.camera.child import BEHIND, HUNG, STOPPED, Child
from companion.devices.camera.errors import reason_of
from companion.devices.camera.lessons import Lesson
from companion.devices.camera.marks import (
    FORMAT,
    CameraSetup,
    Marks,
    carried,
    check_marks,
    load_setup,
    save_setup,
)
from companion.devices.camera.offers import SlotOffers
from companion.devices.camera.reconcile import tracked_rows
from companion.devices.camera.reconciler import Reconciler
from companion.devices.camera.recordings import Folder
from companion.devices.camera.row_reader import Observation
from companion.devices.camera.shots import PART, STARTING, UNSTEADY, Source
from companion.devices.camera.worker import SLOT_CHANGED, Orders, Worker
from companion.devices.health import Health
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import Words, say
from companion.storage.records import CAMERA
from companion.table.listener import Listener
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from vision.deck.store import Change, Deck, deck_folder, deck_names
from vision.errors import VisionError
from vision.readings import Seen
from vision.track.views import View

FIRST_DECK = "my-box"
_LESSONS_KEPT = 100

_ABSENT = Health(
    PART,
    "absent",
    say("There is no camera."),
    say("A spare phone can be one: see the Camera page."),
)
_UNMARKED = Health(
    PART, "trouble", say("The rows aren't marked yet."), say("Mark them on the camera's picture.")
)
_LOST = Health(
    PART,
    "trouble",
    say("The rows aren't where they were marked."),
    say("Put the camera back and uncover them, or mark them again."),
)


class Camera:
    """With no source it still keeps a deck and reads photos. `warn` hears of any trouble."""

    def __init__(
        self,
        table: Table,
        data: Path,
        source: str | None,
        deck: str | None = None,
        warn: Callable[[str], object] = lambda message: None,
        repaint: Callable[[], object] = lambda: None,
        counts: tuple[int, ...] = (),
    ) -> None:
        """`counts` are the rows' slots, until a game is on the table that has its own."""
        self.child = Child(self._briefing, self._hear)
        self.decks = data / "decks"
        self.counts = counts
        self.last_observation: Observation | None = None
        self._table, self._warn, self._repaint = table, warn, repaint
        self.source = None if source is None else source_named(source)
        self._file = data / "camera.json"
        self._setup = CameraSetup(FORMAT)
        # What can't be read, such as a newer release's, has been told of; play goes on without it.
        with suppress(BadInput):
            self._setup = load_setup(self._file)
        self.deck = self._deck_named(deck or self._setup.deck or self._likeliest_deck())
        self.source_health = STARTING
        self._tracked = self._playing = False
        self._lessons: list[Lesson] = []
        self._lesson_numbers = count()
        self._teaching = threading.Lock()
        self._lock = threading.RLock()
        self._observed = threading.Condition()
        self.reconciler = Reconciler(table, repaint)
        self.offers = SlotOffers(self.child, repaint)

    def __enter__(self) -> Self:
        self._listener = Listener(self._table, "camera", self._follow_game)
        if self.attached:
            self.child.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()
        self.child.close()
        self.reconciler.close()

    @property
    def attached(self) -> bool:
        return self.source is not None

    @property
    def marks(self) -> Marks:
        return self._setup.rows

    @property
    def view(self) -> View:
        return self._setup.view

    @property
    def is_behind(self) -> bool:
        """Nothing is wrong, but the last reading may no longer hold."""
        return self.source_health in (BEHIND, UNSTEADY)

    def use_source(self, source: Source | None) -> None:
        """Swap the source, or switch it off. What moved meanwhile is shown, and not entered."""
        self.source = source
        self.child.replace()
        if source:
            self.child.start()
        self._repaint()

    def health(self) -> Health:
        if not self.attached:
            return _ABSENT
        if self.source_health.condition != "ok":
            return self.source_health
        if len(self.marks) != len(self.counts):
            return _UNMARKED
        if self.last_observation is None:
            return STARTING
        return self.source_health if self.last_observation.sighting else _LOST

    def mark(self, marks: Marks) -> None:
        if len(marks) != len(self.counts):
            raise Refusal.say("Mark all %(count)s rows.", count=len(self.counts))
        check_marks(marks)
        self._store(rows=marks)
        self._begin_afresh()

    def mirror(self) -> None:
        """For a picture with nothing in it that is known, and could tell."""
        with self._lock:
            view = self.view.in_a_mirror()
            self._store(view=view, rows=carried(self.marks, self.view, view))
        self._begin_afresh()

    def use_deck(self, name: str) -> None:
        deck = self._deck_named(name)
        deck.revision()  # One that can't be read isn't chosen.
        self._store(deck=name)
        self.deck, self._lessons = deck, []
        self._begin_afresh()

    def deck_changed(self, change: Change | None) -> None:
        """Read the rows again. A card that gets another name has not been bought or sold."""
        if change:
            self.reconciler.lose_track()
            self.child.tell(Worker.doubt, change.cards)
            self._repaint()

    def name_slot(
        self, serial: int, seen: Seen, card: str | None, line: Words, *, learn: bool
    ) -> None:
        """Take a person's word for what lies in a slot. `line` is what Undo is to call that."""
        self._teach(
            line, (card,), lambda: self.child.ask(Worker.name_slot, serial, seen, card, learn)
        )

    def name_cards(self, cards: dict[int, str], line: Words, *, learn: set[str]) -> None:
        """The same for several slots, by their serials, as one step."""
        self._teach(
            line, (*cards.values(),), lambda: self.child.ask(Worker.name_cards, cards, learn)
        )

    def _teach(
        self, line: Words, cards: tuple[str | None, ...], tell: Callable[[], Change | None]
    ) -> None:
        with self._teaching:
            before = self._table.snapshot().live
            if before is None:
                raise Refusal(SLOT_CHANGED)
            change = tell()
            after = (self._table.snapshot().live or before).head
            start = next(e for e in after.and_earlier() if e is before.head or e.sender != CAMERA)
            lesson = Lesson(next(self._lesson_numbers), line, cards, change, start, after)
            self._lessons = [*self._lessons, lesson][-_LESSONS_KEPT:]
        self._repaint()

    def lesson_to_undo(self) -> Lesson | None:
        """The latest, if neither the game nor the deck has moved on from it."""
        live = self._table.snapshot().live
        lesson = next((e for e in self._lessons[::-1] if live and e.after is live.head), None)
        with suppress(VisionError):  # The camera's strip tells of a deck that can't be read.
            if lesson and lesson.change in (None, self.deck.next_step()):
                return lesson
        return None

    def undo_lesson(self, number: int) -> Lesson:
        """The slot asks again, and what the camera entered because of the answer goes too."""
        with self._teaching:
            lesson = self.lesson_to_undo()
            if lesson is None or lesson.number != number:
                raise Refusal.say("That isn't possible any more: the game has moved on.")
            if lesson.change:
                self.deck.undo(lesson.change.number)
            self._lessons = [each for each in self._lessons if each is not lesson]
            self.child.ask(Worker.doubt, lesson.cards)
            if lesson.before is not lesson.after:
                self._table.jump(lesson.before.number, CAMERA, head=lesson.after)
        self._repaint()
        return lesson

    def wait_for(self, name: str, timeout: float) -> bool:
        """Whether the table has dealt with the folder's picture of this name, within the time."""
        with self._observed:
            return self._observed.wait_for(
                lambda: (last := self.last_observation) is not None and last.name == name,
                timeout,
            )

    def _begin_afresh(self) -> None:
        # The same cards may now be read in other slots, or by other names: that is no move.
        self.reconciler.lose_track()
        if self.child.process:
            self.child.ask(Worker.obey, self._orders())
        self._repaint()

    def _store(self, **changes: object) -> None:
        with self._lock:
            setup: CameraSetup = structs.replace(self._setup, format=FORMAT, **changes)
            save_setup(self._file, setup)
            self._setup = setup

    def _deck_named(self, name: str) -> Deck:
        try:
            return Deck(deck_folder(self.decks, name))
        except VisionError as error:
            raise BadInput(reason_of(error)) from error

    def _likeliest_deck(self) -> str:
        """The one that was taught last."""
        return max(
            deck_names(self.decks),
            key=lambda name: (self.decks / name).stat().st_mtime_ns,
            default=FIRST_DECK,
        )

    def _orders(self) -> Orders:
        return Orders(self.deck.folder, self.marks, self.counts, self.view)

    def _briefing(self) -> tuple[Source | None, Orders]:
        source, rows = self.source, tracked_rows(self._table.snapshot().live)[1]
        if isinstance(source, Folder) and rows and any(map(any, rows)):
            # This game is under way: the older pictures are its past, not its next moves.
            source = replace(source, from_the_last=True)
        self._playing = False
        return source, self._orders()

    def _follow_game(self, snapshot: Snapshot) -> None:
        rows = tracked_rows(snapshot.live)[1]
        with self._lock:
            if rows and (counts := tuple(map(len, rows))) != self.counts:
                self.counts = counts
                self.child.tell(Worker.obey, self._orders())
            self._tracked = bool(rows)
            self._play_or_pause()

    def _play_or_pause(self) -> None:
        """A recording runs only while a game can take what it shows."""
        with self._lock:
            playing = bool(self._tracked and self.marks and self.last_observation)
            if playing != self._playing:
                self._playing = playing
                self.child.tell(Worker.play, playing)

    def _hear(self, news: Observation | Health) -> None:
        before = self.health()
        if isinstance(news, Health):
            self.source_health = news
            if news is STARTING or news in (STOPPED, HUNG):  # The child's own pulse is a copy.
                self.last_observation = None
                self.reconciler.lose_track()
        else:
            if news.followed:
                with suppress(Refusal):  # The child goes on following them, stored or not.
                    self._store(rows=news.marks, view=news.view)
            self.reconciler.see(news.sighting, unbroken=news.unbroken)
            with self._observed:
                self.last_observation = news if news.sighting or news.lost else None
                self._observed.notify_all()
        if (health := self.health()) != before:
            if "trouble" in (health.condition, before.condition):
                self._warn(str(health))
            self._repaint()
        self._play_or_pause()
