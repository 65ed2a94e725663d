"""The child process: one thread works, one hears the parent, and the main one takes pictures.

Only there can macOS ask its user whether the camera may be used.
"""

import math
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue

import cv2

from companion.devices.camera.child import Answer, Request
from companion.devices.camera.errors import reason_of
from companion.devices.camera.process import OUT_OF_TIME, Line, end, give_back, give_way
from companion.devices.camera.sources.phone import Call, Phone
from companion.devices.camera.sources.shots import (
    PART,
    STARTING,
    Moving,
    Shot,
    Source,
    Trouble,
    unrest,
)
from companion.devices.camera.worker import Worker
from companion.devices.health import Health
from companion.engine.errors import BadInput, Refusal
from companion.engine.words import say
from vision.errors import VisionError

_PULSE = 2.0
_SHOT_WITHIN = 30
"""Or else this process ends: nothing less gets a thread out of a driver that hangs."""
_WAITING = Health(
    PART, "ok", say("The recording waits at its first picture until a game has begun.")
)


class _Child:
    def __init__(self, parent: Line) -> None:
        self._parent = parent
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._idle = threading.Event()
        self._idle.set()
        self._health = STARTING
        self._shot_due = math.inf
        self._unreadable: Health | None = None

    def run(self) -> None:
        source, orders = self._parent.recv()
        if orders is None:
            self._parent.send(_first_picture(source))
            return
        give_way()
        _start(partial(self._listen, source))
        self._worker = Worker(orders, self._parent.send)
        if source:
            _start(self._work)
            self._take_pictures(source)
        self._work()

    def _work(self) -> None:
        while time.monotonic() < self._shot_due:
            due = time.monotonic() + _PULSE
            with suppress(Empty):
                while (left := due - time.monotonic()) > 0:
                    self._jobs.get(timeout=left)()
            self._parent.send(self._health)
            give_back()
            self._jobs.put(partial(self._try, self._worker.catch_up))
        _time_out()

    def _listen(self, source: Source | None) -> None:
        while True:
            message = self._parent.recv()
            if not isinstance(message, Call):
                self._jobs.put(partial(self._answer, message))
            elif isinstance(source, Phone):
                source.hear(message)

    def _answer(self, request: Request) -> None:
        result: object
        try:
            result = request.method(self._worker, *request.arguments)
        except VisionError as error:
            result = BadInput(reason_of(error))
        except Refusal as refusal:
            result = refusal
        self._parent.send(Answer(request.number, result))

    def _take_pictures(self, source: Source) -> None:
        patience = _SHOT_WITHIN if source.live else math.inf
        while True:
            try:
                seen_one = False
                self._shot_due = time.monotonic() + patience
                for shot in source.shots():
                    self._shot_due = time.monotonic() + patience
                    if isinstance(shot, Health):
                        self._jobs.put(partial(self._say, shot))
                        continue
                    if not isinstance(shot, Shot):
                        self._jobs.put(partial(self._stir, shot, _working(source)))
                        continue
                    if seen_one and shot.recorded and not self._worker.playing.is_set():
                        self._jobs.put(partial(self._say, _WAITING))
                        self._worker.playing.wait()
                    seen_one = True
                    if not source.live:
                        self._idle.wait()
                    if self._idle.is_set():
                        self._idle.clear()
                        self._jobs.put(partial(self._watch, shot, shot.ending or _working(source)))
                threading.Event().wait()
            except Trouble as trouble:
                self._jobs.put(partial(self._say, trouble.health, blind=True))
                self._shot_due = math.inf
                time.sleep(trouble.pause)

    def _watch(self, shot: Shot, working: Health) -> None:
        self._say_how_it_goes(working)
        try:
            if self._worker.watch(shot):
                self._unreadable = None
        except VisionError as error:
            self._unreadable = Health(PART, "trouble", reason_of(error))
        self._say_how_it_goes(working)
        self._idle.set()

    def _stir(self, moving: Moving, working: Health) -> None:
        self._try(partial(self._worker.stir, moving))
        self._say_how_it_goes(working)

    def _say_how_it_goes(self, working: Health) -> None:
        self._say(self._unreadable or unrest(self._worker.moving_for) or working)

    def _try(self, job: Callable[[], object]) -> None:
        try:
            job()
        except VisionError as error:
            self._unreadable = Health(PART, "trouble", reason_of(error))
            self._say(self._unreadable)

    def _say(self, health: Health, *, blind: bool = False) -> None:
        if health != self._health:
            self._health = health
            self._parent.send(health)
            if blind:
                self._worker.go_blind()


def _time_out() -> None:
    os.kill(os.getpid(), OUT_OF_TIME)


def _first_picture(source: Source) -> Health:
    threading.Timer(_SHOT_WITHIN, _time_out).start()
    try:
        with closing(source.shots()) as shots:
            shot = next(shots)
    except Trouble as trouble:
        return trouble.health
    if isinstance(shot, Health):
        return shot
    assert isinstance(shot, Shot)
    height, width = shot.picture.shape[:2]
    return Health(
        PART,
        "ok",
        say(
            "A picture of %(width)s × %(height)s came from %(source)s.",
            width=width,
            height=height,
            source=source.name,
        ),
    )


def _working(source: Source) -> Health:
    return Health(PART, "ok", say("Pictures are coming from %(source)s.", source=source.name))


def _start(job: Callable[[], None]) -> None:
    threading.Thread(target=_or_exit, args=[job], daemon=True).start()


def _or_exit(job: Callable[[], None]) -> None:
    """Any thread's end is the process's, even while another is stuck inside a driver."""
    try:
        job()
    except (EOFError, ConnectionError):
        pass  # The parent has gone.
    except VisionError as error:
        print(error, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    end(os.getpid())


if __name__ == "__main__":
    cv2.setNumThreads(1)
    _or_exit(_Child(Line(int(sys.argv[1]))).run)
