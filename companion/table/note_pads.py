"""Each seat's note pad. No rule reads it and no undo touches it, so it lies beside the journal."""

import os
import tempfile
from pathlib import Path
from urllib.parse import quote

import msgspec
from msgspec import Struct

from companion.engine.errors import BadInput
from companion.engine.seats import Seat
from companion.table.journal import NotStored

FORMAT = 1
FOLDER = "note-pads"
LONGEST = 4000


class _Pad(Struct):
    format: int
    text: str = ""


class NotePads:
    def __init__(self, data: Path) -> None:
        self._folder = data / FOLDER

    def read(self, game_id: str, seat: Seat) -> str:
        path = self._path(game_id, seat)
        try:
            pad = msgspec.json.decode(path.read_bytes(), type=_Pad)
        except FileNotFoundError:
            return ""
        except (OSError, ValueError) as error:
            raise BadInput(f"The note pad in {path} can't be read: {error}.") from error
        if pad.format > FORMAT:
            raise BadInput(f"A newer release wrote the note pad in {path}. Update the companion.")
        return pad.text

    def write(self, game_id: str, seat: Seat, text: str) -> None:
        if len(text) > LONGEST:
            raise BadInput(f"A note pad holds {LONGEST} characters, and that is {len(text)}.")
        self.read(game_id, seat)  # What can't be read is left as it is.
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as drafts:
                with (draft := Path(drafts) / "pad").open("wb") as file:
                    file.write(msgspec.json.encode(_Pad(FORMAT, text)))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path(game_id, seat))
        except OSError as error:
            raise NotStored(f"The note pad could not be saved ({error}).") from error

    def _path(self, game_id: str, seat: Seat) -> Path:
        return self._folder / f"{quote(game_id, safe='')}-{seat}.json"
