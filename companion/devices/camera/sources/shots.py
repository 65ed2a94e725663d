"""A source yields shots, and says what is wrong when it can't."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import ClassVar, Protocol

import cv2
import numpy as np

from companion.devices.health import Health
from companion.engine.words import Words, say
from vision.pictures import Picture
from vision.track.views import AS_IT_COMES, View

PART = say("Camera")
LOOKS_A_SECOND = 4
STARTING = Health(PART, "ok", say("The camera is starting."))
UNSTEADY = Health(PART, "ok", say("The camera waits for a still picture."))
BEHIND = Health(PART, "ok", say("The camera is behind: this machine is busy."))

RESTLESS = Health(
    PART,
    "trouble",
    say("The picture doesn't come to rest, so the rows aren't read."),
    say("Steady the camera, clear what moves over the rows, or try another lamp."),
)
_UNSTEADY_AFTER, RESTLESS_AFTER = 3, 30

Moving = dict[int, float]
"""The zones that a phone watches, each with the seconds since it was at rest, or 0."""


@dataclass(frozen=True)
class Shot:
    frame: Picture
    """The picture or, if there is a `jpeg`, a small grey copy that shows whether it has moved."""
    time: float
    name: str = ""
    posed: bool = False
    """It is a still picture in itself, not one frame of many."""
    recorded: bool = False
    """It was there before we looked, so it can wait for the game to start."""
    jpeg: bytes = b""
    ending: Health | None = None
    """What there is to say if the source has no picture after this one."""
    view: View = AS_IT_COMES
    moving: Moving = field(default_factory=dict)
    """If there is any, it is posed only for those at rest."""

    @cached_property
    def picture(self) -> Picture:
        return self.view.of(self.as_it_came)

    @cached_property
    def as_it_came(self) -> Picture:
        whole = _decoded(self.jpeg, cv2.IMREAD_COLOR)
        return self.frame if whole is None else whole

    def seen_in(self, view: View) -> "Shot":
        return self if view == self.view else replace(self, view=view)


def shot_of_jpeg(jpeg: bytes, time: float) -> Shot | None:
    """None if it is spoilt."""
    small = _decoded(jpeg, cv2.IMREAD_REDUCED_GRAYSCALE_4)
    return None if small is None else Shot(small, time, jpeg=jpeg)


def brightest(shots: Sequence[Shot]) -> Shot:
    """Of one still scene, each pixel from a frame in which no dark band lay on it."""
    last = shots[-1].as_it_came
    pictures = (shot.as_it_came for shot in shots if shot.as_it_came.shape == last.shape)
    return replace(shots[-1], frame=reduce(np.maximum, pictures), jpeg=b"")


def _decoded(jpeg: bytes, flags: int) -> Picture | None:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), flags) if jpeg else None


class Trouble(Exception):
    def __init__(self, state: Words, cure: Words = "", *, pause: float = 1.0) -> None:
        super().__init__(state, cure)
        self.health = Health(PART, "trouble", state, cure)
        self.pause = pause
        """Seconds until the source is tried again."""


def unrest(seconds: float) -> Health | None:
    """What to say of rows that haven't been still, and so not read, for this long."""
    if seconds >= RESTLESS_AFTER:
        return RESTLESS
    return UNSTEADY if seconds >= _UNSTEADY_AFTER else None


class Source(Protocol):
    live: ClassVar[bool]
    """It doesn't wait for us: shots may be dropped, and it is opened again after trouble."""

    @property
    def name(self) -> Words: ...

    def shots(self) -> Generator[Shot | Moving | Health, None, None]:
        """Raises the trouble that ends it, and yields what keeps it from a single picture."""
