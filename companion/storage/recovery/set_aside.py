"""The damaged-N folders: what was found damaged, unchanged, and what the owner is told of it."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from companion.engine.words import Words
from companion.storage.files import saving, write_whole

_UNREAD, _READ = "unread.txt", "what-happened.txt"


def folders(data: Path) -> list[Path]:
    """Oldest first."""
    return sorted(data.glob("damaged-*/"), key=lambda folder: (len(folder.name), folder.name))


def new_folder(data: Path) -> Path:
    folder = next(path for n in count(1) if not (path := data / f"damaged-{n}").exists())
    with saving(folder):
        folder.mkdir(mode=0o700)
    return folder


def move(data: Path, file: Path, folder: Path) -> None:
    there = folder / file.relative_to(data)
    with saving(there), suppress(FileNotFoundError):
        there.parent.mkdir(parents=True, exist_ok=True)
        file.rename(there)


def tell(folder: Path, notice: Words) -> None:
    """Kept in English until it is read, since a Pi may be switched off before anybody looks."""
    write_whole(folder / _UNREAD, str(notice).encode(errors="replace"))


def unread(data: Path) -> list[str]:
    notices = []
    for folder in folders(data):
        with suppress(OSError):
            notices.append((folder / _UNREAD).read_bytes().decode(errors="replace"))
    return notices


def mark_read(data: Path) -> None:
    for folder in folders(data):
        with suppress(OSError):
            (folder / _UNREAD).replace(folder / _READ)
