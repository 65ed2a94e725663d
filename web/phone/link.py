"""The links that let phones send pictures, one each. HTTPS is served while there is one."""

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
from companion.storage.files import UNREADABLE, read_json, write_whole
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
        self._camera = camera
        self.switchboards: dict[str, Switchboard] = {}
        self._app = create_app(self._switchboard_for, data / "languages")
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
        return any(each.sending for each in self.switchboards.values())

    @property
    def only_on_this_machine(self) -> bool:
        return self._host in _LOOPBACK

    def address(self, key: str, tablets_host: str) -> str:
        """The host that the tablet reaches us by is the one that a phone can, too."""
        host = self._for_a_phone(tablets_host)
        host = f"[{host}]" if ":" in host else host
        return f"https://{host}:{self._stored.port}{path_for(key)}"

    def open(self, tablets_host: str, *, another: bool = False) -> str:
        """The key of an unused link if there is one; else of the last, or of `another`."""
        with self._lock:
            keys = self._stored.keys
            if not keys or (another and all(each.feed for each in self.switchboards.values())):
                self._camera.check_room()
                keys += (secrets.token_hex(12),)
            before, host = self._read(), self._for_a_phone(tablets_host)
            if keep_certificate(self._certificate, host, datetime.now(UTC)):
                self._stop()
            port = self._stored.port if self._server else self._start(before.port)
            stored = _Stored(FORMAT, port, host, keys)
            if stored != before:
                self._store(stored)
            known = self.switchboards
            self.switchboards = {k: known.get(k) or Switchboard(self._camera, k) for k in keys}
            return next((k for k in keys if not self.switchboards[k].feed), keys[-1])

    def end(self, key: str) -> None:
        """HTTPS stays until the table stops, so that the phone can be told."""
        with self._lock:
            others = dict(self.switchboards)
            if not (ended := others.pop(key, None)):
                return
            self._store(msgspec.structs.replace(self._stored, keys=tuple(others)))
            self.switchboards = others
        ended.hang_up()

    def _switchboard_for(self, key: str) -> Switchboard | None:
        typed, links = key.encode(errors="replace"), self.switchboards.items()
        return next((s for each, s in links if secrets.compare_digest(typed, each.encode())), None)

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
        with suppress(*UNREADABLE):
            return read_json(self._file, _Stored, FORMAT)
        return _Stored()

    def _store(self, stored: _Stored) -> None:
        write_whole(self._file, msgspec.json.encode(stored), private=True)
        self._stored = stored
