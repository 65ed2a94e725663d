"""A patch seen coarsely: where it has changed since the last picture, and where the table shows."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.locate.faces import opponents
from vision.pictures import Array, Picture
from vision.quads import Quad, grown

_COARSE = 4
_CHANGE = 0.16  # as a logarithm
_LEAST_CHANGED = 12  # coarse pixels; a token has about 70
_STEPS = np.array([0.3, 0.07, 0.07], np.float32)  # between colours that are told apart
_BINS = 64
_RARE = 0.0005  # of the table, for a colour
_BARE = 0.07  # of a card's place


class Surface:
    def __init__(
        self, picture: Picture, patch: Quad, before: "Surface | None", *, everywhere: bool
    ) -> None:
        """With `everywhere`, what hasn't changed is worth a new search too."""
        self._size = picture.shape[1::-1]
        small = cv2.resize(
            picture, None, fx=1 / _COARSE, fy=1 / _COARSE, interpolation=cv2.INTER_AREA
        )
        self._colours: Array = opponents(cv2.GaussianBlur(small, (3, 3), 0))
        self._inside = self._mask([patch])
        self._table: Array | None = before._table if before else None
        self._changed: Array = self._inside
        if before and before._colours.shape == self._colours.shape:
            change = self._colours - before._colours
            change -= np.median(change[::3, ::3], axis=(0, 1))
            changed = (np.abs(change).max(axis=2) > _CHANGE).view(np.uint8)
            self._changed = (
                cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones((2, 2))) & self._inside
            )
        self._new: Array = self._inside if everywhere else self._changed

    def has_changed(self, card: Quad) -> bool:
        return int((self._changed & self._mask([grown(card, 0.05)])).sum()) >= _LEAST_CHANGED

    def to_search(self, stirred: Sequence[Quad], settled: Sequence[Quad]) -> Array:
        """A mask at full size."""
        where = cv2.dilate(
            np.maximum(self._new & self._laid(0.4), self._mask(stirred)), np.ones((9, 9))
        )
        where[self._mask(settled) > 0] = 0
        return cv2.resize(where, self._size, interpolation=cv2.INTER_NEAREST)

    def unexplained(self, cards: Sequence[Quad]) -> cv2.typing.Rect:
        """Round all that has come, and is neither one of these nor the table."""
        other: Array = (
            self._new & self._laid(0.7) & ~self._mask([grown(card, 0.08) for card in cards])
        )
        thick = cv2.morphologyEx(other, cv2.MORPH_OPEN, np.ones((12, 12)))
        x, y, width, height = (
            _COARSE * n for n in cv2.boundingRect(cv2.dilate(thick, np.ones((31, 31))))
        )
        return x, y, min(width, self._size[0] - x), min(height, self._size[1] - y)

    def shows_table(self, card: Quad, others: Sequence[Quad]) -> bool:
        place = self._mask([grown(card, -0.08)])
        bare = place & ~self._mask([grown(other, 0.04) for other in others]) & self._like_table()
        return bool(bare.sum() > _BARE * place.sum())

    def learn_table(self, cards: Sequence[Quad]) -> None:
        bare = self._inside & ~self._mask([grown(card, 0.1) for card in cards])
        counts = np.bincount(self._bins[bare > 0], minlength=_BINS**3)
        common = (counts > _RARE * counts.sum()).reshape((_BINS,) * 3)
        # The lamp flickers.
        self._table = (common | np.roll(common, 1, 0) | np.roll(common, -1, 0)).ravel()

    def _laid(self, share: float) -> Array:
        """Where more than this share of the colours nearby are not the table's."""
        return np.asarray(cv2.blur(self._like_table() * 255, (9, 9)) < 255 * (1 - share), np.uint8)

    def _like_table(self) -> Array:
        if self._table is None:
            return np.zeros_like(self._inside)
        return np.asarray(self._table[self._bins].view(np.uint8))

    @cached_property
    def _bins(self) -> Array:
        steps = np.rint(self._colours / _STEPS).astype(int) % _BINS
        return np.asarray(steps @ (_BINS**2, _BINS, 1))

    def _mask(self, quads: Sequence[Quad]) -> Array:
        mask = np.zeros(self._colours.shape[:2], np.uint8)
        for quad in quads:
            cv2.fillConvexPoly(mask, (quad / _COARSE).round().astype(np.int32), [1])
        return mask
