"""A game's record: one JSON file with all that the journal has of it. See docs/formats.md."""

import re
import unicodedata
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from companion.archive.summaries import release
from companion.engine import typed_files
from companion.engine.errors import BadInput
from companion.engine.names import quoted
from companion.engine.typed_files import (
    DEEPEST_NESTING,
    TOO_DEEP,
    Misfit,
    at,
    convert,
    decode_text,
)
from companion.engine.words import say
from companion.storage.files import check_format
from companion.storage.records import (
    LARGEST_RECORD,
    LEAST_LINE_BYTES,
    LEAST_VALUE_BYTES,
    Rows,
    StoredGame,
    values_in,
)

KIND = "tabletop-companion record"
FORMAT = 2
"""That of a record with details. Any other is written as format 1, which more releases read."""

LARGEST_FILE = LARGEST_RECORD
MOST_LINES = LARGEST_RECORD // LEAST_LINE_BYTES
MOST_VALUES = LARGEST_RECORD // LEAST_VALUE_BYTES
LONGEST_TEXT = typed_files.LARGEST_FILE
"""No text gets into a game but from a typed file, or from a command, which is smaller."""
_LONGEST_COMPOSED = 400

TOO_LARGE = say("The file is larger than the limit of %(limit)s MB.", limit=LARGEST_FILE // 2**20)


class _Line(Struct, forbid_unknown_fields=True):
    at: str
    record: Any
    check: str


class _File(Struct, forbid_unknown_fields=True):
    kind: str
    format: Annotated[int, Meta(ge=1)]
    release: str
    id: str
    game: str
    started: str
    virtual: bool
    setup: Any
    lines: int
    check: str
    log: list[_Line]


def write_record(stored: StoredGame, rows: Rows) -> bytes:
    """A line of the file for each line of the log, so that it reads well in a bug report."""
    heading = {
        "kind": KIND,
        "format": FORMAT if any('"details"' in text for _, text in rows) else 1,
        "release": release(),
        "id": stored.id,
        "game": stored.game,
        "started": stored.started,
        "virtual": stored.virtual,
        "setup": _as_stored(stored.setup),
        "lines": len(rows),
    }
    heading["check"] = check = _check(heading, "0")
    lines = []
    for time, text in rows:
        line = {"at": time, "record": _as_stored(text)}
        line["check"] = check = _check(line, check)
        lines.append(_json(line))
    fields = "".join(f"{_json(key)}: {_json(value)},\n" for key, value in heading.items())
    return ("{\n" + fields + '"log": [\n' + ",\n".join(lines) + "\n]\n}\n").encode()


def read_record(raw: bytes) -> tuple[StoredGame, Rows]:
    """The file's contents, if it is whole. Whether they make a game is for the caller to check."""
    data = _load(raw)
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise BadInput.say("This isn't a game's record. Export the game with the format “record”.")
    check_format(say("This record"), data.get("format"), FORMAT)
    if isinstance(data.get("log"), list) and len(data["log"]) > MOST_LINES:
        raise Misfit(
            ("log",),
            say("It is longer than the limit of %(limit)s lines.", limit=f"{MOST_LINES:,}"),
        )
    _check_sizes(data, ())
    data = _composed(data)
    if empty := next((key for key, value in data.items() if value is None), None):
        raise Misfit((empty,), say("It has no value."))
    file = convert(data, _File)
    if not re.fullmatch(r"[0-9a-z]{1,32}", file.id):
        raise Misfit(("id",), say("An id is made of small letters and digits."))
    with at("started"):
        file.started = data["started"] = utc(file.started)
    heading = {key: value for key, value in data.items() if key not in ("check", "log")}
    if (check := _check(heading, "0")) != file.check:
        raise BadInput.say(
            "The heading or the set-up was changed after the export. Export the game again."
        )
    for position, line in enumerate(file.log):
        with at("log", position):
            line.at = utc(line.at)
            if (check := _check({"at": line.at, "record": line.record}, check)) != line.check:
                raise BadInput.say(
                    "This line, or its place in the log, was changed after the export. Export "
                    "the game again."
                )
    if len(file.log) != file.lines:
        raise Misfit(
            ("log",),
            say(
                "It has %(length)s lines, and should have %(lines)s.",
                length=len(file.log),
                lines=file.lines,
            ),
        )
    stored = StoredGame(file.id, file.game, _json(file.setup), file.started, file.virtual)
    return stored, [(line.at, _json(line.record)) for line in file.log]


def _load(raw: bytes) -> object:
    if len(raw) > LARGEST_FILE:
        raise BadInput(TOO_LARGE)
    text = decode_text(raw).encode()
    if not text.lstrip().startswith(b"{"):
        return None
    # Counted before they are made: a few megabytes of "[]," would fill a Pi's memory.
    if values_in(text) > MOST_VALUES:
        raise BadInput.say(
            "It holds more than the limit of %(limit)s values.", limit=f"{MOST_VALUES:,}"
        )
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            raise BadInput.say("The file stops in the middle. Copy or export it again.") from None
        cause, _, byte = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
        if not byte:
            raise BadInput.say("It is garbled: %(cause)s.", cause=cause[:100]) from None
        line = text.count(b"\n", 0, int(byte.rstrip(")"))) + 1
        raise BadInput.say("Line %(line)s is garbled: %(cause)s.", line=line, cause=cause) from None


def _check_sizes(value: object, place: tuple[str | int, ...]) -> None:
    if len(place) > DEEPEST_NESTING:
        raise Misfit(place[:2], TOO_DEEP)
    if isinstance(value, dict):
        for key, item in value.items():
            if len(key) > 40 or not key.isidentifier():
                raise Misfit(place, say("The key %(text)s is unknown.", text=quoted(key)))
            _check_sizes(item, (*place, key))
    elif isinstance(value, list):
        for position, item in enumerate(value):
            _check_sizes(item, (*place, position))
    elif isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise Misfit(
            place, say("A text has at most %(limit)s characters.", limit=f"{LONGEST_TEXT:,}")
        )
    elif isinstance(value, float):
        raise Misfit(place, say("A record holds only whole numbers."))


def utc(text: str) -> str:
    """As the journal writes it, since some JSON tools rewrite whatever looks like a time."""
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        if time.tzinfo and 1000 < time.year < 9000:
            return time.astimezone(UTC).isoformat(timespec="seconds")
    raise BadInput.say("%(text)s isn't a time like 2030-01-31T19:30:00+00:00.", text=quoted(text))


def _composed(value: object) -> Any:
    """With each accent joined to its letter, however an editor left it."""
    if isinstance(value, dict):
        return {key: _composed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_composed(item) for item in value]
    # Thousands of accents on one letter take quadratic time.
    if isinstance(value, str) and len(value) <= _LONGEST_COMPOSED:
        return unicodedata.normalize("NFC", value)
    return value


def _check(value: object, before: str) -> str:
    """Goes by content and not by spelling, and runs on from the check before it."""
    return f"{zlib.crc32(msgspec.json.encode(value, order='sorted'), int(before, 16)):08x}"


def _as_stored(text: str) -> object:
    """Damaged JSON goes out as a string: that is what a bug report is for."""
    try:
        return _composed(msgspec.json.decode(text))
    except msgspec.DecodeError:
        return text


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
