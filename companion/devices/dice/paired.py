"""What is remembered of paired dice: a file for each kind, in `dice/`."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from companion.engine.errors import BadInput
from companion.storage.files import read_json, reading, write_whole

FOLDER = "dice"
FORMAT = 1

T = TypeVar("T")

_changing = threading.Lock()


class _File(msgspec.Struct):
    format: int
    paired: dict[str, dict[str, object]]


def read_paired(file: Path, kind: type[T]) -> dict[str, T]:
    with reading(file), suppress(FileNotFoundError, NotADirectoryError):
        stored = read_json(file, _File, FORMAT).paired
        return {key: msgspec.convert(value, kind) for key, value in stored.items()}
    return {}


class Paired(Generic[T]):
    """Read anew each time, since `dice pair` may run beside the table."""

    def __init__(self, data: Path | None, name: str, kind: type[T]) -> None:
        self._file = data / FOLDER / f"{name}.json" if data else None
        self._kind = kind

    def all(self) -> dict[str, T]:
        return read_paired(self._file, self._kind) if self._file else {}

    def set(self, key: str, value: T | None) -> None:
        if not self._file:
            raise BadInput.say("This table keeps no paired dice.")
        with _changing:
            paired = {k: v for k, v in (self.all() | {key: value}).items() if v is not None}
            write_whole(self._file, msgspec.json.encode({"format": FORMAT, "paired": paired}))
