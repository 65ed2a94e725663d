"""Virtual dice: a board that speaks the dice line on loopback, since Windows has no pty."""

import secrets
import select
import socket
import threading
from contextlib import suppress
from time import monotonic
from typing import Self

from companion.devices.dice.line import PROTOCOL, LineSplitter, seal, spell, unseal
from companion.devices.dice.serial_ports import VIRTUAL
from companion.engine.commands import FACES, Die, Throw

REPEAT_EVERY = 0.25


class VirtualDice:
    """Give `port` to the host as it would be given a real one, then `throw`."""

    def __init__(self) -> None:
        self._socket = socket.create_server(("127.0.0.1", 0))
        self._cable: socket.socket | None = None
        self.port = f"{VIRTUAL}{self._socket.getsockname()[1]}"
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
        self._socket.close()

    def _listen(self) -> None:
        """To one host after another, as the table may be restarted."""
        while self._wait_for(self._socket):
            with suppress(OSError), self._socket.accept()[0] as self._cable:
                self._cable.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                splitter = LineSplitter()
                while self._wait_for(self._cable) and (data := self._cable.recv(4096)):
                    for line in splitter.feed(data):
                        self._hear(unseal(line or b"") or "")

    def _wait_for(self, end: socket.socket) -> bool:
        while not self._closed.is_set():
            if select.select([end], [], [], 0.1)[0]:
                return True
        return False

    def _hear(self, text: str) -> None:
        if text == "PING":
            self._send(f"HELLO {PROTOCOL} {self._boot} d6,d12")
        elif text == f"ACK {self._boot} {self._seq}":
            self._acknowledged.set()
        elif text.startswith("DUE "):
            self.due = next((die for die in FACES if text == f"DUE {die}"), None)

    def _send(self, text: str) -> None:
        with suppress(OSError):
            if self._cable:
                self._cable.sendall(seal(text))
