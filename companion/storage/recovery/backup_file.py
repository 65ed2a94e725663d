"""The data folder as one file: a ZIP whose comment is a seal over all that stands before it."""

import hashlib
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from companion.engine.errors import BadInput
from companion.engine.words import say
from companion.storage.copies import survey
from companion.storage.databases import connect_existing, untouched, version_of
from companion.storage.files import check_format, reading, saving
from companion.storage.journal import FILE_NAME, FORMAT, Damaged, flaw_in_journal

FILE_FORMAT = 1
SUFFIX = ".backup"
"""Not .zip, which Safari unpacks as it arrives."""
LARGEST_FILE = 500 * 2**20
"""Packed or unpacked."""
MOST_FILES = 20_000
TOO_LARGE = say(
    "A backup holds at most %(size)s MB, in %(files)s files.",
    size=LARGEST_FILE // 2**20,
    files=f"{MOST_FILES:,}",
)

# All else in the folder is taken, so that a new kind of file needs no word here.
# Only a secret does: phone/ has the camera phone's key, and a certificate's.
_FOLDERS_LEFT = ("backups", "damaged-*", "virtual", "lost+found", "phone")
_FILES_LEFT = (
    *(f"{FILE_NAME}*", "*-journal", "*-wal", "*-shm", "*.lock", "*.cache", f"*{SUFFIX}"),
    *("*.pem", "*.key", "*.secret"),
)
_SEAL = b"tabletop-companion backup, format %03d, sha256 "
_SEALED = re.compile(rb"tabletop-companion backup, format (\d{3}), sha256 ([0-9a-f]{64})\Z")
_DIGEST_BYTES = 64


def belongings(data: Path) -> list[Path]:
    """What goes along with the journal, by its place in the folder."""
    found = []
    for folder, inner, files in os.walk(data):
        here = Path(folder).relative_to(data)
        inner[:] = [name for name in inner if here.parts or not _among(name, _FOLDERS_LEFT)]
        found += [here / name for name in files]
    return sorted(
        place
        for place in found
        if _belongs(place) and (data / place).is_file() and not is_backup(data / place)
    )


def is_backup(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as opened:
        return bool(_seal_of(opened))
    return False


def write_backup(data: Path, target: IO[bytes]) -> None:
    """Also while a server runs. `target` is empty, and open for reading too."""
    journal = [Path(FILE_NAME)] if (data / FILE_NAME).exists() else []
    places = [*journal, *belongings(data)]
    if not places:
        raise BadInput.say("%(folder)s holds nothing to back up.", folder=data)
    for place in places:
        if str(place).encode(errors="replace").decode() != str(place):
            raise BadInput.say("%(file)s: Its name isn't UTF-8. Rename it.", file=ascii(str(place)))
    with (
        TemporaryDirectory(prefix="companion-") as scratch,
        zipfile.ZipFile(
            target, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        size = 0
        for place in places:
            with _as_it_stands(data / place, Path(scratch, "copy")) as copy:
                size += copy.stat().st_size if copy else 0
                if max(size, target.tell()) > LARGEST_FILE or len(places) > MOST_FILES:
                    raise BadInput(TOO_LARGE)
                if copy:
                    archive.write(copy, place.as_posix())
        archive.comment = _SEAL % FILE_FORMAT + bytes(_DIGEST_BYTES)
    if target.seek(0, os.SEEK_END) > LARGEST_FILE:
        raise BadInput(TOO_LARGE)
    digest = _digest(target)
    target.seek(-_DIGEST_BYTES, os.SEEK_END)
    target.write(digest)
    target.seek(0)


def unpack_backup(file: IO[bytes], folder: Path) -> None:
    """Into an empty folder, if the file is just as it was written."""
    if file.seek(0, os.SEEK_END) > LARGEST_FILE:
        raise BadInput(TOO_LARGE)
    seal = _seal_of(file)
    if not seal:
        raise BadInput.say("This isn't a backup of a table, or it stops short. Copy it again.")
    check_format(say("This backup"), int(seal[1]), FILE_FORMAT)
    damaged = BadInput.say("This backup is damaged. Copy it again, or take an earlier one.")
    if _digest(file) != seal[2]:
        raise damaged
    try:
        with zipfile.ZipFile(file) as archive, saving(folder):
            members = archive.infolist()
            if len(members) > MOST_FILES or sum(m.file_size for m in members) > LARGEST_FILE:
                raise BadInput(TOO_LARGE)
            for member in members:
                # Only this method unpacks no more than is asked for.
                if member.compress_type != zipfile.ZIP_DEFLATED:
                    raise damaged
                archive.extract(member, folder)  # It drops "..", and any root or drive.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise damaged from None


def _belongs(place: Path) -> bool:
    hidden = any(part.startswith(".") for part in place.parts)
    return not (hidden or _among(place.name, _FILES_LEFT))


def _among(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in patterns)


@contextmanager
def _as_it_stands(file: Path, copy: Path) -> Iterator[Path | None]:
    """None for a file that has gone since it was listed."""
    with reading(file), suppress(FileNotFoundError):
        if file.suffix in (".sqlite", ".sqlite3"):
            _copy_database(file, copy)
        else:
            shutil.copyfile(file, copy)
    yield copy if copy.exists() else None
    copy.unlink(missing_ok=True)


def _copy_database(file: Path, copy: Path) -> None:
    # A dying memory card takes no writes, and that is when a backup is wanted most.
    writable = os.access(file.parent, os.W_OK)
    with closing(connect_existing(file)) if writable else untouched(file) as db:
        db.execute("VACUUM INTO ?", (str(copy),))
    if file.name != FILE_NAME:
        return
    with closing(connect_existing(copy)) as db:
        check_format(file, version_of(db), FORMAT)
        if flaw := flaw_in_journal(db) or (not survey(db).whole and say("a checksum is wrong")):
            raise Damaged(file, flaw)
        # The VACUUM leaves no trace of them in a free page.
        db.executescript("DELETE FROM keys; VACUUM")


def _seal_of(file: IO[bytes]) -> re.Match[bytes] | None:
    file.seek(max(0, file.seek(0, os.SEEK_END) - len(_SEAL) - _DIGEST_BYTES))
    return _SEALED.search(file.read())


def _digest(file: IO[bytes]) -> bytes:
    left, digest = file.seek(0, os.SEEK_END) - _DIGEST_BYTES, hashlib.sha256()
    file.seek(0)
    while chunk := file.read(min(left, 2**20)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()
