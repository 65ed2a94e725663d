"""After damage: set the journal aside, and bring back what its backups and its remains hold."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from companion.engine.errors import BadInput
from companion.table.backups import backups
from companion.table.history import replayed
from companion.table.journal import BACKUPS, FILE_NAME, Damaged, Journal, decode_record
from companion.table.records import StoredGame

_FILES = (f"{FILE_NAME}-shm", f"{FILE_NAME}-wal", FILE_NAME)
_DONE = "dealt-with"


class _Found(NamedTuple):
    game: StoredGame
    records: list[tuple[str, str]]
    """Each with its time, as stored."""
    opened: bool


def open_or_set_aside(data: Path) -> Journal:
    """The journal; if it is damaged, an empty one in its place, which the host's link opens."""
    try:
        return Journal(data)
    except Damaged:
        folder = _set_aside(data)
    journal = Journal(data)
    with tempfile.TemporaryDirectory() as scratch, journal.transaction():
        for source in _sources(folder, Path(scratch)):
            for (key,) in _rows(source, "SELECT key FROM keys WHERE game IS NULL"):
                if isinstance(key, str) and key.isascii() and key.isalnum():
                    journal.set_key(key, None, None)
    return journal


def waiting(data: Path) -> list[Path]:
    """The set-aside folders that have been neither restored nor dismissed."""
    return sorted(folder for folder in data.glob("damaged-*") if not (folder / _DONE).exists())


def dismiss(folder: Path) -> None:
    try:
        (folder / _DONE).touch()
    except OSError as error:
        raise BadInput(f"{folder}: can't be written: {error.strerror}.") from error


def restore(journal: Journal, folder: Path) -> list[str]:
    """Add the folder's games to the journal, beside any played since. Returns their ids."""
    best: dict[str, _Found] = {}
    with tempfile.TemporaryDirectory() as scratch:
        sources = _sources(folder, Path(scratch))
        for source in sources:
            for found in _games(source):
                known = best[found.game.id].records if found.game.id in best else []
                # The remains may know more than a backup, but may not contradict it.
                if found.records[: len(known)] == known:
                    best.pop(found.game.id, None)
                    best[found.game.id] = found
        keys = [row for source in sources for row in _rows(source, "SELECT * FROM keys")]
    last, present = journal.last_opened(), {game.id for game in journal.games()}
    missing = {game_id: found for game_id, found in best.items() if game_id not in present}
    with journal.transaction():
        for game, records, opened in missing.values():
            journal.add_imported(game, records)
            if opened:
                journal.mark_opened(game.id)
        for key, game_id, seat in keys:
            if game_id in missing and isinstance(key, str) and isinstance(seat, int):
                journal.set_key(key, game_id, seat)
        if last:
            journal.mark_opened(last)
    dismiss(folder)
    return list(missing)


def _set_aside(data: Path) -> Path:
    number = 1
    while (folder := data / f"damaged-{number}").exists():
        number += 1
    try:
        folder.mkdir(mode=0o700)
        # The journal goes last, so that a pulled plug never leaves a new one beside an old log.
        for name in (BACKUPS, *_FILES):
            if (data / name).exists():
                (data / name).rename(folder / name)
    except OSError as error:
        raise BadInput(
            f"{data / FILE_NAME} is damaged, and can't be set aside: {error.strerror}."
        ) from error
    return folder


def _sources(folder: Path, scratch: Path) -> list[Path]:
    """Oldest first. The remains are read from a copy, since SQLite writes to what it opens."""
    for name in _FILES:
        with suppress(OSError):
            shutil.copyfile(folder / name, scratch / name)
    return [*backups(folder), scratch / FILE_NAME]


def _games(source: Path) -> list[_Found]:
    """Those that can be read and replayed, the one last on the table last."""
    games = []
    for *fields, virtual, opened in _rows(
        source, "SELECT id, game, setup, started, virtual, opened FROM games ORDER BY opened"
    ):
        game_id, kind, setup, started = fields
        game = StoredGame(game_id, kind, setup, started, bool(virtual))
        records = _rows(
            source, "SELECT at, record FROM records WHERE game = ? ORDER BY id", game_id
        )
        with suppress(BadInput):
            replayed(game, (decode_record(text) for _, text in records))
            games.append(_Found(game, records, bool(opened)))
    return games


def _rows(source: Path, query: str, *values: object) -> list[Any]:
    """As many as can be read before the damage."""
    rows = []
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(source)) as db:
        for row in db.execute(query, values):
            rows.append(row)
    return rows
