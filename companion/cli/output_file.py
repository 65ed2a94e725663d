"""A file that a command writes for its user."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.engine.errors import BadInput


def write_whole(out: Path, content: bytes) -> None:
    """A full disk leaves an older file as it was."""
    with _draft_of(out) as draft:
        draft.write_bytes(content)
        if draft != out:
            draft.replace(out.resolve())


def check_writable(out: Path) -> None:
    """To ask before long work. It leaves nothing behind."""
    with _draft_of(out) as draft:
        if draft != out:
            draft.write_bytes(b"A full disk would refuse this.")


@contextmanager
def _draft_of(out: Path) -> Iterator[Path]:
    try:
        if out.exists() and not out.is_file():  # a pipe, such as /dev/stdout
            yield out
            return
        target = out.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            yield Path(scratch, target.name)
    except OSError as error:
        raise BadInput(f"{out}: It can't be written ({error.strerror}).") from None
