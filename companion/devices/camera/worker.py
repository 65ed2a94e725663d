"""All that the camera's child process does. Its public methods are what the parent may ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from companion.devices.camera.sources.shots import Moving, Shot
from companion.devices.camera.zones.marks import Marks, Patches, as_marks, check_marks
from companion.devices.camera.zones.patch_watch import PatchesMoved, PatchNews, PatchWatch
from companion.devices.camera.zones.row_reader import Observation, RowReader
from companion.devices.camera.zones.settling import ROWS
from companion.engine.errors import Refusal
from companion.engine.words import say
from vision.deck.store import Change, Deck
from vision.errors import VisionError
from vision.locate.cutting import cut_out, find_cards, outlined_cards
from vision.locate.picture_faults import Fault, faults
from vision.locate.rows import propose_rows
from vision.match.any_photo import read_any_photo
from vision.match.recogniser import Recogniser
from vision.pictures import Picture, encode_jpeg, load_picture, shrink
from vision.quads import as_quad, grown
from vision.readings import Seen
from vision.track.views import AS_IT_COMES, View

_LEAST_SIDE = 120
_NO_ROWS = say("No two rows of cards are in sight. Lay them out, or mark them by hand.")
SLOT_CHANGED = say("That slot has changed since. Look at it again.")


@dataclass(frozen=True)
class Orders:
    deck: Path
    marks: Marks
    counts: tuple[int, ...]
    """Empty if the rows are another camera's."""
    view: View = AS_IT_COMES
    patches: Patches = field(default_factory=dict)


@dataclass(frozen=True)
class Finished:
    """Every zone in the picture of this name has been reported."""

    name: str


News = Observation | PatchNews | PatchesMoved | Finished


class Worker:
    def __init__(self, orders: Orders, report: Callable[[News], None]) -> None:
        self.playing = Event()
        self._report = report
        self._newest: Shot | None = None
        recogniser = Recogniser(Deck(orders.deck))
        self._reader = RowReader(recogniser, orders.marks, orders.counts, orders.view)
        self._patches = PatchWatch(recogniser, orders.patches)

    @property
    def moving_for(self) -> float:
        return self._reader.settling.moving_for if self._reader.counts else 0

    def watch(self, shot: Shot) -> bool:
        """Whether any zone was read."""
        # The frame can be a reduced copy, and asking for the picture would decode it.
        if min(shot.frame.shape[:2]) < _LEAST_SIDE and min(shot.picture.shape[:2]) < _LEAST_SIDE:
            name = shot.name or say("The picture")
            raise VisionError("%(name)s: too small to show the rows.", name=name)
        reader = self._reader
        self._newest = shot = shot.seen_in(reader.view)
        rows = reader.counts and reader.watch(shot, sparing=bool(self._patches.marks))
        if rows:
            self._report(rows)
        patches = self._watch_patches()
        if shot.name:
            self._report(Finished(shot.name))
        return bool(rows) or patches

    def stir(self, moving: Moving) -> None:
        """A phone's word of the zones that its last picture no longer shows."""
        self._reader.settling.moving_for = moving.get(ROWS, 0)
        if self._newest:
            self._newest.moving.clear()
            self._newest.moving.update(moving)
        self._watch_patches()

    def catch_up(self) -> None:
        """With new marks and with the deck, which another camera's child may have taught."""
        self._patches.follow_deck()
        if self._newest and self._newest.posed:  # Or else the next frame will do.
            self._watch_patches()

    def obey(self, orders: Orders) -> None:
        old, recogniser = self._reader, self._reader.recogniser
        if recogniser.deck.folder != orders.deck:
            recogniser = Recogniser(Deck(orders.deck))
            self._patches = PatchWatch(recogniser, {})
        self._reader = RowReader(recogniser, orders.marks, orders.counts, orders.view)
        self._reader.view_is_known = old.view_is_known
        if orders.counts:
            self._reader.still = old.still or self._newest
        self.place(orders.patches)
        self.read_again()

    def place(self, patches: Patches) -> None:
        self._patches.place(patches)

    def play(self, playing: bool) -> None:
        """Let a recording run, or have it wait."""
        (self.playing.set if playing else self.playing.clear)()

    def go_blind(self) -> None:
        """The source has gone. What it shows on its return is news, even if nothing has moved."""
        reader, self._newest = self._reader, None
        reader.start_over()
        for news in self._patches.start_over():
            self._report(news)
        self._report(Observation("", reader.marks, unbroken=False))

    def read_again(self) -> None:
        if self._reader.still:
            self._report(self._reader.read(self._reader.still))

    def doubt(self, cards: Sequence[str | None]) -> None:
        self._reader.memory.doubt(cards)
        self._patches.forget()
        self.read_again()

    def picture(self, longest: int) -> bytes:
        return encode_jpeg(shrink(self._picture(), longest), quality=80)

    def faults(self) -> list[Fault]:
        picture, held = self._picture(), self._reader.memory.slots
        cards = [each.reading.corners for each in held if each.reading.seen is Seen.CARD]
        return faults(picture, [as_quad(card) for card in cards] or outlined_cards(picture))

    def proposal(self, counts: tuple[int, ...]) -> Marks:
        """Cards that are known also say which way up the players see them."""
        picture, reader = self._picture(), self._reader
        known = [reading.corners for reading in reader.recogniser.read_photo(picture).cards]
        cards = known if len(known) >= sum(counts) else find_cards(picture)
        if len(known) >= len(cards):
            cards = known
        rows = propose_rows([as_quad(card) for card in cards], counts)
        if rows is None:
            raise Refusal(_NO_ROWS)
        marks = as_marks(rows, picture)
        try:
            check_marks(marks)
        except Refusal:
            raise Refusal(_NO_ROWS) from None
        return marks

    def close_up(self, serial: int) -> bytes:
        corners = self._reader.memory.slots[self._slot(serial)].reading.corners
        assert self._reader.still
        return encode_jpeg(cut_out(self._reader.still.picture, grown(as_quad(corners), 0.04)), 80)

    def name_slot(self, serial: int, seen: Seen, card: str | None, learn: bool) -> Change | None:
        reader, index = self._reader, self._slot(serial)
        deck, reading = reader.recogniser.deck, reader.memory.slots[index].reading
        assert reader.still
        cut = cut_out(reader.still.picture, reading.corners)
        change = None
        if seen is Seen.EMPTY:
            change = deck.enrol_empty(cut)
        elif seen is Seen.FACE_DOWN:
            change = deck.enrol_back(cut)
        elif card and learn and reading.card in deck.ids():
            change = deck.rename(reading.card or "", card)  # It was known, by the wrong name.
        elif card and learn:
            change = deck.enrol(card, cut)
        reader.memory.tell(index, seen, card)
        self.read_again()
        return change

    def name_cards(self, cards: dict[int, str], learn: set[str]) -> Change | None:
        """All of these slots, or none if one has changed."""
        reader, slots = self._reader, {self._slot(serial): card for serial, card in cards.items()}
        assert reader.still
        change = reader.recogniser.deck.enrol_all(
            (card, cut_out(reader.still.picture, reader.memory.slots[index].reading.corners))
            for index, card in slots.items()
            if card in learn
        )
        for index, card in slots.items():
            reader.memory.tell(index, Seen.CARD, card)
        self.read_again()
        return change

    def read_photo(self, photo: bytes, name: str) -> tuple[list[str], int, list[Fault]]:
        """The deck's ids in a photo, how many more cards are unsure, and why."""
        reading, why = read_any_photo(self._reader.recogniser, load_picture(photo, name=name))
        return [each.card for each in reading.cards if each.card], len(reading.unsure), why

    def cut_cards(self, photo: bytes | None, name: str) -> Sequence[Picture]:
        """Each card laid out in a photo, or else under the camera, in reading order."""
        picture = self._picture() if photo is None else load_picture(photo, name=name)
        return [cut_out(picture, corners) for corners in find_cards(picture)]

    def duplicates(self) -> list[tuple[str, str]]:
        self._reader.recogniser.refresh()
        return self._reader.recogniser.duplicates()

    def _watch_patches(self) -> bool:
        reader, told = self._reader, False
        if self._newest and self._patches.marks:
            self._newest = shot = self._newest.seen_in(reader.view)
            lost = bool(reader.last and reader.last.lost)
            for news in self._patches.watch(shot, reader.card_width, rows_lost=lost):
                self._report(news)
                told = True
        return told

    def _picture(self) -> Picture:
        if self._newest is None:
            raise Refusal.say("The camera has sent no picture yet.")
        return self._newest.seen_in(self._reader.view).picture

    def _slot(self, serial: int) -> int:
        index = self._reader.memory.find(serial)
        if index is None:
            raise Refusal(SLOT_CHANGED)
        return index
