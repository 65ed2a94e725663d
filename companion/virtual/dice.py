"""Virtual dice: a board that speaks the dice line over a real pty."""

import os
import secrets
import select
import threading
import tty
from contextlib import suppress
from time import monotonic
from typing import Self

from companion.devices.dice.line import PROTOCOL, LineSplitter, seal, spell, unseal
from companion.engine.commands import FACES, Die, Throw

REPEAT_EVERY = 0.25


class VirtualDice:
    """Give `port` to the host as it would be given a real one, then `throw`."""

    def __init__(self) -> None:
        # We keep the host's end open too, so that the pty outlives a restart of the host.
        self._ours, self._hosts = os.openpty()
        tty.setraw(self._hosts)
        os.set_blocking(self._ours, False)
        self.port = os.ttyname(self._hosts)
        self.due: Die | None = None
        """The die that glows."""
        self._boot = secrets.token_hex(4)
        self._seq = 0
        self._in_flight = threading.Lock()
        self._acknowledged = threading.Event()
        self._closed = threading.Event()
        self._listener = threading.Thread(target=self._listen, name="virtual dice", daemon=True)
        self._listener.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def throw(self, throw: Throw, timeout: float = 30.0) -> None:
        """Returns once the host has stored the throw or turned it down, or the dice are closed."""
        with self._in_flight:
            self._seq += 1
            self._acknowledged.clear()
            give_up_at = monotonic() + timeout
            while not self._closed.is_set():
                self._send(f"ROLL {self._boot} {self._seq} {spell(throw)}")
                if self._acknowledged.wait(REPEAT_EVERY):
                    return
                if monotonic() >= give_up_at:
                    raise TimeoutError(f"Nobody on {self.port} acknowledged {throw}.")

    def close(self) -> None:
        """Unplug the dice."""
        if self._closed.is_set():
            return
        self._closed.set()
        self._listener.join()
        with self._in_flight:
            os.close(self._ours)
            os.close(self._hosts)

    def _listen(self) -> None:
        splitter = LineSplitter()
        while not self._closed.is_set():
            if select.select([self._ours], [], [], 0.1)[0]:
                with suppress(BlockingIOError):
                    for line in splitter.feed(os.read(self._ours, 4096)):
                        self._hear(unseal(line or b"") or "")

    def _hear(self, text: str) -> None:
        if text == "PING":
            self._send(f"HELLO {PROTOCOL} {self._boot} d6,d12")
        elif text == f"ACK {self._boot} {self._seq}":
            self._acknowledged.set()
        elif text.startswith("DUE "):
            self.due = next((die for die in FACES if text == f"DUE {die}"), None)

    def _send(self, text: str) -> None:
        with suppress(BlockingIOError):
            os.write(self._ours, seal(text))
