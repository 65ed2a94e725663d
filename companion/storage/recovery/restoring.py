"""After damage: a new journal, of the best copy of each game among the old one and its backups."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.errors import BadInput
from companion.engine.words import Words, joined, say
from companion.storage.copies import (
    Copy,
    checksum,
    copies_in,
    erased_in,
    goes_beyond,
    survey,
    versions,
)
from companion.storage.databases import flaw_in, readable_rows, untouched, version_of
from companion.storage.files import check_format, replacing, write_whole
from companion.storage.journal import FILE_NAME, FORMAT, Journal, backups, flaw_in_journal
from companion.storage.keys import KeysByHolder, keys_in, trusted_keys
from companion.storage.records import Rows, StoredGame
from companion.storage.recovery import set_aside
from companion.storage.recovery.backups import back_up

Playable = Callable[[StoredGame, Rows], int]
"""How many of a game's records replay; -1 if not even its set-up does."""

_DONE = "dealt-with"


class Restored(NamedTuple):
    games: int
    losses: list[Words]
    """A sentence for each game that isn't as it was."""


def mend_journal(data: Path, playable: Playable) -> Restored | None:
    """Call it before the journal is opened. None if all is well; else a notice is left."""
    _check_ours(data / FILE_NAME)
    trouble = _trouble(data, playable)
    if not trouble:
        return None
    sources, waiting = _sources(data), _waiting(data)
    with replacing(data / FILE_NAME, private=True) as draft:
        with Journal(draft.parent) as journal:
            restored = _fill(journal, data, sources, playable)
        with untouched(draft) as db:
            held = survey(db).held
        folder = set_aside.new_folder(data)
        said = [
            say("%(trouble)s Games restored: %(games)s.", trouble=trouble, games=restored.games),
            *restored.losses,
        ]
        if (data / FILE_NAME).exists():
            said.append(say("The old file is set aside, unchanged, in %(folder)s.", folder=folder))
        set_aside.tell(folder, joined(said))
        # The journal goes last, so that a pulled plug never leaves a new one beside an old log.
        for ending in ("-shm", "-wal", ""):
            set_aside.move(data, data / f"{FILE_NAME}{ending}", folder)
    for backup in _beyond(data, held):
        set_aside.move(data, backup, folder)
    back_up(data, recheck=True)
    for each in (*waiting, folder):
        write_whole(each / _DONE, b"")
    return restored


def best_in_memory(data: Path, playable: Playable) -> tuple[Journal, Restored]:
    """The journal that mending would give, for a folder where nothing can be written."""
    _check_ours(data / FILE_NAME)
    journal = Journal(data, in_memory=True)
    return journal, _fill(journal, data, _sources(data), playable)


def _check_ours(path: Path) -> None:
    """A journal of another user or of a newer release is not damaged."""
    if os.path.lexists(path) and not os.access(path, os.R_OK):
        raise BadInput(f"{path}: can't be opened: this user may not read it.")
    with untouched(path) as db:
        check_format(path, version_of(db), FORMAT)


def _trouble(data: Path, playable: Playable) -> Words:
    try:
        with untouched(data / FILE_NAME) as db:
            version = version_of(db)
            if flaw := flaw_in_journal(db):
                return _damaged(flaw)
            found = survey(db)
            if not found.whole:
                return _damaged(say("a checksum is wrong"))
            # Before it gets checksums, which would vouch for whatever is there.
            for copy in copies_in(db).values() if version == 1 else ():
                if any(playable(game, rows) < len(rows) for game, rows in versions([copy])):
                    return _damaged(say("a game can't be replayed"))
    except sqlite3.Error as error:
        return say("The file of stored games could not be read (%(why)s).", why=str(error))
    if not version and backups(data):
        return say("The file of stored games was gone.")
    if _beyond(data, found.held):
        return say("The file of stored games lacked something that its backups had.")
    return say("The file of stored games was found damaged earlier.") if _waiting(data) else ""


def _damaged(how: Words) -> Words:
    return say("The file of stored games was damaged (%(how)s).", how=how)


def _beyond(data: Path, held: set[str]) -> list[Path]:
    beyond = []
    for backup in backups(data):
        with untouched(backup) as db:
            if version_of(db) <= FORMAT and goes_beyond(db, held):
                beyond.append(backup)
    return beyond


def _waiting(data: Path) -> list[Path]:
    """The folders with a journal that was set aside, and never restored."""
    return [
        folder
        for folder in set_aside.folders(data)
        if not (folder / _DONE).exists() and (backups(folder) or (folder / FILE_NAME).exists())
    ]


def _sources(data: Path) -> list[Path]:
    """Oldest first."""
    folders = (*_waiting(data), data)
    return [file for folder in folders for file in (*backups(folder), folder / FILE_NAME)]


def _fill(journal: Journal, data: Path, sources: list[Path], playable: Playable) -> Restored:
    copies: dict[str, list[Copy]] = defaultdict(list)
    opened: list[str] = []
    found: dict[str, Copy] = {}
    keys: KeysByHolder = {}
    erased: set[str] = set()
    throws: list[tuple[object, ...]] = []
    for source in sources:
        with untouched(source) as db:
            if version_of(db) > FORMAT:
                continue
            if _is_intact(db):
                throws = list(readable_rows(db, "throws")) or throws
            found = copies_in(db)
            keys |= keys_in(db)
            erased |= erased_in(db)
        for game_id, copy in found.items():
            copies[game_id].append(copy)
        opened += sorted((id_ for id_ in found if found[id_].opened), key=lambda i: found[i].opened)
    # The last source is the journal itself.
    losses: list[Words] = []
    if copies and not found:
        losses.append(say("They may lack what came after the last backup."))
    with journal.transaction():
        for game_id in sorted(erased):
            journal.erase(game_id)
            copies.pop(game_id, None)
        for game_id, each in copies.items():
            losses += _add_best(journal, game_id, each, playable)
        for game_id in reversed(dict.fromkeys(reversed(opened))):
            journal.mark_opened(game_id)
        for (whose_game, seat), key in trusted_keys(data, keys).items():
            journal.set_key(key, whose_game, seat)
        journal.add_throws(throws)
    return Restored(len(journal.games()), losses)


def _is_intact(db: sqlite3.Connection) -> bool:
    try:
        return not flaw_in(db)
    except sqlite3.Error:
        return False


def _add_best(
    journal: Journal, game_id: str, copies: list[Copy], playable: Playable
) -> list[Words]:
    """Returns what there is to say of it. The copies come oldest first."""
    # A copy without checksums may not contradict an older one. With them, the newest leads.
    unchecked = [copy for copy in copies if not copy.checked]
    found = versions([*unchecked, *(copy for copy in reversed(copies) if copy.checked)])
    if not found:
        # A garbled id turns up in one place only, and is no game.
        real = any(bool(copy.game) + bool(copy.lines) + bool(copy.end) > 1 for copy in copies)
        return [say("Game %(id)s is beyond repair.", id=game_id)] if real else []
    if unchecked or len(found) > 1:
        tried = [(playable(game, rows), game, rows) for game, rows in found]
        count, game, rows = max(tried, key=lambda each: each[0])
        found = [(game, rows) for count, game, rows in tried if count == len(rows)] or [
            (game, rows[:count] if count >= 0 else rows)
        ]
    (game, rows), *others = found
    end = journal.add_imported(game, rows)
    newest = copies[-1]
    short = len(rows) < len(newest.lines) or newest.end not in (None, end)
    losses: list[Words] = []
    if short and not others:
        losses.append(say("Game %(id)s may lack its last entries.", id=game_id))
    for number, (game, rows) in enumerate(others):
        other_id = checksum(end, number)[:8]
        journal.add_imported(replace(game, id=other_id), rows)
        losses.append(
            say(
                "The copies of game %(id)s disagree, so the other is kept as %(other)s.",
                id=game_id,
                other=other_id,
            )
        )
    return losses
