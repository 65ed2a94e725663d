"""Each seat's note pad. No rule reads it and no undo touches it, so it lies beside the journal."""

from pathlib import Path
from urllib.parse import quote

import msgspec

from companion.engine.errors import BadInput
from companion.engine.seats import Seat
from companion.engine.words import say
from companion.storage.files import read_json, write_whole
from companion.storage.journal import NotStored

FORMAT = 1
FOLDER = "note-pads"
LONGEST = 4000


class _Pad(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    text: str = ""


def read_pad(path: Path) -> str:
    try:
        return read_json(path, _Pad, FORMAT).text
    except FileNotFoundError:
        return ""
    except (OSError, ValueError, msgspec.DecodeError) as error:
        reason = say("The note pad in %(file)s can't be read: %(why)s.", file=path, why=str(error))
        raise BadInput(reason) from error


class NotePads:
    def __init__(self, data: Path) -> None:
        self._folder = data / FOLDER

    def read(self, game_id: str, seat: Seat) -> str:
        return read_pad(self._path(game_id, seat))

    def write(self, game_id: str, seat: Seat, text: str) -> None:
        if len(text) > LONGEST:
            raise BadInput(
                say(
                    "A note pad holds %(most)s characters, and that is %(length)s.",
                    most=LONGEST,
                    length=len(text),
                )
            )
        self.read(game_id, seat)  # What can't be read is left as it is.
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            write_whole(self._path(game_id, seat), msgspec.json.encode(_Pad(FORMAT, text)))
        except (OSError, BadInput) as error:
            why = error.reason if isinstance(error, BadInput) else str(error)
            raise NotStored(say("The note pad could not be saved (%(why)s).", why=why)) from error

    def _path(self, game_id: str, seat: Seat) -> Path:
        return self._folder / f"{quote(game_id, safe='')}-{seat}.json"
