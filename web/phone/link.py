"""The link that lets a phone send pictures. HTTPS is served for as long as there is one."""

import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Self

import msgspec

from companion.devices.camera import Camera
from companion.devices.camera.switchboard import Switchboard
from companion.engine.errors import BadInput
from companion.engine.words import Words
from companion.storage.certificate import keep_certificate
from companion.storage.files import read_json, write_whole
from web.access import path_for
from web.phone.app import create_app
from web.serving.server import listen, serving_securely

FORMAT = 1
_PORTS_APART = 443  # 8443 beside 8000
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EVERYWHERE = ("0.0.0.0", "::")


class _Stored(msgspec.Struct, frozen=True):
    format: int = FORMAT
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0
    host: str = ""
    keys: tuple[str, ...] = ()


class PhoneLink:
    """`dashboard` is the plain server's socket. `own_address` finds the one on the network."""

    def __init__(
        self,
        camera: Camera,
        data: Path,
        dashboard: socket.socket,
        own_address: Callable[[], str],
        warn: Callable[[Words], object],
    ) -> None:
        self._host, self._plain_port = dashboard.getsockname()[:2]
        self._own_address, self._warn = own_address, warn
        self._file, self._certificate = data / "phone/link.json", data / "phone/certificate.pem"
        self._switchboard = Switchboard(camera)
        self._app = create_app(self._switchboard, self._admits, data / "languages")
        self._stored = _Stored()
        self._server: ExitStack | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        """A phone that is still propped up finds the table where it was."""
        try:
            self._stored = self._read()
            if self._stored.keys:
                self.open(self._stored.host)
        except BadInput as error:
            self._warn(error.reason)
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._stop()

    @property
    def sending(self) -> bool:
        return self._switchboard.sending

    @property
    def only_on_this_machine(self) -> bool:
        return self._host in _LOOPBACK

    def address(self, tablets_host: str = "") -> str | None:
        """The host that the tablet reaches us by is the one that a phone can, too."""
        if not (self._server and (stored := self._stored).keys):
            return None
        host = self._for_a_phone(tablets_host or stored.host)
        host = f"[{host}]" if ":" in host else host
        return f"https://{host}:{stored.port}{path_for(stored.keys[0])}"

    def open(self, tablets_host: str) -> None:
        """Make the link, unless there is one."""
        with self._lock:
            before, host = self._read(), self._for_a_phone(tablets_host)
            if keep_certificate(self._certificate, host, datetime.now(UTC)):
                self._stop()
            port = self._stored.port if self._server else self._start(before.port)
            stored = _Stored(FORMAT, port, host, self._stored.keys or (secrets.token_hex(12),))
            if stored != before:
                self._store(stored)

    def end(self) -> None:
        """HTTPS stays until the table stops, so that the phone can be told."""
        with self._lock:
            if self._stored.keys:
                self._store(msgspec.structs.replace(self._stored, keys=()))
        self._switchboard.hang_up()

    def _admits(self, key: str) -> bool:
        typed = key.encode(errors="replace")
        return any(secrets.compare_digest(typed, each.encode()) for each in self._stored.keys)

    def _for_a_phone(self, host: str) -> str:
        return self._own_address() if host in _LOOPBACK and self._host in _EVERYWHERE else host

    def _start(self, last_port: int) -> int:
        try:
            listener = listen(self._host, last_port or (self._plain_port + _PORTS_APART) % 2**16)
        except BadInput:
            listener = listen(self._host, 0)
        self._server = ExitStack()
        self._server.enter_context(listener)
        self._server.enter_context(serving_securely(self._app, listener, self._certificate))
        return int(listener.getsockname()[1])

    def _stop(self) -> None:
        if self._server:
            self._server.close()
        self._server = None

    def _read(self) -> _Stored:
        """A damaged file only costs a scan of a new code. A newer release's is refused."""
        with suppress(OSError, UnicodeError, msgspec.DecodeError):
            return read_json(self._file, _Stored, FORMAT)
        return _Stored()

    def _store(self, stored: _Stored) -> None:
        write_whole(self._file, msgspec.json.encode(stored), private=True)
        self._stored = stored
