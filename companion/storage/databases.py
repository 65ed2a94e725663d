"""SQLite files that may be damaged, or lie where nothing can be written."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.engine.words import Words, say

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_LONGEST_GAP = 2000
_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


@contextmanager
def untouched(path: Path) -> Iterator[sqlite3.Connection]:
    """Reads a file that nobody is writing, its log included, and writes and locks nothing.

    One that can't be opened reads as empty.
    """
    log = path.with_name(f"{path.name}-wal")
    try:
        how = f"mode=ro&vfs={_NO_LOCKS}" if log.exists() and log.stat().st_size else "immutable=1"
        # Opened first, since SQLite would make the file if there were none.
        path.open("rb").close()
        db = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)
    except (OSError, sqlite3.Error):
        db = sqlite3.connect(":memory:")
    with closing(db):
        db.text_factory = lambda raw: raw.decode(errors="replace")
        # So the log's index is kept in memory, and not in a file beside it.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        yield db


def version_of(db: sqlite3.Connection) -> int:
    with suppress(sqlite3.Error, UnicodeDecodeError):
        return int(db.execute("PRAGMA user_version").fetchone()[0])
    return 0


def flaw_in(db: sqlite3.Connection, *queries: str) -> Words:
    """What is wrong with the file's structure, or keeps these queries from running, if anything."""
    try:
        # Unlike quick_check, this compares each index with its table.
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        for query in queries:
            db.execute(query).fetchall()
    except UnicodeDecodeError:
        return say("its text is garbled")
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
            raise
        return str(error)
    return "" if verdict == "ok" else " ".join(verdict.split())


def readable_rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """Every row that can still be read, those beyond a lost page too. No index is trusted."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?"
    last, failures = 0, 0
    with suppress(sqlite3.Error, UnicodeDecodeError):
        # Without it, a file that is cut short is "malformed" to every query.
        db.execute("PRAGMA writable_schema = ON")
        try:
            for last, *row in db.execute(query, (0, -1)):  # noqa: B007
                yield tuple(row)
            return
        except sqlite3.DatabaseError:
            db.execute(query, (0, 0))
        while failures < _LONGEST_GAP and last < 2**62:
            try:
                found = db.execute(query, (last, 1)).fetchone()
            except sqlite3.DatabaseError:
                last, failures = last + 1, failures + 1
                continue
            if found is None or found[0] <= last:
                return
            last, failures = found[0], 0
            yield found[1:]


def copy_database(source: Path, draft: Path) -> None:
    """As it stands, even while it is being written."""
    with closing(connect_existing(source)) as db:
        db.execute("VACUUM INTO ?", (str(draft),))


def connect_existing(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=30)
