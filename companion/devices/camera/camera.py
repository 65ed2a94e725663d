"""A table's cameras with their deck, and what people teach it. No fault here stops the game."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion.devices.camera.check import source_named
from companion.devices.camera.coverage import Coverage
from companion.devices.camera.errors import reason_of
from companion.devices.camera.lessons import Lesson
from companion.devices.camera.offers import SlotOffers
from companion.devices.camera.worker import SLOT_CHANGED, Worker
from companion.devices.camera.zones.marks import load_setup
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import Words
from companion.storage.records import CAMERA
from companion.table.table import Table
from vision.deck.store import Change, Deck, deck_folder, deck_names
from vision.errors import VisionError
from vision.readings import Seen

FIRST_DECK = "my-box"
_LESSONS_KEPT = 100


class Camera(Coverage):
    """With no source it still keeps a deck and reads photos. `warn` hears of any trouble."""

    def __init__(
        self,
        table: Table,
        data: Path,
        sources: str | Sequence[str] | None,
        deck: str | None = None,
        warn: Callable[[str], object] = lambda message: None,
        repaint: Callable[[], object] = lambda: None,
        counts: tuple[int, ...] = (),
    ) -> None:
        """`counts` are the rows' slots, until a game is on the table that has its own."""
        super().__init__(table, data, warn, repaint, counts)
        self.decks = data / "decks"
        self._deck_asked_for = deck
        self.deck = self._deck_named(deck or self._setup.deck or self._likeliest_deck())
        self._lessons: list[Lesson] = []
        self._lesson_numbers = count()
        self._teaching = threading.Lock()
        typed = [sources] if isinstance(sources, str) else sources or ()
        self.use_sources([source_named(each) for each in dict.fromkeys(typed)])
        self.offers = SlotOffers(lambda: self.child, repaint)

    def reload(self) -> None:
        """Take up the marks and the deck that a restore has brought."""
        with self._lock:
            self._setup = load_setup(self._file)
        name = self._deck_asked_for or self._setup.deck or self._likeliest_deck()
        self.deck, self._lessons = self._deck_named(name), []
        self._drop(*self._looked_at())
        self.use_sources(self.named)
        self._begin_afresh()

    def use_deck(self, name: str) -> None:
        deck = self._deck_named(name)
        deck.revision()  # One that can't be read isn't chosen.
        self._store(deck=name)
        self.deck, self._lessons = deck, []
        self._drop(*self.patch_troubles())
        self._begin_afresh()

    def deck_changed(self, change: Change | None) -> None:
        """Read the rows again. A card that gets another name has not been bought or sold."""
        if change:
            self.reconciler.lose_track()
            self._drop(*self.patch_troubles())
            for feed in self.feeds:
                feed.child.tell(Worker.doubt, change.cards)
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
