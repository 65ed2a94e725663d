"""When one zone of the picture is to be read: once each time that it alone has come to rest."""

import weakref
from collections import deque
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from companion.devices.camera.sources.shots import Shot, brightest
from vision.pictures import Picture
from vision.track.stillness import LastLook, Stillness
from vision.track.views import AS_IT_COMES, View

ROWS = -1
"""The zone of the rows. A player's patch has the seat's number."""

STILL_AFTER = 0.5
# A webcam may still be finding its focus or exposure at the first look.
_READ_AGAIN_AFTER = 2.5
_FRAMES_AGAINST_BANDS = 4


class Settling:
    def __init__(self, zone: int) -> None:
        self.moving_for = 0.0
        self._zone = zone
        self._rested_at: float | None = None
        self._stillness, self._last_look = Stillness(), LastLook()
        self._at_rest: deque[Shot] = deque(maxlen=_FRAMES_AGAINST_BANDS)
        self._due: float | None = STILL_AFTER
        self._still_for = 0.0
        self._looked_at: Callable[[], Picture | None] = lambda: None

    def still(self, shot: Shot, corners: ArrayLike) -> Shot | None:
        """What to read, if it is time."""
        if shot.posed:
            self.moving_for = shot.moving.get(self._zone, 0)
            return shot if not shot.moving or shot.moving.get(self._zone) == 0 else None
        seconds = self._stillness.seconds(_part(shot.frame, corners, shot.view), shot.time)
        if seconds >= STILL_AFTER or self._rested_at is None:
            self._rested_at = shot.time
        self.moving_for, self._still_for = shot.time - self._rested_at, seconds
        if not seconds:
            self._due = STILL_AFTER
            self._at_rest.clear()
        if self._due is None:
            return None
        self._at_rest.append(shot)
        banded = self._stillness.banded
        if seconds < self._due or (banded and len(self._at_rest) < _FRAMES_AGAINST_BANDS):
            return None
        still = brightest(self._at_rest) if banded else shot
        self._at_rest.clear()
        self._due = None
        return still

    def has_changed(self, still: Shot, corners: ArrayLike) -> bool:
        """A posed picture may have been taken for another zone's sake."""
        if not still.posed:
            return True
        if self._looked_at() is still.frame:
            return False
        self._looked_at = weakref.ref(still.frame)
        return self._last_look.differs(_part(still.as_it_came, corners, still.view))

    def look_twice(self) -> None:
        if self._still_for < _READ_AGAIN_AFTER:
            self._due = _READ_AGAIN_AFTER

    def forget(self) -> None:
        """It is due, and counts as changed, as soon as it is at rest."""
        self._due, self._last_look = STILL_AFTER, LastLook()
        self._looked_at = lambda: None


def box_of(corners: ArrayLike, view: View) -> list[float]:
    """Left, top, right and bottom, as shares of the picture as it comes. With no corners, all."""
    if not np.size(corners):
        return [0, 0, 1, 1]
    shares = view.carry(np.reshape(corners, (-1, 2)), AS_IT_COMES).clip(0, 1)
    return [*shares.min(axis=0).round(3).tolist(), *shares.max(axis=0).round(3).tolist()]


def _part(picture: Picture, corners: ArrayLike, view: View) -> Picture:
    left, top, right, bottom = (np.tile(picture.shape[1::-1], 2) * box_of(corners, view)).astype(
        int
    )
    part = picture[top:bottom, left:right]
    return part if part.size else picture
