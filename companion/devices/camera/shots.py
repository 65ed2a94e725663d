"""Where pictures come from. A source yields shots, and says what is wrong when it can't."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import ClassVar, Protocol

from companion.devices.health import Health
from vision.pictures import Picture

PART = "Camera"
LOOKS_A_SECOND = 5


@dataclass(frozen=True)
class Shot:
    picture: Picture
    time: float
    name: str = ""
    posed: bool = False
    """It is a still picture in itself, not one frame of many."""
    recorded: bool = False
    """It was there before we looked, so it can wait for the game to start."""


class Trouble(Exception):
    def __init__(self, state: str, cure: str = "") -> None:
        super().__init__(state, cure)
        self.health = Health(PART, "trouble", state, cure)


class Source(Protocol):
    live: ClassVar[bool]
    """It doesn't wait for us: shots may be dropped, and it is opened again after trouble."""

    def shots(self) -> Generator[Shot | Trouble, None, None]:
        """Raises the trouble that ends it, and yields one that spoils a single picture."""
