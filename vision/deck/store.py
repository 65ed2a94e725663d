"""A deck on disk: one picture for each card id, in a SQLite file inside the deck's folder."""

import hashlib
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass
from enum import StrEnum
from pathlib import Path

from vision.errors import VisionError
from vision.pictures import Picture, encode_jpeg, shrink

FORMAT = 1
MAX_CARDS = 5000
MAX_ID_LENGTH = 200
MAX_NAME_LENGTH = 60
STORED_SIDE = 560
SMALLEST_SIDE = 32

_FILE = "deck.sqlite"
_SCHEMA = (
    """CREATE TABLE pictures (
        kind TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, jpeg BLOB NOT NULL,
        PRIMARY KEY (kind, id))""",
    "CREATE TABLE revision (number INTEGER NOT NULL)",
    "INSERT INTO revision VALUES (0)",
    f"PRAGMA user_version = {FORMAT}",
)
# What each change took out of `pictures`, or while it is undone what it put in; NULL for nothing.
# A deck is whole without it, so it is made when it is first needed.
_SET_ASIDE = """CREATE TABLE IF NOT EXISTS set_aside (
    change INTEGER NOT NULL, undone INTEGER NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL,
    digest TEXT, jpeg BLOB, PRIMARY KEY (change, kind, id))"""


class Kind(StrEnum):
    """What a stored picture shows."""

    CARD = "card"
    BACK = "back"
    EMPTY = "empty"


@dataclass(frozen=True)
class Entry:
    """A stored picture. Its digest changes when the picture does, and not when it is renamed."""

    kind: Kind
    id: str
    digest: str


@dataclass(frozen=True)
class Change:
    """What one step did to a deck."""

    number: int
    learnt: tuple[Entry, ...]
    replaced: tuple[Entry, ...]
    forgotten: tuple[Entry, ...]

    @property
    def cards(self) -> list[str | None]:
        """The ids that it touches, with None for a back or an empty slot."""
        entries = (*self.learnt, *self.replaced, *self.forgotten)
        return [entry.id if entry.kind is Kind.CARD else None for entry in entries]


Stored = tuple[Kind, str, bytes]
"""A picture that `to_stored` has made, with its kind and id."""


def deck_folder(decks: Path, name: str) -> Path:
    """Where the deck of this name lives. A name that could lead anywhere else is refused."""
    if (
        not 0 < len(name) <= MAX_NAME_LENGTH
        or name != name.strip()
        or name.startswith(".")
        or any(sign in name for sign in "/\\:")
        or not _printable(name)
        # A sign without width would make a twin of another name. One that is in use still opens.
        or not ((name[0] + name[-1]).isprintable() or (decks / name).is_dir())
    ):
        raise VisionError(
            "%(name)s can't name a deck: use 1 to %(most)s characters, with no slash "
            "or colon, no leading dot and no space at either end.",
            name=repr(name[:80]),
            most=MAX_NAME_LENGTH,
        )
    return decks / name


def deck_names(decks: Path) -> list[str]:
    return sorted(file.parent.name for file in decks.glob(f"*/{_FILE}"))


class Deck:
    """The cards that have been learnt. Threads and processes may share one.

    Nothing is written until the first card is; a deck that doesn't exist is empty. Each change is
    stored whole or not at all, can be undone, and is returned, or None if it changed nothing.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        self._file = folder / _FILE

    def revision(self) -> int:
        """A number that grows with every change, whoever made it."""
        with self._reading() as db:
            return int(db.execute("SELECT number FROM revision").fetchone()[0])

    def entries(self) -> list[Entry]:
        with self._reading() as db:
            rows = db.execute("SELECT kind, id, digest FROM pictures ORDER BY rowid")
            return [Entry(Kind(kind), card, digest) for kind, card, digest in rows]

    def ids(self, kind: Kind = Kind.CARD) -> list[str]:
        return sorted(entry.id for entry in self.entries() if entry.kind is kind)

    def jpeg(self, card: str, kind: Kind = Kind.CARD) -> bytes:
        """A card's picture, ready to be served."""
        with self._reading() as db:
            self._require(db, card, kind)
            return _jpeg(db, kind, card) or b""

    def jpegs(self, entries: Iterable[Entry]) -> dict[Entry, bytes]:
        """The pictures of those of these entries that are still in the deck."""
        query = "SELECT jpeg FROM pictures WHERE kind = ? AND id = ? AND digest = ?"
        with self._reading() as db:
            return {entry: row[0] for entry in entries for row in db.execute(query, astuple(entry))}

    def check(self) -> None:
        """Raise unless every picture is just as it was stored."""
        with self._reading() as db:
            for kind, card, digest, jpeg in db.execute("SELECT * FROM pictures"):
                if kind not in list(Kind) or not isinstance(jpeg, bytes) or _digest(jpeg) != digest:
                    raise VisionError(
                        "%(file)s is damaged (the picture of %(card)s).",
                        file=self._file,
                        card=repr(card),
                    )

    def enrol(self, card: str, picture: Picture) -> Change | None:
        """Learn a card from a picture of it alone, edge to edge, in place of any earlier one."""
        return self.enrol_all([(card, picture)])

    def enrol_all(self, cards: Iterable[tuple[str, Picture]]) -> Change | None:
        return self.store([(Kind.CARD, card, to_stored(picture, card)) for card, picture in cards])

    def enrol_back(self, picture: Picture) -> Change | None:
        """Learn what a face-down card looks like. A deck may have several backs."""
        return self._enrol_unnamed(Kind.BACK, picture)

    def enrol_empty(self, picture: Picture) -> Change | None:
        """Learn an empty slot whose own print could be taken for a card."""
        return self._enrol_unnamed(Kind.EMPTY, picture)

    def store(self, pictures: Sequence[Stored]) -> Change | None:
        for _, card, _ in pictures:
            check_id(card)
        with self._changing() as db:
            change = _change(db, {(kind, card): jpeg for kind, card, jpeg in pictures})
            if db.execute("SELECT count(*) FROM pictures").fetchone()[0] > MAX_CARDS:
                raise VisionError(
                    "Deck %(deck)s: a deck holds at most %(most)s cards.",
                    deck=repr(self.name),
                    most=MAX_CARDS,
                )
            return change

    def would_replace(self, pictures: Sequence[Stored]) -> list[Entry]:
        new = {(kind, card): _digest(jpeg) for kind, card, jpeg in pictures}
        return [e for e in self.entries() if new.get((e.kind, e.id), e.digest) != e.digest]

    def rename(self, card: str, new_id: str) -> Change | None:
        check_id(new_id)
        with self._changing() as db:
            self._require(db, card, Kind.CARD)
            if new_id != card and _jpeg(db, Kind.CARD, new_id) is not None:
                raise VisionError(
                    "Deck %(deck)s already has a card %(new_id)s.",
                    deck=repr(self.name),
                    new_id=repr(new_id),
                )
            jpeg = _jpeg(db, Kind.CARD, card)
            return _change(db, {(Kind.CARD, card): None, (Kind.CARD, new_id): jpeg})

    def forget(self, card: str, kind: Kind = Kind.CARD) -> Change | None:
        with self._changing() as db:
            self._require(db, card, kind)
            return _change(db, {(kind, card): None})

    def next_step(self, *, redo: bool = False) -> Change | None:
        """The change that `undo` would take back, or bring back."""
        with self._reading() as db:
            return _next_step(db, redo)

    def undo(self, number: int, *, redo: bool = False) -> Change:
        """Take back the latest change, or bring back the latest undone one, if it is this one."""
        with self._changing() as db:
            change = _next_step(db, redo)
            if change is None or change.number != number:
                raise VisionError("The deck has changed since. Look at it again.")
            query = "SELECT kind, id, jpeg FROM set_aside WHERE change = ? ORDER BY rowid"
            for kind, card, jpeg in db.execute(query, (number,)).fetchall():
                _swap(db, number, kind, card, jpeg, undone=not redo)
            return change

    def _enrol_unnamed(self, kind: Kind, picture: Picture) -> Change | None:
        jpeg = to_stored(picture, kind)
        return self.store([(kind, _digest(jpeg), jpeg)])

    def _require(self, db: sqlite3.Connection, card: str, kind: Kind) -> None:
        if not _printable(card) or _jpeg(db, kind, card) is None:
            raise VisionError(
                "Deck %(deck)s has no card %(card)s.", deck=repr(self.name), card=repr(card)
            )

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            if self._file.exists():
                with closing(sqlite3.connect(self._file, timeout=30)) as db:
                    if self._is_laid_out(db):
                        yield db
                        return
            with closing(sqlite3.connect(":memory:")) as db:
                _lay_out(db)
                yield db

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            self.folder.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._file, timeout=30, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE")
                if not self._is_laid_out(db):
                    _lay_out(db)
                db.execute(_SET_ASIDE)
                yield db
                db.execute("UPDATE revision SET number = number + 1")
                db.execute("COMMIT")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise VisionError(
                "%(file)s: can't use this deck: %(cause)s.", file=self._file, cause=cause
            ) from error

    def _is_laid_out(self, db: sqlite3.Connection) -> bool:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise VisionError(
                "%(file)s: made by a newer release (deck format %(version)s; this one "
                "reads %(ours)s). Upgrade to use it.",
                file=self._file,
                version=version,
                ours=FORMAT,
            )
        return bool(version)


def check_id(card: str) -> None:
    if not card.strip() or len(card) > MAX_ID_LENGTH or not _printable(card):
        raise VisionError(
            "%(card)s can't name a card: use 1 to %(most)s printable characters.",
            card=repr(card[:80]),
            most=MAX_ID_LENGTH,
        )


def to_stored(picture: Picture, name: str) -> bytes:
    """A card's picture as a deck keeps it."""
    height, width = picture.shape[:2]
    if min(height, width) < SMALLEST_SIDE or max(height, width) > 4 * min(height, width):
        raise VisionError(
            "%(name)s: a picture of %(width)s × %(height)s pixels can't show a card.",
            name=name,
            width=width,
            height=height,
        )
    return encode_jpeg(shrink(picture, STORED_SIDE), quality=93)


def _lay_out(db: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        db.execute(statement)


def _jpeg(db: sqlite3.Connection, kind: Kind, card: str) -> bytes | None:
    rows = db.execute("SELECT jpeg FROM pictures WHERE kind = ? AND id = ?", (kind, card))
    return next((bytes(jpeg) for (jpeg,) in rows.fetchall()), None)


def _change(db: sqlite3.Connection, new: Mapping[tuple[Kind, str], bytes | None]) -> Change | None:
    differing = {key: jpeg for key, jpeg in new.items() if jpeg != _jpeg(db, *key)}
    if not differing:
        return None
    db.execute("DELETE FROM set_aside WHERE undone")
    (number,) = db.execute("SELECT number FROM revision").fetchone()
    for (kind, card), jpeg in differing.items():
        _swap(db, number, kind, card, jpeg, undone=False)
    return _next_step(db, redo=False)


def _swap(
    db: sqlite3.Connection, number: int, kind: Kind, card: str, jpeg: bytes | None, *, undone: bool
) -> None:
    """Put a picture, or none, in the deck, and set aside what was there."""
    old = _jpeg(db, kind, card)
    aside = (number, undone, kind, card, None if old is None else _digest(old), old)
    db.execute("INSERT OR REPLACE INTO set_aside VALUES (?, ?, ?, ?, ?, ?)", aside)
    db.execute("DELETE FROM pictures WHERE kind = ? AND id = ?", (kind, card))
    if jpeg is not None:
        db.execute("INSERT INTO pictures VALUES (?, ?, ?, ?)", (kind, card, _digest(jpeg), jpeg))


def _next_step(db: sqlite3.Connection, redo: bool) -> Change | None:
    if not db.execute("PRAGMA table_info(set_aside)").fetchall():
        return None
    query = f"SELECT {'min' if redo else 'max'}(change) FROM set_aside WHERE undone = ?"
    (number,) = db.execute(query, (redo,)).fetchone()
    query = """SELECT kind, id, aside.digest, pictures.digest FROM set_aside AS aside
        LEFT JOIN pictures USING (kind, id) WHERE change = ? ORDER BY aside.rowid"""
    learnt, replaced, forgotten = list[Entry](), list[Entry](), list[Entry]()
    for kind, card, aside, there in db.execute(query, (number,)):
        old, new = (there, aside) if redo else (aside, there)
        among = replaced if old and new else learnt if new else forgotten
        among.append(Entry(Kind(kind), card, new or old))
    return None if number is None else Change(number, *map(tuple, (learnt, replaced, forgotten)))


def _digest(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:20]


def _printable(text: str) -> bool:
    """Control characters would reach terminals, and lone surrogates can't be stored."""
    return not any(unicodedata.category(sign) in ("Cc", "Cs") for sign in text)
