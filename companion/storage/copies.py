"""The copies of games in a journal, a backup or the remains of either, and how far each is sound.

A game's checksums form a chain, from its set-up through each of its records. So a checksum stands
for the whole game up to there, and one copy holds another if it has the other's last checksum.
"""

import hashlib
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.storage.databases import readable_rows
from companion.storage.records import Rows, StoredGame


def checksum(*fields: object) -> str:
    return hashlib.blake2b("\n".join(map(str, fields)).encode(), digest_size=8).hexdigest()


def first_checksum(game: StoredGame) -> str:
    return checksum(game.id, game.game, game.setup, game.started, int(game.virtual))


def last_checksum(game: StoredGame, rows: Rows) -> str:
    last = first_checksum(game)
    for at, text in rows:
        last = checksum(last, at, text)
    return last


def erasure(game_id: str) -> str:
    """The checksum that stands for a game's having been erased, which outranks all its copies."""
    return checksum("erased", game_id)


def erased_in(db: sqlite3.Connection) -> set[str]:
    rows = (row for row in readable_rows(db, "erased") if len(row) == 2)
    return {game_id for game_id, written in rows if written == erasure(game_id)}


def stated_ends(db: sqlite3.Connection) -> dict[str, str]:
    """Each game's last checksum, as the file has it written down. Format 1 has none."""
    return {row[0]: row[1] for row in readable_rows(db, "ends") if len(row) == 2}


class Survey(NamedTuple):
    held: set[str]
    """Every checksum that the file bears out."""
    ends: dict[str, str]
    """The last of those in each game, by its id."""
    whole: bool


def survey(db: sqlite3.Connection) -> Survey:
    """Quick, and small in memory. What is in format 1 is taken at its word."""
    stated = stated_ends(db)
    reached = {game.id: first_checksum(game) for game, _ in _games(db)}
    first, held, broken = dict(reached), set(reached.values()), set()
    for game_id, at, text, written in _lines(db):
        last = checksum(reached.get(game_id), at, text)
        if game_id in broken or game_id not in reached or written not in (None, last):
            broken.add(game_id)
        else:
            reached[game_id] = last
            held.add(last)
    # Nothing vouches for a set-up but the record after it, or the game's stated end.
    doubtful = {
        last
        for game_id, last in reached.items()
        if last == first[game_id] != stated.get(game_id) and (stated or game_id in broken)
    }
    erased = erased_in(db)
    whole = not broken and (not stated or stated == reached)
    whole &= len(erased) == len(list(readable_rows(db, "erased")))
    ends = {game_id: last for game_id, last in reached.items() if last not in doubtful}
    return Survey((held - doubtful) | set(map(erasure, erased)), ends, whole)


def goes_beyond(db: sqlite3.Connection, held: set[str]) -> bool:
    """Whether this file has a sound copy of a game, or an erasure, beyond those checksums."""

    def all_held(ends: dict[str, str]) -> bool:
        return all(end in held or erasure(game_id) in held for game_id, end in ends.items())

    if not held.issuperset(map(erasure, erased_in(db))):
        return True
    stated = stated_ends(db)
    return not (stated and all_held(stated)) and not all_held(survey(db).ends)


@dataclass
class Copy:
    """All that one file has of one game, sound or not."""

    game: StoredGame | None = None
    opened: int = 0
    lines: list[tuple[str, str, str]] = field(default_factory=list)
    """Each record's time, JSON and checksum."""
    end: str | None = None
    checked: bool = False
    """Format 1 has no checksums, so they are made up from what is there."""


def copies_in(db: sqlite3.Connection) -> dict[str, Copy]:
    copies: dict[str, Copy] = defaultdict(Copy)
    for game, opened in _games(db):
        copies[game.id] = Copy(game, opened)
    for game_id, at, text, written in _lines(db):
        copy = copies[game_id]
        copy.checked |= written is not None
        if written is None and copy.game:
            before = copy.lines[-1][2] if copy.lines else first_checksum(copy.game)
            written = checksum(before, at, text)
        # Interned, since every backup has much the same lines.
        copy.lines.append((sys.intern(at), sys.intern(text), written or ""))
    for game_id, end in stated_ends(db).items():
        copies[game_id].end, copies[game_id].checked = end, True
    return dict(copies)


def versions(copies: Sequence[Copy]) -> list[tuple[StoredGame, Rows]]:
    """The game as far as these copies bear it out, each filling the others' gaps.

    There is one version, unless sound copies disagree.
    """
    found: dict[str, tuple[StoredGame, Rows]] = {}
    for leader in copies:
        if leader.game is None:
            continue
        last, rows, before = first_checksum(leader.game), Rows(), -1
        while len(rows) > before:
            before = len(rows)
            for at, text, written in (line for copy in (leader, *copies) for line in copy.lines):
                if checksum(last, at, text) == written:
                    rows.append((at, text))
                    last = written
        if rows or not leader.checked or any(copy.end == last for copy in copies):
            found.setdefault(last, (leader.game, rows))
    return list(found.values())


def _games(db: sqlite3.Connection) -> Iterator[tuple[StoredGame, int]]:
    for row in readable_rows(db, "games"):
        match row:
            case str(game_id), str(kind), str(setup), str(started), virtual, opened:
                game = StoredGame(game_id, kind, setup, started, bool(virtual))
                yield game, opened if isinstance(opened, int) else 0


def _lines(db: sqlite3.Connection) -> Iterator[tuple[str, str, str, str | None]]:
    for row in readable_rows(db, "records"):
        match row:
            case _, str(game_id), str(at), str(text), *written:
                yield game_id, at, text, str(written[0]) if written else None
