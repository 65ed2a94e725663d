"""Each seat's note pad. No rule reads it and no undo touches it, so it lies beside the journal."""

import threading
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import msgspec

from companion.engine.errors import BadInput
from companion.engine.seats import Seat
from companion.storage.files import read_json, reading, write_whole
from companion.storage.journal import NotStored

FORMAT = 1
FOLDER = "note-pads"
LONGEST = 4000


class _Pad(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    text: str = ""


def read_pad(path: Path) -> str:
    with reading(path), suppress(FileNotFoundError):
        return read_json(path, _Pad, FORMAT).text
    return ""


def merged(was: str, typed: str, stored: str) -> str:
    """The stored lines, less those that this writer took out, and then those that they added."""
    if stored in (was, typed):
        return typed
    old, own = was.splitlines(), typed.splitlines()
    staying = [line for line in stored.splitlines() if line in own or line not in old]
    added = [line for line in own if line not in old and line not in staying]
    return "\n".join(staying + added) + "\n" * typed.endswith("\n")


class NotePads:
    def __init__(self, data: Path) -> None:
        self._folder = data / FOLDER
        self._writing = threading.Lock()
        # Earlier releases left pads open to other users, and a copy may have opened their folder.
        for path in (self._folder, *self._folder.glob("*.json")):
            with suppress(OSError):
                path.chmod(path.stat().st_mode & 0o700)

    def read(self, game_id: str, seat: Seat) -> str:
        return read_pad(self._path(game_id, seat))

    def write(self, game_id: str, seat: Seat, was: str, typed: str) -> str:
        """Change a pad that read `was` to its writer, and give what it says now."""
        _check_length(was, typed)
        with self._writing:
            text = merged(was, typed, self.read(game_id, seat))
            _check_length(text)
            self._save(game_id, seat, text)
        return text

    def _save(self, game_id: str, seat: Seat, text: str) -> None:
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            pad = msgspec.json.encode(_Pad(FORMAT, text))
            write_whole(self._path(game_id, seat), pad, private=True)
        except (OSError, BadInput) as error:
            why = error.reason if isinstance(error, BadInput) else str(error)
            raise NotStored.say("The note pad could not be saved (%(why)s).", why=why) from error

    def _path(self, game_id: str, seat: Seat) -> Path:
        return self._folder / f"{quote(game_id, safe='')}-{seat}.json"


def _check_length(*texts: str) -> None:
    if (length := max(map(len, texts))) > LONGEST:
        raise BadInput.say(
            "A note pad holds %(most)s characters, and that is %(length)s.",
            most=LONGEST,
            length=length,
        )
