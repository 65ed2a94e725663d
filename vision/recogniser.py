"""Naming the cards of a deck in a photo, or in marked slots."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.deck import Deck, Kind
from vision.outlines import find_outlines
from vision.pictures import Array, Picture, load_picture
from vision.quads import (
    Quad,
    Scene,
    area,
    as_corners,
    as_quad,
    frame,
    grown,
    mapping,
    project,
    shared_area,
    turned,
)
from vision.readings import PhotoReading, Reading, Seen


def _code(picture: Picture) -> Array:
    small = cv2.resize(picture, (30, 42), interpolation=cv2.INTER_AREA).astype(np.float32)
    code = (small - small.mean(axis=(0, 1))).ravel()
    return np.asarray(code / (np.linalg.norm(code) + 1e-6))


class Recogniser:
    """Reads pictures against a deck, and follows the deck as it changes."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._revision = -1
        self.refresh()

    def refresh(self) -> bool:
        """Catch up with the deck, and say whether it had changed. Every reading does this."""
        revision = self.deck.revision()
        if revision == self._revision:
            return False
        self._revision = revision
        self._entries = self.deck.entries()
        pictures = (load_picture(self.deck.jpeg(e.id, e.kind)) for e in self._entries)
        self._codes = np.array([_code(picture) for picture in pictures]).reshape(-1, 3780)
        return True

    def duplicates(self) -> list[tuple[str, str]]:
        """Pairs of ids whose pictures show the same card."""
        pairs = np.argwhere(np.triu(self._codes @ self._codes.T, 1) > 0.99999)
        return [(self._entries[a].id, self._entries[b].id) for a, b in pairs]

    def read_photo(self, picture: Picture) -> PhotoReading:
        self.refresh()
        scene, readings, taken = Scene(picture), [], list[Quad]()
        for quad in find_outlines(picture):
            if all(shared_area(quad, other) < 0.5 * area(quad) for other in taken):
                readings.append(self._read(scene, quad))
                if readings[-1].seen is Seen.CARD:
                    taken.append(quad)
        cards = tuple(r for r in readings if r.seen is Seen.CARD)
        return PhotoReading(cards, tuple(r for r in readings if r.seen is Seen.UNSURE))

    def read_slots(self, picture: Picture, slots: Sequence[ArrayLike]) -> list[Reading]:
        self.refresh()
        scene, readings = Scene(picture), []
        for slot in map(as_quad, slots):
            around, size = grown(slot, 0.25), (180, 252)
            outlines = [q for q in find_outlines(scene.cut(around, size)) if area(q) > 12000]
            if outlines:
                readings.append(
                    self._read(scene, project(outlines[0], mapping(frame(size), around)))
                )
            else:
                readings.append(Reading(Seen.EMPTY, as_corners(slot)))
        return readings

    def _read(self, scene: Scene, quad: Quad) -> Reading:
        if not self._entries:
            return Reading(Seen.UNSURE, as_corners(quad))
        codes = np.array([_code(scene.cut(turned(quad, k), (120, 168))) for k in range(4)])
        scores = codes @ self._codes.T
        corners = as_corners(turned(quad, int(scores.max(axis=1).argmax())))
        ranked = [self._entries[i] for i in np.argsort(-scores.max(axis=0))[:3]]
        if scores.max() < 0.8:
            guesses = tuple(entry.id for entry in ranked if entry.kind is Kind.CARD)
            return Reading(Seen.UNSURE, corners, guesses=guesses)
        if ranked[0].kind is Kind.CARD:
            return Reading(Seen.CARD, corners, ranked[0].id)
        return Reading(Seen.FACE_DOWN if ranked[0].kind is Kind.BACK else Seen.EMPTY, corners)
