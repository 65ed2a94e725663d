"""Adds a backup, or another data folder, to this one. Nothing that is here is replaced."""

import filecmp
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from companion.archive.import_checks import check_playable
from companion.archive.importing import checked_record, is_stored, store_record
from companion.archive.past import PastGame, open_past, read_stored
from companion.archive.record_file import write_record
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import Games
from companion.engine.typed_files import blamed
from companion.engine.words import Words, say
from companion.storage.databases import readable_rows, untouched
from companion.storage.files import NewerFormat, replacing
from companion.storage.journal import Damaged, Journal, decode_record
from companion.storage.lock import sole_server
from companion.storage.recovery.backup_file import belongings, unpack_backup
from companion.storage.recovery.spares import Spared


@dataclass
class Added:
    games: int = 0
    files: int = 0
    remarks: list[Words] = field(default_factory=list)
    """Whatever didn't arrive just as it was."""

    @property
    def lines(self) -> list[Words]:
        counts = say(
            "Games added: %(games)s. Files added: %(files)s.", games=self.games, files=self.files
        )
        return [counts, *self.remarks]


def restore_backup(
    file: IO[bytes], name: str, data: Path, games: Games, kinds: Sequence[Spared]
) -> Added:
    """Also while a server runs. If the file is refused, `data` has not been touched."""
    with TemporaryDirectory(prefix="companion-") as scratch:
        folder = Path(scratch)
        with blamed(name):
            unpack_backup(file, folder)
            unfit = _check(folder, kinds)
        added = add_folder(folder, data, games, kinds)
    added.remarks += unfit
    return added


def _check(folder: Path, kinds: Sequence[Spared]) -> list[Words]:
    """A file that was faulty when it was backed up is dropped, so that it sinks nothing else."""
    unfit: list[Words] = []
    try:
        with Journal(folder) as journal:
            for game in journal.games():
                journal.timed_records(game.id)
        for kind in kinds:
            for file in sorted(folder.glob(kind.pattern)):
                try:
                    kind.check(file)
                except NewerFormat:
                    raise
                except BadInput:
                    file.unlink()
                    place = file.relative_to(folder)
                    unfit.append(say("Not copied: %(file)s. It has a fault.", file=place))
    except NewerFormat:
        raise BadInput.say("A newer release made this backup. Update the companion.") from None
    except (Damaged, Refusal):
        raise BadInput.say("The games in this backup are damaged. Take an earlier one.") from None
    return unfit


def add_folder(folder: Path, data: Path, games: Games, kinds: Sequence[Spared] = ()) -> Added:
    """`folder` is a scratch copy. Whatever stops this, a second go adds the rest."""
    added = Added()
    with Journal(folder) as theirs, Journal(data, games) as ours:
        ids = _add_games(theirs, ours, added)
        _carry_on(theirs, ours, ids)
    for place in belongings(folder):
        # A file that is named after a game follows it to its new id.
        game_id, dash, rest = place.name.partition("-")
        there = data / place.with_name(ids.get(game_id, game_id) + dash + rest)
        kind = next((kind for kind in kinds if place.match(kind.pattern)), None)
        if not there.exists():
            with replacing(there, private=True) as draft:
                shutil.copyfile(folder / place, draft)
            added.files += 1
        elif not filecmp.cmp(folder / place, there, shallow=False):
            merged = kind.merge(folder / place, there) if kind else None
            stays = say("Not copied: %(file)s. This table has its own, which stays.", file=place)
            changed, remark = merged or (False, stays)
            added.files += changed
            added.remarks += [remark] if remark else []
    return added


def _add_games(theirs: Journal, ours: Journal, added: Added) -> dict[str, str]:
    """Returns the id that each has here."""
    ids, known = {}, ours.stamps()
    for game_id, stamp in theirs.stamps().items():
        # What was deleted there is no reason to delete or double it here.
        if known.get(game_id) == stamp or (game_id in known and theirs.details(game_id).binned):
            ids[game_id] = game_id
            continue
        try:
            record = write_record(*read_stored(theirs, game_id))
            past = checked_record(ours.installed, record, game_id)
        except BadInput as error:
            added.remarks.append(say("Not copied: game %(why)s", why=error.reason))
            continue
        extended = _extend(ours, past)
        imported = store_record(ours, past)
        ids[game_id] = imported.id
        added.games += imported.new or extended
        if extended:
            added.remarks.append(say("Game %(id)s got its later changes.", id=game_id))
        elif imported.new and imported.renamed:
            both = say(
                "Game %(id)s differs here, and stays. The other is now game %(other)s.",
                id=game_id,
                other=imported.id,
            )
            added.remarks.append(both)
    return ids


def _extend(ours: Journal, past: PastGame) -> bool:
    """A game that went on elsewhere gets the rest, unless a running table may hold it."""
    game_id = past.stored.id
    with ExitStack() as held:
        held.enter_context(ours.transaction())
        if not ours.game(game_id) or is_stored(ours, past):
            return False
        stored, rows = read_stored(ours, game_id)
        same, rest = past.rows[: len(rows)], past.rows[len(rows) :]
        if not rest or write_record(stored, rows) != write_record(past.stored, same):
            return False
        if stored.virtual or game_id == ours.last_opened():
            try:
                held.enter_context(sole_server(ours.path.parent))
            except BadInput:
                return False
        for at, text in rest:
            ours.add_record(game_id, decode_record(text), at)
    return True


def _carry_on(theirs: Journal, ours: Journal, ids: dict[str, str]) -> None:
    """A table that has no game on it, or no dice's tally, takes over the other's."""
    live = ids.get(theirs.last_opened() or "")
    with ours.transaction():
        if not (ours.face_counts(virtual=False) or ours.face_counts(virtual=True)):
            with untouched(theirs.path) as db:
                ours.add_throws(readable_rows(db, "throws"))
        if live and ours.last_opened() is None:
            try:
                check_playable(open_past(ours, live))
            except (BadInput, Refusal):
                return
            ours.mark_opened(live)
