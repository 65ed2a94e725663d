"""The one way to read a typed file, to write a file, and to check a stored file's format."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from companion.engine.errors import BadInput
from companion.engine.typed_files import LARGEST_FILE, TypedFile, parse_toml
from companion.engine.words import say

T = TypeVar("T")
UNREADABLE = (OSError, sqlite3.Error, UnicodeError, RecursionError, msgspec.DecodeError)


class NewerFormat(BadInput):
    """Not damage: the file is left as it is."""


def check_format(what: object, found: object, newest: int) -> None:
    """Call it before anything else is read, since a newer format has keys that we don't know."""
    if isinstance(found, int) and found > newest:
        raise NewerFormat.say(
            "%(what)s: A newer release wrote it (format %(found)s; this one reads up to "
            "%(newest)s). Update the companion. It is untouched.",
            what=what,
            found=found,
            newest=newest,
        )


class _Versioned(msgspec.Struct):
    format: int


def read_json(path: Path, kind: type[T], newest: int) -> T:
    """A stored file with a `format`. It may raise any of `UNREADABLE` too."""
    raw = path.read_bytes()
    check_format(path, msgspec.json.decode(raw, type=_Versioned).format, newest)
    return msgspec.json.decode(raw, type=kind)


def read_toml(path: Path) -> TypedFile:
    with reading(path), path.open("rb") as file:
        raw = file.read(LARGEST_FILE + 1)
    return parse_toml(raw, str(path))


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    with replacing(path, private=private) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """A draft to write. A pulled plug or a full disk leaves the old file or the new one, whole."""
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as scratch:
            draft = Path(scratch, path.name)
            yield draft
            if private:
                draft.chmod(0o600)
            _sync(draft)
            draft.replace(path)
        _sync(path.parent)


@contextmanager
def reading(file: Path | str) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        why = getattr(error, "strerror", None) or str(error)
        raise BadInput.say("%(file)s: It can't be read (%(why)s).", file=file, why=why) from None


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = say("%(file)s: It can't be saved (%(why)s).", file=path, why=error.strerror)
        raise BadInput(reason) from None


def _sync(path: Path) -> None:
    windows = sys.platform == "win32"
    if windows and path.is_dir():
        return  # It opens no folder, and syncs a file only if that is open for writing.
    descriptor = os.open(path, os.O_RDWR if windows else os.O_RDONLY)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # Its fsync stops at the drive's cache.
            import fcntl

            with suppress(OSError):  # Not every file system has this.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
