"""A spare copy of each file beside the journal: the last one that was sound."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from companion.engine.errors import BadInput
from companion.engine.words import Words, joined, say
from companion.storage.files import NewerFormat, replacing, saving
from companion.storage.recovery import set_aside

log = logging.getLogger(__name__)

BACKUPS = "backups"
SPARES = f"{BACKUPS}/files"


class Merged(NamedTuple):
    changed: bool
    remark: Words = ""
    """What didn't arrive just as it was."""


@dataclass(frozen=True)
class Spared:
    """A kind of file."""

    pattern: str
    check: Callable[[Path], object]
    """Raises `BadInput` unless the file is sound."""
    without: Words
    """What happens at the table if it can't be used."""
    copy: Callable[[Path, Path], object] = shutil.copyfile
    stays: bool = False
    """With no spare, a damaged one isn't set aside: to have none would mean something else."""
    missed: bool = False
    """The companion never deletes or empties one, so one that is gone is lost."""
    secret: bool = False
    merge: Callable[[Path, Path], Merged | None] = lambda theirs, ours: None
    """Adds a restored file to a differing one that is here. With None, ours just stays."""


@contextmanager
def backing_up(data: Path) -> Iterator[None]:
    """One at a time: a command may make a backup while the server does."""
    with saving(data / BACKUPS):
        (data / BACKUPS).mkdir(mode=0o700, exist_ok=True)
        with FileLock(data / BACKUPS / "backup.lock"):
            # What a pulled plug left would hold the room that the game needs.
            for draft in list((data / BACKUPS).rglob(".draft-*")):
                shutil.rmtree(draft, ignore_errors=True)
            yield


def keep_spares(data: Path, kinds: Iterable[Spared], *, recheck: bool = False) -> None:
    """Copy the files that have changed; with `recheck`, also those whose spare has gone bad."""
    for kind in kinds:
        for file in data.glob(kind.pattern):
            spare = data / SPARES / file.relative_to(data)
            try:
                changed = file.stat().st_mtime_ns
                if _is_gone(kind, file) or (
                    spare.exists()
                    and spare.stat().st_mtime_ns == changed
                    and not (recheck and _fault(kind, spare))
                ):
                    continue
                if _fault(kind, file) or isinstance(_fault(kind, spare), NewerFormat):
                    continue
                with backing_up(data), replacing(spare) as draft:
                    kind.copy(file, draft)
                    kind.check(draft)
                    os.utime(draft, ns=(changed, changed))
            except (BadInput, OSError, sqlite3.Error) as error:
                log.warning("No backup of %s could be made: %s", file, error)


def mend_files(data: Path, kinds: Iterable[Spared], *, deleted_too: bool = False) -> list[Words]:
    """Set each damaged file aside, and put its spare in its place. Returns what stays wrong.

    A file whose whole folder was deleted comes back only with `deleted_too`.
    """
    troubles = []
    for kind in kinds:
        names = {
            file.relative_to(root)
            for root in (data, data / SPARES)
            for file in root.glob(kind.pattern)
        }
        for name in sorted(names):
            try:
                if deleted_too or (data / name).parent.exists():
                    _mend(data, kind, name)
            except BadInput as error:
                troubles.append(joined([error.reason, kind.without]))
    return troubles


def _mend(data: Path, kind: Spared, name: Path) -> None:
    file, spare = data / name, data / SPARES / name
    gone = _is_gone(kind, file)
    if gone and not kind.missed:
        return
    if not gone and not os.access(file, os.R_OK):
        raise BadInput.say("%(file)s: This user may not read it.", file=file)
    fault = BadInput.say("%(file)s was gone.", file=file) if gone else _fault(kind, file)
    if fault is None:
        return
    has_spare = not _is_gone(kind, spare) and not _fault(kind, spare)
    if isinstance(fault, NewerFormat) or (kind.stays and not has_spare):
        raise fault
    if gone and not has_spare:
        return
    folder = set_aside.new_folder(data)
    notice = [fault.reason]
    if not gone:
        notice.append(say("The file is set aside, unchanged, in %(folder)s.", folder=folder))
    if has_spare:
        with replacing(file, private=kind.secret) as draft:
            shutil.copy2(spare, draft)
            _move(data, file, folder)
        notice.append(say("Its last good copy has taken its place."))
    else:
        _move(data, file, folder)
        notice += [say("It has no backup."), kind.without]
    set_aside.tell(folder, joined(notice))


def _move(data: Path, file: Path, folder: Path) -> None:
    # SQLite would play a left-over rollback journal into the file that takes this one's place.
    for each in (file.with_name(f"{file.name}-journal"), file):
        set_aside.move(data, each, folder)


def _is_gone(kind: Spared, file: Path) -> bool:
    with suppress(OSError):
        return file.stat().st_size == 0 and kind.missed
    return True


def _fault(kind: Spared, file: Path) -> BadInput | None:
    try:
        kind.check(file)
    except BadInput as error:
        return error
    return None
