"""What has been worked out from a deck's pictures, kept so that it opens quickly the next time.

The file can be deleted at any time. If it can't be read or written, the work is just done again.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.deck.store import Entry
from vision.pictures import Array

# In a folder of its own, since a deck's folder is dated by its last lesson.
FILE = "notes/notes.cache"
_SCHEMA = """CREATE TABLE IF NOT EXISTS notes (
    topic TEXT, digest TEXT, seal BLOB, numbers BLOB, PRIMARY KEY (topic, digest))"""


class Notes:
    """On one topic, some numbers for each picture. `basis` is what else they rest on."""

    def __init__(self, folder: Path, topic: str, basis: object, dtype: type[np.floating]) -> None:
        self._file, self._topic, self._dtype = folder / FILE, topic, dtype
        self._basis = hashlib.sha256(f"{_release()} {basis}".encode()).hexdigest()
        self._old: dict[str, tuple[bytes, bytes]] = {}
        self._new: list[tuple[str, str, bytes, bytes]] = []
        if self._file.exists():
            query = "SELECT digest, seal, CAST(numbers AS BLOB) FROM notes WHERE topic = ?"
            try:
                with closing(sqlite3.connect(self._file)) as db:
                    self._old = {row[0]: row[1:] for row in db.execute(query, (topic,))}
            except sqlite3.DatabaseError:
                with suppress(OSError):
                    self._file.unlink()

    def get(self, entry: Entry, make: Callable[[], Array], basis: object = "") -> Array:
        """What `make` gives or once gave, in one row."""

        def seal(numbers: bytes) -> bytes:
            return hashlib.sha256(f"{self._basis} {entry.kind} {basis}".encode() + numbers).digest()

        old_seal, numbers = self._old.get(entry.digest, (b"", b""))
        if old_seal != seal(numbers or b""):
            numbers = make().astype(self._dtype).tobytes()
            self._new.append((self._topic, entry.digest, seal(numbers), numbers))
        return np.frombuffer(numbers, self._dtype).astype(np.float32)

    def keep(self, entries: Sequence[Entry]) -> None:
        """Write the new notes, and drop those of any other pictures than these."""
        gone = [(self._topic, each) for each in self._old.keys() - {e.digest for e in entries}]
        if self._new or gone:
            with suppress(sqlite3.Error, OSError):
                self._file.parent.mkdir(exist_ok=True)
                with closing(sqlite3.connect(self._file)) as db, db:
                    db.execute("PRAGMA synchronous = OFF")  # Each note is sealed.
                    db.execute(_SCHEMA)
                    db.executemany("DELETE FROM notes WHERE topic = ? AND digest = ?", gone)
                    db.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?)", self._new)


@cache
def _release() -> str:
    """Any change to the recogniser makes its old notes void."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest() + cv2.__version__
