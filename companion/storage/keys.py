"""The unguessable part of each link, and whom it lets in."""

import hmac
import secrets
import sqlite3
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from companion.engine.errors import BadInput, Refusal
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.storage.copies import checksum
from companion.storage.databases import readable_rows
from companion.storage.files import UNREADABLE, read_json, write_whole
from companion.storage.journal import Journal, NotStored
from companion.storage.records import HOST, Sender
from companion.storage.recovery.spares import BACKUPS, backing_up

FORMAT = 1
CURRENT = f"{BACKUPS}/keys.json"
"""The keys that hold now. A backup of the journal can't say which of its own have ended since."""

KeysByHolder = dict[tuple[str | None, Seat | None], str]
Guest = Literal["tv", "pick"]


class _Current(msgspec.Struct):
    format: int
    keys: list[tuple[str | None, Seat | None, str]]
    checksum: str


@dataclass(frozen=True)
class Visitor:
    """The host at the shared screen, a seat on its phone, or the host with a seat opened."""

    host: bool
    seat: Seat | None = None
    guest: Guest | None = None
    """Neither of those: it may open that one page, and no other."""

    @property
    def sender(self) -> Sender:
        return HOST if self.host else Sender("seat", self.seat)


class Keys:
    """The host's key lasts across games. A seat's holds for one game."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._lock = threading.RLock()
        self._stored = journal.keys()
        with suppress(NotStored):
            self._catch_up()
        self._lent: dict[tuple[str, Seat], str] = {}
        self._offered = ""
        self._unclaimed: set[str] = set()
        """Seats' keys that nobody has been given. After a restart they count as given."""

    def _catch_up(self) -> None:
        """The journal may be a backup that was copied into its place, with ended keys."""
        current = _read_current(self._journal.path.parent)
        self._stored |= current or {}
        if self._stored and not current == self._stored == self._journal.keys():
            self._store(self._stored)

    def _store(self, keys: KeysByHolder) -> None:
        data = self._journal.path.parent
        try:
            # In this order, so that play goes on while this waits for a backup to end.
            with backing_up(data), self._journal.transaction():
                for (game_id, seat), key in keys.items():
                    self._journal.set_key(key, game_id, seat)
                _write_current(data, self._journal.keys())
        except BadInput as error:
            reason = say("%(why)s The links are as they were.", why=error.reason)
            raise NotStored(reason) from error

    def host(self) -> str:
        return self._key(None, None)

    def seat(self, game_id: str, seat: Seat) -> str:
        return self._key(game_id, seat)

    def guest(self, guest: Guest, game_id: str | None) -> str:
        """Made from the host's key, so it ends with that. A TV's lasts across games."""
        return _made_from(self.host(), guest, game_id)

    def is_free(self, game_id: str, seat: Seat) -> bool:
        """Whether no phone can have this seat's key."""
        key = self._stored.get((game_id, seat))
        return key is None or key in self._unclaimed

    def pick(self, game_id: str, seat: Seat) -> str:
        """A free seat's key, to whoever asks first."""
        with self._lock:
            if not self.is_free(game_id, seat):
                raise Refusal.say("Another phone has that seat. The host can free it.")
            return self.seat(game_id, seat)

    def free(self, game_id: str, seat: Seat) -> None:
        with self._lock:
            self._unclaimed.add(self.renew(game_id, seat))

    def renew(self, game_id: str | None = None, seat: Seat | None = None) -> str:
        """A new key for a seat, or with no seat for the host. The old one stops working."""
        return self._key(game_id, seat, renew=True)

    def offer(self) -> str:
        """A host's key that doesn't work yet, so that it can be noted before the old one ends."""
        self._offered = _new_key()
        return self._offered

    def take_up(self, offered: str) -> None:
        """The old key ends, and with it those that it borrowed."""
        with self._lock:
            if not offered or offered != self._offered:
                raise Refusal.say("That link is no longer on offer. Ask for a new one.")
            self._store({(None, None): offered})
            self._stored[None, None], self._offered = offered, ""
            self._lent.clear()

    def lend(self, game_id: str, seat: Seat) -> str:
        """A key that shows the host one seat's secrets, until it is handed back."""
        key = _new_key()
        with self._lock:
            self._lent[game_id, seat] = key
        return key

    def hand_back(self, game_id: str, seat: Seat) -> None:
        with self._lock:
            self._lent.pop((game_id, seat), None)

    def visitor(self, key: str, live_game: str | None) -> Visitor | None:
        with self._lock:
            known = [
                *((whose, theirs, whose[1] is None) for whose, theirs in self._stored.items()),
                *((whose, theirs, True) for whose, theirs in self._lent.items()),
            ]
        typed = key.encode(errors="replace")
        for (game_id, seat), theirs, host in known:
            if game_id in (None, live_game) and secrets.compare_digest(typed, theirs.encode()):
                return Visitor(host, seat)
        if hosts := self._stored.get((None, None)):
            for guest in ("tv", "pick"):
                if secrets.compare_digest(typed, _made_from(hosts, guest, live_game).encode()):
                    return Visitor(host=False, guest=guest)
        return None

    def _key(self, game_id: str | None, seat: Seat | None, *, renew: bool = False) -> str:
        with self._lock:
            if renew or (game_id, seat) not in self._stored:
                key = _new_key()
                self._store({(game_id, seat): key})
                self._stored[game_id, seat] = key
            self._unclaimed.discard(self._stored[game_id, seat])
            return self._stored[game_id, seat]


def keys_in(db: sqlite3.Connection) -> KeysByHolder:
    """Those that can still be read in a journal's backup or remains."""
    keys: KeysByHolder = {}
    for row in readable_rows(db, "keys"):
        match row:
            case (str(), None, None) | (str(), str(), int()) if row[0].isascii():
                keys[row[1], row[2]] = row[0]
    return {holder: key for holder, key in keys.items() if key.isalnum()}


def trusted_keys(data: Path, found: KeysByHolder) -> KeysByHolder:
    """The keys for a restored journal. Where it can't be known which have ended, all have."""
    return (_read_current(data) or {}) if (data / CURRENT).exists() else found


def _read_current(data: Path) -> KeysByHolder | None:
    with suppress(*UNREADABLE):
        current = read_json(data / CURRENT, _Current, FORMAT)
        if current.checksum == _checksum(current.keys):
            return {(game_id, seat): key for game_id, seat, key in current.keys}
    return None


def _write_current(data: Path, keys: KeysByHolder) -> None:
    rows = [(game_id, seat, key) for (game_id, seat), key in keys.items()]
    content = msgspec.json.encode(_Current(FORMAT, rows, _checksum(rows)))
    write_whole(data / CURRENT, content, private=True)


def _checksum(rows: object) -> str:
    return checksum(msgspec.json.encode(rows).decode())


def _made_from(hosts: str, guest: str, game_id: str | None) -> str:
    purpose = guest if guest == "tv" else f"{guest} {game_id}"
    return hmac.digest(hosts.encode(), purpose.encode(), "sha256")[:12].hex()


def _new_key() -> str:
    return secrets.token_hex(12)
