"""The SQLite file that holds every game. docs/storage.md describes the format."""

import sqlite3
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import msgspec

from companion.engine.commands import Throw
from companion.engine.errors import BadInput, Refusal
from companion.table.records import Record, StoredGame

FORMAT = 1
FILE_NAME = "journal.sqlite3"
BACKUPS = "backups"

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, setup TEXT NOT NULL, started TEXT NOT NULL,
    virtual INTEGER NOT NULL, opened INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS records (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games, at TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS records_of_game ON records (game);
CREATE TABLE IF NOT EXISTS receipts (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS throws (
    id INTEGER PRIMARY KEY, source TEXT NOT NULL, boot TEXT, seq INTEGER, die TEXT NOT NULL,
    face INTEGER NOT NULL, dot TEXT, counted INTEGER NOT NULL, virtual INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS throws_of_boot ON throws (boot, seq);
CREATE TABLE IF NOT EXISTS keys (key TEXT PRIMARY KEY, game TEXT REFERENCES games, seat INTEGER);
PRAGMA user_version = {FORMAT};
COMMIT;
"""

Serial = tuple[str, int]
"""A throw's `boot` and `seq` on the dice line."""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
decode_record: Callable[[str], Record] = msgspec.json.Decoder(Record).decode


class NotStored(Refusal):
    """The disk refused, so nothing happened."""


class Damaged(BadInput):
    """The file is not what SQLite wrote."""


class Journal:
    """Safe to share between threads. A write is on disk when its transaction ends."""

    def __init__(self, data: Path) -> None:
        self.path = data / FILE_NAME
        self._lock = threading.RLock()
        try:
            data.mkdir(parents=True, exist_ok=True)
            # It holds the table's keys and the players' secrets.
            if self.path.exists() and not self.path.stat().st_size and (data / BACKUPS).exists():
                # SQLite would take it for a new one, and the games would be gone without a word.
                raise self._damaged("it is empty")
            if not self.path.exists():
                self.path.touch(mode=0o600)
            self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise BadInput(f"{self.path}: can't be opened: {error}.") from error
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def _prepare(self) -> None:
        try:
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
            if found > FORMAT:
                raise BadInput(
                    f"{self.path}: a newer release wrote it (format {found}; this one reads up "
                    f"to {FORMAT}). Update the companion. The file is untouched."
                )
            (verdict,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise self._damaged(" ".join(verdict.split()))
            self._db.execute("PRAGMA journal_mode = WAL")
            # With less than FULL, a pulled plug can lose the last commits.
            self._db.execute("PRAGMA synchronous = FULL")
            if found == 0:
                self._db.executescript(_SCHEMA)
        except UnicodeDecodeError as error:
            raise self._damaged("its text is garbled") from error
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise self._damaged(str(error)) from error
            raise BadInput(f"{self.path}: can't be opened: {error}.") from error

    def _damaged(self, how: str) -> Damaged:
        return Damaged(
            f"{self.path} is damaged ({how}). `companion games restore` sets it aside and "
            "brings back the automatic backup."
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the writes inside are stored together, or none is."""
        with self._lock:
            try:
                self._db.execute("BEGIN IMMEDIATE")
                try:
                    yield
                    self._db.execute("COMMIT")
                finally:
                    if self._db.in_transaction:
                        self._db.execute("ROLLBACK")
            except sqlite3.Error as error:
                raise NotStored(
                    f"That could not be saved ({error}), so it doesn't count. "
                    "The game is as it was: make room on the disk, then try again."
                ) from error

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._db.execute(query, values).fetchall()
            except sqlite3.Error as error:
                raise NotStored(f"{self.path}: can't be read: {error}.") from error

    def add_game(self, game: StoredGame) -> None:
        self._db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, 0)", msgspec.structs.astuple(game)
        )
        self.mark_opened(game.id)

    def add_imported(self, game: StoredGame, records: Iterable[tuple[str, str]]) -> None:
        """A whole game, each record a time and its JSON. It counts as never opened."""
        self._db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, 0)", msgspec.structs.astuple(game)
        )
        self._db.executemany(
            "INSERT INTO records (game, at, record) VALUES (?, ?, ?)",
            ((game.id, at, text) for at, text in records),
        )

    def mark_opened(self, game_id: str) -> None:
        # A count and not a time: a Pi has no clock of its own.
        self._db.execute(
            "UPDATE games SET opened = (SELECT max(opened) + 1 FROM games) WHERE id = ?", (game_id,)
        )

    def games(self) -> list[StoredGame]:
        """Oldest first."""
        return self._games("ORDER BY rowid")

    def game(self, game_id: str) -> StoredGame | None:
        return next(iter(self._games("WHERE id = ?", game_id)), None)

    def _games(self, which: str, *values: object) -> list[StoredGame]:
        rows = self._rows(f"SELECT id, game, setup, started, virtual FROM games {which}", *values)
        return [msgspec.structs.replace(StoredGame(*row), virtual=bool(row[-1])) for row in rows]

    def stamps(self) -> dict[str, str]:
        """For each game's id, oldest first, a text that changes whenever the game does."""
        rows = self._rows(
            "SELECT games.id, started, records.id, at FROM games LEFT JOIN records "
            "ON records.id = (SELECT max(id) FROM records WHERE game = games.id) "
            "ORDER BY games.rowid"
        )
        return {game_id: " ".join(map(str, marks)) for game_id, *marks in rows}

    def was_opened(self, game_id: str) -> bool:
        """Whether it has been on a table here, which an imported game at first has not."""
        return bool(self._rows("SELECT 1 FROM games WHERE id = ? AND opened", game_id))

    def last_opened(self) -> str | None:
        """The id of the game that was last on a real table."""
        rows = self._rows(
            "SELECT id FROM games WHERE opened AND NOT virtual ORDER BY opened DESC LIMIT 1"
        )
        return rows[0][0] if rows else None

    def add_record(self, game_id: str, record: Record, at: str | None = None) -> None:
        self._db.execute(
            "INSERT INTO records (game, at, record) VALUES (?, ?, ?)",
            (game_id, at or now(), msgspec.json.encode(record).decode()),
        )

    def records(self, game_id: str) -> Iterator[Record]:
        rows = self._rows("SELECT record FROM records WHERE game = ? ORDER BY id", game_id)
        return (decode_record(text) for (text,) in rows)

    def timed_records(self, game_id: str) -> list[tuple[str, str]]:
        """Each record's time and its JSON, as stored."""
        return self._rows("SELECT at, record FROM records WHERE game = ? ORDER BY id", game_id)

    def add_receipt(self, receipt: str | None) -> None:
        if receipt is not None:
            self._db.execute("INSERT INTO receipts VALUES (?)", (receipt,))

    def has_receipt(self, receipt: str | None) -> bool:
        return receipt is not None and bool(
            self._rows("SELECT 1 FROM receipts WHERE id = ?", receipt)
        )

    def add_throw(
        self, throw: Throw, source: str, serial: Serial | None, *, counted: bool, virtual: bool
    ) -> None:
        self._db.execute(
            "INSERT INTO throws VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (source, *(serial or (None, None)), throw.die, throw.face, throw.dot, counted, virtual),
        )

    def has_throw(self, serial: Serial | None) -> bool:
        """Whether this throw, or a later one of the same boot, has been dealt with."""
        return serial is not None and bool(
            self._rows("SELECT 1 FROM throws WHERE boot = ? AND seq >= ? LIMIT 1", *serial)
        )

    def face_counts(self, *, virtual: bool) -> dict[str, Counter[Throw]]:
        """How often each source has thrown each face, ignored throws included."""
        counts: dict[str, Counter[Throw]] = {}
        for source, die, face, dot, count in self._rows(
            "SELECT source, die, face, dot, count(*) FROM throws WHERE virtual = ? "
            "GROUP BY 1, 2, 3, 4",
            virtual,
        ):
            counts.setdefault(source, Counter())[Throw(die, face, dot)] = count
        return counts

    def keys(self) -> dict[tuple[str | None, int | None], str]:
        """Each key by its game and seat. The host's has neither."""
        return {(game, seat): key for key, game, seat in self._rows("SELECT * FROM keys")}

    def set_key(self, key: str, game_id: str | None, seat: int | None) -> None:
        self._db.execute("DELETE FROM keys WHERE game IS ? AND seat IS ?", (game_id, seat))
        self._db.execute("INSERT INTO keys VALUES (?, ?, ?)", (key, game_id, seat))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
