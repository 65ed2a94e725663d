"""The parent's end of the child process: start it, ask it, and start it again if it dies."""

import logging
import subprocess
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import Any, TypeVar, TypeVarTuple

from companion.devices.camera.process import OUT_OF_TIME, Line, end, spawn
from companion.devices.camera.sources.phone import Call
from companion.devices.camera.sources.shots import BEHIND, PART, Source
from companion.devices.camera.worker import News, Orders, Worker
from companion.devices.health import Health
from companion.engine.errors import Refusal
from companion.engine.words import say

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

STOPPED = Health(
    PART, "trouble", say("The picture reader stopped."), say("It is being started again.")
)
HUNG = Health(
    PART,
    "trouble",
    say("The camera doesn't answer."),
    say("If that stays so, unplug it and plug it in again."),
)
SLOW = Health(
    PART,
    "trouble",
    say("The picture reader doesn't answer."),
    say("If that stays so, it is started again."),
)
_TRY_AGAIN = say("The picture reader stopped. Try again in a moment.")

_BEHIND_AFTER, _SLOW_AFTER, _PATIENCE = 5, 55, 300
"""Seconds of silence, each after the last. A child that is well says so between its jobs."""
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 30.0


@dataclass(frozen=True)
class Request:
    number: int
    method: Callable[..., object]
    arguments: tuple[object, ...]


@dataclass(frozen=True)
class Answer:
    number: int
    result: object


class Child:
    """News and answers arrive on one thread, in order, so an answer follows the news it made."""

    def __init__(
        self,
        briefing: Callable[[], tuple[Source | None, Orders | None]],
        hear: Callable[[News | Health], None],
    ) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._briefing, self._hear = briefing, hear
        self._line: Line | None = None
        self._lock = threading.Lock()
        self._numbers = count()
        self._waiting: dict[int, Future[Any]] = {}
        self._closed = threading.Event()
        self._keeper = threading.Thread(target=self._keep, name="camera", daemon=True)

    def start(self) -> None:
        with self._lock:
            if self.process is None and not self._closed.is_set():
                self._spawn()
                self._keeper.start()

    def forward(self, call: Call) -> None:
        with self._lock:
            self._send(call)

    def close(self) -> None:
        self._closed.set()
        self._kill()  # First, since a send to a child that is stuck holds the lock.
        with self._lock:
            self._kill()
        if self.process:
            self._keeper.join()

    def tell(
        self, method: Callable[[Worker, *Arguments], Result], *arguments: *Arguments
    ) -> Future[Result]:
        """Have the worker do this, if it is running."""
        request, answer = Request(next(self._numbers), method, arguments), Future[Result]()
        with self._lock:
            if self._line is None:
                answer.set_exception(Refusal(_TRY_AGAIN))
            else:
                self._waiting[request.number] = answer
                self._send(request)
        return answer

    def ask(self, method: Callable[[Worker, *Arguments], Result], *arguments: *Arguments) -> Result:
        self.start()
        try:
            return self.tell(method, *arguments).result(_PATIENCE)
        except TimeoutError:
            self._kill()
            raise Refusal.say(
                "The picture reader took too long, and is being started again."
            ) from None

    def _send(self, message: Request | Call) -> None:
        try:
            if self._line:
                self._line.send(message)
        except OSError:  # It is dead or stuck, and the keeper will say so.
            self._kill()

    def _spawn(self) -> None:
        self.process, self._line = spawn(_PATIENCE)
        with suppress(OSError):
            self._line.send(self._briefing())

    def _keep(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            started = monotonic()
            self._listen()
            hung = self._bury() in (OUT_OF_TIME, -OUT_OF_TIME)
            if self._closed.is_set():
                return
            self._pass_on(HUNG if hung else STOPPED)
            lasted = monotonic() - started > 60
            pause = _FIRST_PAUSE if lasted else min(2 * pause, _LONGEST_PAUSE)
            self._closed.wait(pause)
            with self._lock:
                if self._closed.is_set():
                    return
                self._spawn()

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while self._line:
                for seconds, news in ((_BEHIND_AFTER, BEHIND), (_SLOW_AFTER, SLOW)):
                    if not self._line.poll(seconds):
                        self._pass_on(news)
                if not self._line.poll(_PATIENCE):
                    return
                message = self._line.recv()
                if not isinstance(message, Answer):
                    self._pass_on(message)
                elif isinstance(message.result, Exception):
                    self._waiting.pop(message.number).set_exception(message.result)
                else:
                    self._waiting.pop(message.number).set_result(message.result)

    def _pass_on(self, news: News | Health) -> None:
        try:
            self._hear(news)
        except Exception:
            log.exception("The table failed to take the camera's news")

    def _kill(self) -> None:
        if self.process and self.process.returncode is None:
            end(self.process.pid)

    def _bury(self) -> int | None:
        assert self.process
        self._kill()
        with suppress(subprocess.TimeoutExpired):  # A driver can hold even a killed process.
            self.process.wait(5)
        with self._lock:
            assert self._line
            self._line.close()
            self._line, waiting, self._waiting = None, self._waiting, {}
        for answer in waiting.values():
            answer.set_exception(Refusal(_TRY_AGAIN))
        return self.process.returncode
