"""The unguessable part of each link, and whom it lets in."""

import secrets
import threading
from dataclasses import dataclass

from companion.engine.seats import Seat
from companion.table.journal import Journal
from companion.table.records import HOST, Sender


@dataclass(frozen=True)
class Visitor:
    """The host at the shared screen, a seat on its phone, or the host with a seat opened."""

    host: bool
    seat: Seat | None = None

    @property
    def sender(self) -> Sender:
        return HOST if self.host else Sender("seat", self.seat)


class Keys:
    """The host's key lasts across games. A seat's holds for one game."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._lock = threading.Lock()
        self._stored = journal.keys()
        self._lent: dict[tuple[str, Seat], str] = {}

    def reload(self) -> None:
        """Take in keys that have reached the journal by another way."""
        with self._lock:
            self._stored = self._journal.keys()

    def host(self) -> str:
        return self._key(None, None)

    def seat(self, game_id: str, seat: Seat) -> str:
        return self._key(game_id, seat)

    def renew(self, game_id: str | None = None, seat: Seat | None = None) -> str:
        """A new key for a seat, or with no seat for the host. The old one stops working."""
        return self._key(game_id, seat, renew=True)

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
        return None

    def _key(self, game_id: str | None, seat: Seat | None, *, renew: bool = False) -> str:
        with self._lock:
            if renew or (game_id, seat) not in self._stored:
                key = _new_key()
                with self._journal.transaction():
                    self._journal.set_key(key, game_id, seat)
                self._stored[game_id, seat] = key
            return self._stored[game_id, seat]


def _new_key() -> str:
    return secrets.token_hex(12)
