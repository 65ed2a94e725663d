"""A phone's browser as a source. It calls the server, which passes each call on to the child."""

from collections import deque
from collections.abc import Generator
from dataclasses import dataclass, field
from threading import Event
from typing import ClassVar

from companion.devices.camera.sources.shots import Moving, Shot, Trouble
from companion.engine.words import Words, say
from vision.errors import VisionError
from vision.pictures import load_picture

SILENT_AFTER = 8.0
"""Its page calls every two seconds, with or without a picture."""

_SILENT = say("The phone has stopped sending."), say("Unlock it, with its page open on this Wi-Fi.")
_SPOILT = say("The phone's picture was spoilt."), say("It is asked for another.")
PICTURE_WANTED = (Trouble(*_SILENT).health, Trouble(*_SPOILT).health)


@dataclass(frozen=True)
class Call:
    """With no picture, it says that the last one still holds wherever nothing is moving."""

    picture: bytes = b""
    moving: Moving = field(default_factory=dict)
    leaving: bool = False


class Phone:
    live: ClassVar[bool] = False

    def __init__(self) -> None:
        self._called = Event()
        self._last = Call()
        self._pictures: deque[Call] = deque(maxlen=1)

    def __reduce__(self) -> tuple[type["Phone"], tuple[()]]:
        return Phone, ()

    @property
    def name(self) -> Words:
        return say("the phone")

    def hear(self, call: Call) -> None:
        if call.picture:
            self._pictures.append(call)
        self._last = call
        self._called.set()

    def shots(self) -> Generator[Shot | Moving, None, None]:
        seen_one = False
        while self._called.wait(SILENT_AFTER):
            self._called.clear()
            if self._last.leaving:
                break
            if self._pictures:
                call, seen_one = self._pictures.pop(), True
                try:
                    picture = load_picture(call.picture)
                except VisionError:
                    raise Trouble(*_SPOILT) from None
                yield Shot(picture, 0, posed=True, moving=dict(call.moving))
            elif self._last.moving and (seen_one or any(self._last.moving.values())):
                yield self._last.moving
        raise Trouble(*_SILENT)
