"""Naming the cards of a deck in a photo, or in marked slots."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from vision.deck.store import Deck
from vision.match.families import Library
from vision.match.judge import Judge
from vision.match.overlaps.reader import OverlapReader
from vision.match.photos import PhotoReader
from vision.match.slots import SlotReader
from vision.pictures import Array, Picture
from vision.quads import Quad
from vision.readings import PhotoReading, Reading
from vision.tuning import DEFAULT_TUNING, Tuning


class Recogniser:
    """Reads pictures against a deck, and follows the deck as it changes. For one thread."""

    def __init__(self, deck: Deck, tuning: Tuning = DEFAULT_TUNING) -> None:
        self.deck = deck
        self._revision: int | None = None
        self._library = Library(tuning)
        self._photos = PhotoReader(self._library)
        self._overlaps = OverlapReader(self._library)
        self.refresh()

    def refresh(self) -> bool:
        """Catch up with the deck, and say whether it had changed. Every reading does this."""
        revision = self.deck.revision()
        if revision == self._revision:
            return False
        self._library.follow(self.deck)
        self._judge = Judge(self._library)
        self._revision = revision
        return True

    def prepare_for_photos(self) -> None:
        """Do now what the first `read_photo` would otherwise have to."""
        self._photos.keypoints()
        self._judge.prepare()

    def read_photo(self, picture: Picture) -> PhotoReading:
        """Find the deck's cards anywhere in a picture."""
        self.refresh()
        in_full_view, heaped = self._photos.read(picture, self._judge)
        return self._overlaps.complete(picture, self._judge, in_full_view, heaped)

    def read_overlapped(
        self,
        picture: Picture,
        known: Sequence[Reading],
        where: Array,
        width: float,
        hints: Sequence[Quad],
    ) -> list[Reading]:
        """The cards besides `known`, where that mask is set and at the `hints`.

        `width` is a rough guess at theirs, for when none is known.
        """
        self.refresh()
        return self._overlaps.read(picture, self._judge, known, where, width, hints)

    def looks_mirrored(self, picture: Picture, cards: Sequence[Quad]) -> bool:
        """Whether one of the first of these is more like a known card when seen in a mirror."""
        return self._photos.looks_mirrored(picture, cards)

    def read_slots(self, picture: Picture, slots: Sequence[ArrayLike]) -> list[Reading]:
        """Say what lies in each slot, given as four corners from its top left.

        A slot may be a card's size or a quarter larger, and its card may lie askew or upside down.
        """
        self.refresh()
        return SlotReader(self._library, self._judge, picture, slots).read()

    def duplicates(self) -> list[tuple[str, str]]:
        """Pairs of ids whose pictures show the same card. Neither of a pair is ever sure."""
        self.refresh()
        return self._judge.duplicates()
