"""The SQLite file that holds every game. docs/formats.md describes the format."""

import sqlite3
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import msgspec

from companion.engine.commands import Throw
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import Games
from companion.engine.words import Words, say
from companion.storage.copies import checksum, erasure, first_checksum, last_checksum
from companion.storage.databases import flaw_in, version_of
from companion.storage.files import check_format
from companion.storage.records import LARGEST_RECORD, Details, Record, Rows, StoredGame, room_for
from companion.storage.recovery.spares import BACKUPS

FORMAT = 3
FILE_NAME = "journal.sqlite3"

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, setup TEXT NOT NULL, started TEXT NOT NULL,
    virtual INTEGER NOT NULL, opened INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS records (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games, at TEXT NOT NULL,
    record TEXT NOT NULL, checksum TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS records_of_game ON records (game);
CREATE TABLE IF NOT EXISTS ends (game TEXT PRIMARY KEY REFERENCES games, checksum TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS receipts (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS throws (
    id INTEGER PRIMARY KEY, source TEXT NOT NULL, boot TEXT, seq INTEGER, die TEXT NOT NULL,
    face INTEGER NOT NULL, dot TEXT, counted INTEGER NOT NULL, virtual INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS throws_of_boot ON throws (boot, seq);
CREATE TABLE IF NOT EXISTS keys (key TEXT PRIMARY KEY, game TEXT REFERENCES games, seat INTEGER);
CREATE TABLE IF NOT EXISTS erased (game TEXT PRIMARY KEY, checksum TEXT NOT NULL);
PRAGMA user_version = {FORMAT}
"""
_COLUMNS = {
    "games": "id, game, setup, started, virtual, opened",
    "records": "id, game, at, record",
    "receipts": "id",
    "throws": "id, source, boot, seq, die, face, dot, counted, virtual",
    "keys": "key, game, seat",
}
_HEADING_BYTES = 1024

Serial = tuple[str, int]
"""A throw's `boot` and `seq` on the dice line."""

decode_record: Callable[[str], Record] = msgspec.json.Decoder(Record).decode


class NotStored(Refusal):
    """The disk refused, so nothing happened."""


class Damaged(BadInput):
    """The file is not what was written."""

    def __init__(self, what: object, how: Words) -> None:
        super().__init__(
            say(
                "%(what)s is damaged (%(how)s). `companion games restore`, or the table's next "
                "start, brings back its best copy.",
                what=what,
                how=how,
            )
        )


class Unopened(BadInput):
    """The file may be sound, but can't be opened for writing."""


def backups(data: Path) -> list[Path]:
    """Oldest first. They are numbered and not dated, since a Pi's clock may jump."""
    return sorted((data / BACKUPS).glob("journal-[0-9][0-9][0-9][0-9][0-9][0-9].sqlite3"))


def flaw_in_journal(db: sqlite3.Connection) -> Words:
    """What is wrong with its structure, if anything. The games' checksums aren't looked at."""
    if flaw := flaw_in(db):
        return flaw
    version = version_of(db)
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if version != (3 if "erased" in tables else 2 if "ends" in tables else 1 if tables else 0):
        return say("it isn't in the format that it says")
    columns = list(_COLUMNS.items()) if version else []
    columns += [("records", "checksum"), ("ends", "game, checksum")] if version > 1 else []
    columns += [("erased", "game, checksum")] if version > 2 else []
    try:
        for table, names in columns:
            db.execute(f"SELECT {names} FROM {table} LIMIT 0")
    except sqlite3.OperationalError as error:
        return str(error)
    return ""


class Journal:
    """Safe to share between threads. A write is on disk when its transaction ends."""

    def __init__(
        self, data: Path, installed: Games | None = None, *, in_memory: bool = False
    ) -> None:
        self.installed = installed or {}
        """The games whose entries can be replayed. Those of any other are only kept."""
        self.path = data / FILE_NAME
        self._lock = threading.RLock()
        self._room_taken: dict[str, int] = {}
        self.amendments = 0
        """How often details have been changed, or a game erased, since this was opened."""
        self.alone = False
        """Whether a full disk keeps every other connection out, a backup's too."""
        try:
            if in_memory:
                self._connect(":memory:")
            else:
                self._make_file()
                self._open()
        except (OSError, sqlite3.Error, NotStored) as error:
            raise Unopened(f"{self.path}: can't be opened: {error.__cause__ or error}.") from error

    def _make_file(self) -> None:
        if self.path.exists() and self.path.stat().st_size:
            return
        if backups(self.path.parent):
            # SQLite would start a new one, and the games would be gone without a word.
            raise Damaged(self.path, say("it is empty or gone"))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # It holds the table's keys and the players' secrets.
        self.path.touch(mode=0o600)

    def _open(self) -> None:
        """A full disk has no room for the index that connections share. One alone needs none."""
        try:
            self._connect(self.path)
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_IOERR_SHM"):
                raise
            self._connect(self.path, alone=True)

    def _connect(self, where: Path | str, *, alone: bool = False) -> None:
        self._db = sqlite3.connect(where, isolation_level=None, check_same_thread=False)
        try:
            self._db.execute(f"PRAGMA locking_mode = {'EXCLUSIVE' if alone else 'NORMAL'}")
            self._prepare()
        except BaseException:
            self._db.close()
            raise
        self.alone = alone

    def _prepare(self) -> None:
        self._db.text_factory = lambda raw: raw.decode(errors="replace")
        # One view of it, in case another process is bringing it up to date.
        self._db.execute("BEGIN")
        check_format(self.path, version_of(self._db), FORMAT)
        if flaw := flaw_in_journal(self._db):
            raise Damaged(self.path, flaw)
        self._db.rollback()
        self._db.execute("PRAGMA journal_mode = WAL")
        # With less than FULL, a pulled plug can lose the last commits.
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA fullfsync = ON")  # Or else macOS stops at the drive's cache.
        if version_of(self._db) < FORMAT:
            with self.transaction():
                self._bring_up_to_date()

    def _bring_up_to_date(self) -> None:
        """From nothing, or from an earlier format. Format 1 has no checksums."""
        games = []
        if version_of(self._db) == 1:
            games = [(game, self.unchecked_records(game.id)) for game in self.games()]
            # Made anew, so that a release that knows no checksums can't add to it.
            self._db.execute("DROP TABLE records")
        for statement in _SCHEMA.split(";"):
            self._db.execute(statement)
        for game, rows in games:
            self._append(game.id, rows, first_checksum(game))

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
                if self.alone:  # There may be room by now.
                    self._db.close()
                    self._open()
                self._db.execute("BEGIN IMMEDIATE")
                try:
                    yield
                    self._db.execute("COMMIT")
                finally:
                    if self._db.in_transaction:
                        self._db.execute("ROLLBACK")
            except sqlite3.Error as error:
                raise NotStored.say(
                    "That could not be saved (%(why)s), so it doesn't count. "
                    "The game is as it was: make room on the disk, then try again.",
                    why=str(error),
                ) from error

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                return self._db.execute(query, values).fetchall()
            except sqlite3.Error as error:
                reason = say("%(file)s: can't be read: %(why)s.", file=self.path, why=str(error))
                raise NotStored(reason) from error

    def add_game(self, game: StoredGame) -> None:
        self.add_imported(game, [])
        self.mark_opened(game.id)

    def add_imported(self, game: StoredGame, rows: Rows) -> str:
        """A whole game, which counts as never opened. Returns its last checksum."""
        if self.was_erased(game.id):
            raise NotStored.say("Game %(id)s was erased, so its id is spent.", id=game.id)
        self._db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, 0)", msgspec.structs.astuple(game)
        )
        return self._append(game.id, rows, first_checksum(game))

    def _append(self, game_id: str, rows: Rows, last: str) -> str:
        for at, text in rows:
            last = checksum(last, at, text)
            self._db.execute(
                "INSERT INTO records VALUES (NULL, ?, ?, ?, ?)", (game_id, at, text, last)
            )
        self._db.execute(
            "INSERT INTO ends VALUES (?1, ?2) ON CONFLICT (game) DO UPDATE SET checksum = ?2",
            (game_id, last),
        )
        return last

    def mark_opened(self, game_id: str) -> None:
        # A count and not a time: a Pi has no clock of its own.
        self._db.execute(
            "UPDATE games SET opened = (SELECT max(opened) + 1 FROM games) WHERE id = ?", (game_id,)
        )

    def games(self) -> list[StoredGame]:
        """Oldest first."""
        return self._games("ORDER BY rowid")

    def count_games(self) -> int:
        return int(self._rows("SELECT count(*) FROM games")[0][0])

    def game(self, game_id: str) -> StoredGame | None:
        return next(iter(self._games("WHERE id = ?", game_id)), None)

    def _games(self, which: str, *values: object) -> list[StoredGame]:
        rows = self._rows(f"SELECT id, game, setup, started, virtual FROM games {which}", *values)
        return [msgspec.structs.replace(StoredGame(*row), virtual=bool(row[-1])) for row in rows]

    def stamps(self) -> dict[str, str]:
        """For each game's id, oldest first, a text that changes whenever the game does."""
        query = (
            "SELECT id, checksum FROM games LEFT JOIN ends ON ends.game = id ORDER BY games.rowid"
        )
        return {game_id: str(end) for game_id, end in self._rows(query)}

    def was_opened(self, game_id: str) -> bool:
        """Whether it has been on a table here, which an imported game at first has not."""
        return bool(self._rows("SELECT 1 FROM games WHERE id = ? AND opened", game_id))

    def last_opened(self) -> str | None:
        """The id of the game that was last on a real table, unless that is in the bin."""
        rows = self._rows(
            "SELECT id FROM games WHERE opened AND NOT virtual ORDER BY opened DESC LIMIT 1"
        )
        return rows[0][0] if rows and not self.details(rows[0][0]).binned else None

    def add_record(self, game_id: str, record: Record, at: str | None = None) -> None:
        text = msgspec.json.encode(record).decode()
        if game_id not in self._room_taken:
            texts = self._rows(
                "SELECT setup FROM games WHERE id = ?1 UNION ALL "
                "SELECT record FROM records WHERE game = ?1",
                game_id,
            )
            self._room_taken[game_id] = _HEADING_BYTES + sum(room_for(str(t)) for (t,) in texts)
        taken = self._room_taken[game_id] + room_for(text)
        if taken > LARGEST_RECORD:
            raise NotStored.say("This game is as long as a record can be. Start a new one.")
        self._append(game_id, [(at or now(), text)], self._end(game_id))
        self._room_taken[game_id] = taken

    def details(self, game_id: str) -> Details:
        """Also of a game that is damaged, or whose plug-in is gone."""
        query = "SELECT record FROM records WHERE game = ? AND instr(record, ?) ORDER BY id DESC"
        for (text,) in self._rows(query, game_id, '"details"'):
            with suppress(msgspec.DecodeError):
                if isinstance(record := decode_record(text), Details):
                    return record
        return Details()

    def set_details(self, game_id: str, details: Details) -> None:
        if details.binned == self.details(game_id).binned:
            self.add_record(game_id, details)
        else:
            # Even a game that is as long as a record can be goes into the bin, and out again.
            text = msgspec.json.encode(details).decode()
            self._append(game_id, [(now(), text)], self._end(game_id))
        self.amendments += 1

    def erase(self, game_id: str) -> None:
        """Only its id stays, so that no backup's copy is taken for a game that was lost."""
        for table, column in (("records", "game"), ("ends", "game"), ("games", "id")):
            self._db.execute(f"DELETE FROM {table} WHERE {column} = ?", (game_id,))
        self._db.execute("INSERT OR IGNORE INTO erased VALUES (?, ?)", (game_id, erasure(game_id)))
        self.amendments += 1

    def was_erased(self, game_id: str) -> bool:
        return bool(self._rows("SELECT 1 FROM erased WHERE game = ?", game_id))

    def _end(self, game_id: str) -> str:
        rows = self._rows("SELECT checksum FROM ends WHERE game = ?", game_id)
        return str(rows[0][0]) if rows else ""

    def records(self, game_id: str) -> Iterator[Record]:
        return (decode_record(text) for _, text in self.timed_records(game_id))

    def timed_records(self, game_id: str) -> Rows:
        """Each record's time and its JSON, if the game is just as it was stored."""
        game = self.game(game_id)
        # One query, since another process may add a record at any time.
        *lines, (_, _, end) = self._rows(
            "SELECT id, at, record FROM records WHERE game = ?1 UNION ALL "
            "SELECT NULL, NULL, (SELECT checksum FROM ends WHERE game = ?1) ORDER BY 1 NULLS LAST",
            game_id,
        )
        rows = [(at, text) for _, at, text in lines]
        if game and last_checksum(game, rows) != end:
            what = say("Game %(id)s can't be replayed: it", id=game_id)
            raise Damaged(what, say("its checksum is wrong"))
        return rows

    def unchecked_records(self, game_id: str) -> Rows:
        rows = self._rows("SELECT at, record FROM records WHERE game = ? ORDER BY id", game_id)
        return [(str(at), str(text)) for at, text in rows]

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

    def add_throws(self, rows: Iterable[tuple[object, ...]]) -> None:
        """The rows of another journal's table."""
        self._db.executemany("INSERT INTO throws VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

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
