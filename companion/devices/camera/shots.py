"""Where pictures come from. A source yields shots, and says what is wrong when it can't."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Protocol

import cv2
import numpy as np

from companion.devices.health import Health
from companion.engine.words import Words, say
from vision.pictures import Picture

PART = say("Camera")
LOOKS_A_SECOND = 5
STARTING = Health(PART, "ok", say("The camera is starting."))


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

    @cached_property
    def picture(self) -> Picture:
        whole = _decoded(self.jpeg, cv2.IMREAD_COLOR)
        return self.frame if whole is None else whole


def shot_of_jpeg(jpeg: bytes, time: float) -> Shot | None:
    """None if it is spoilt."""
    small = _decoded(jpeg, cv2.IMREAD_REDUCED_GRAYSCALE_4)
    return None if small is None else Shot(small, time, jpeg=jpeg)


def _decoded(jpeg: bytes, flags: int) -> Picture | None:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), flags) if jpeg else None


class Trouble(Exception):
    def __init__(self, state: Words, cure: Words = "") -> None:
        super().__init__(state, cure)
        self.health = Health(PART, "trouble", state, cure)


class Source(Protocol):
    live: ClassVar[bool]
    """It doesn't wait for us: shots may be dropped, and it is opened again after trouble."""

    @property
    def name(self) -> Words: ...

    def shots(self) -> Generator[Shot | Trouble, None, None]:
        """Raises the trouble that ends it, and yields one that spoils a single picture."""
