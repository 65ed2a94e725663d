"""TOML files as people type and save them, and messages that name the place and the cause."""

import bisect
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any, TypeVar

import msgspec
from charset_normalizer import from_bytes
from msgspec import inspect

from companion.engine.errors import BadInput
from companion.engine.money import IN_CENTS, format_money, parse_money
from companion.engine.names import match_name, quoted, suggestion
from companion.engine.words import Words, joined, say

LARGEST_FILE = 256 * 1024
TOO_LARGE = say("The file is larger than the limit of %(limit)s KB.", limit=LARGEST_FILE // 1024)
DEEPEST_NESTING = 16
TOO_DEEP = say("It is nested more than %(limit)s deep.", limit=DEEPEST_NESTING)
_MOST_REPAIRS = 100

T = TypeVar("T")

Place = tuple[str | int, ...]
"""The keys, and the positions from 0, that lead to a value."""

# tomllib takes quadratic time and memory over a key with thousands of dots.
_ENDLESS_KEY = re.compile(
    r"""(?:^|[{,])[ \t]*+\[{0,2}(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.)"""
    f"{{{DEEPEST_NESTING}}}",
    re.MULTILINE,
)
_ENDLESS_NUMBER = say("A number in it has far too many digits.")
_BARE_AMOUNT = re.compile(
    r"^([^=#]++=\s*+)(\$ ?[\d.,]++|\d*+,\d++|\.\d++|\d++ ?[¢c])(\s*(?:#.*)?)$"
)
_TYPOGRAPHY = str.maketrans("“”„‘’\u00a0", '"""\'\' ')
_KINDS = {
    "int": say("a whole number"),
    "float": say("a number with decimals"),
    "str": say("text in quotes"),
    "bool": say("true or false"),
    "array": say("a list"),
    "object": say("a table"),
}


class Misfit(BadInput):
    """A value that makes no sense, and where it stands in its file or form."""

    def __init__(self, place: Place, cause: Words) -> None:
        super().__init__(cause)
        self.place = place


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Say where the bad input that is raised inside stands. These nest."""
    try:
        yield
    except BadInput as error:
        inner = error.place if isinstance(error, Misfit) else ()
        raise Misfit((*place, *inner), error.reason) from None


def dotted(place: Place) -> str:
    """A place as people count, from 1: `players.2.cash`."""
    return ".".join(str(step + 1) if isinstance(step, int) else step for step in place)


def located(where: Iterable[Words], cause: Words) -> Words:
    return joined([joined(where, ", "), cause], ": ")


def undotted(path: str) -> Place:
    return tuple(int(step) - 1 if step.isdecimal() else step for step in path.split("."))


@contextmanager
def blamed(name: str, line_of: Callable[[Place], int | None] = lambda _: None) -> Iterator[None]:
    """Put a file's name, and the line and place, before bad input raised inside."""
    try:
        yield
    except BadInput as error:
        place = error.place if isinstance(error, Misfit) else ()
        line = line_of(place) if place else None
        where = (name, say("line %(line)s", line=line) if line else "", dotted(place))
        raise BadInput(located(where, error.reason)) from None


@dataclass(frozen=True)
class TypedFile:
    name: str
    text: str
    data: dict[str, Any]

    def blamed(self) -> AbstractContextManager[None]:
        return blamed(self.name, self._line_of)

    def _line_of(self, place: Place) -> int | None:
        """tomllib keeps no positions, so find the shortest start of the file with this place."""
        lines = self.text.split("\n")

        def holds(count: int) -> bool | None:
            for closer in ("", "]", "]}]"):
                with suppress(ValueError, BadInput):
                    start = tomllib.loads("\n".join([*lines[:count], closer]))
                    return _has(_tidy(start), place)
            return None

        line = bisect.bisect_left(range(len(lines) + 1), True, key=lambda count: bool(holds(count)))
        return line if 0 < line <= len(lines) and holds(line - 1) is False else None


def parse_toml(raw: bytes, name: str) -> TypedFile:
    """Keys come back in lower case, with `_` for spaces and hyphens."""
    with blamed(name):
        text = typed_text(raw)
    text, data = _load(text, name)
    with blamed(name):
        return TypedFile(name, text, _tidy(data))


def typed_text(raw: bytes) -> str:
    if len(raw) > LARGEST_FILE:
        raise BadInput(TOO_LARGE)
    return decode_text(raw)


def decode_text(raw: bytes) -> str:
    # Without the list, short files from Windows are taken for other code pages.
    text = from_bytes(
        raw, cp_isolation=["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
    ).best()
    if text is None:
        raise BadInput.say(
            "This isn't plain text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return str(text)


_type_info: Callable[[object], inspect.Type] = cache(inspect.type_info)


def convert(data: object, kind: type[T]) -> T:
    """The data as that type, or a `Misfit` in plain words. Keys and choices forgive typing."""
    try:
        return msgspec.convert(_fitted(data, _type_info(kind)), kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
    steps = re.findall(r"\.(\w+)|\[(\d+)\]", path)
    place: Place = tuple(key or int(position) for key, position in steps)
    if missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        raise Misfit(place, say("The key “%(key)s” is missing.", key=missing[1]))
    if kinds := re.fullmatch(r"Expected `([\w |]+)`, got `(\w+)`", cause):
        wanted, found = map(_in_words, kinds.groups())
        raise Misfit(place, say("Expected %(wanted)s, got %(found)s.", wanted=wanted, found=found))
    raise Misfit(place, re.sub(r"`([\w |]+)`", lambda kind: str(_in_words(kind[1])), cause) + ".")


def _fitted(data: object, kind: inspect.Type) -> object:
    """Spell each choice as the type does, and refuse an unknown key with the nearest one."""
    match kind, data:
        case inspect.StructType(), dict():
            fields = {field.encode_name: field.type for field in kind.fields}
            table = {}
            for key, value in data.items():
                with at(key) if re.fullmatch(r"\w{1,40}", key) else at():
                    if key not in fields and kind.forbid_unknown_fields:
                        hint = suggestion(key, fields)
                        raise BadInput.say(
                            "The key %(text)s is unknown. %(hint)s", text=quoted(key), hint=hint
                        )
                    table[key] = _fitted(value, fields.get(key, inspect.AnyType()))
            return table
        case inspect.VarTupleType() | inspect.ListType(), list():
            items = []
            for position, value in enumerate(data):
                with at(position):
                    items.append(_fitted(value, kind.item_type))
            return items
        case inspect.Metadata(), _:
            if kind.extra == IN_CENTS:
                _check_whole_cents(data)
            return _fitted(data, kind.type)
        case inspect.LiteralType(), str():
            return match_name(data, map(str, kind.values), say("choice"))
        case inspect.EnumType(), str():
            return match_name(data, (str(member.value) for member in kind.cls), say("choice"))
    return data


def _check_whole_cents(data: object) -> None:
    """Whoever writes 1.00 means a dollar, which must not pass for the whole number 1."""
    if isinstance(data, float) or (isinstance(data, str) and not data.strip().isdecimal()):
        cents = parse_money(data)
        raise BadInput.say(
            "Money is in whole cents here. For %(amount)s, write %(cents)s.",
            amount=format_money(cents),
            cents=cents,
        )


def _in_words(union: str) -> Words:
    kinds: list[Words] = [_KINDS.get(kind, kind) for kind in union.split(" | ") if kind != "null"]
    return reduce(lambda a, b: say("%(one)s or %(other)s", one=a, other=b), kinds) if kinds else ""


def _load(text: str, name: str) -> tuple[str, dict[str, object]]:
    too_deep = BadInput(located([name], TOO_DEEP))
    lines = re.split(r"\r*+\n|\r++", text)
    for _ in range(_MOST_REPAIRS):
        text = "\n".join(lines)
        if _ENDLESS_KEY.search(text):
            raise too_deep
        try:
            return text, tomllib.loads(text)
        except RecursionError:
            raise too_deep from None
        except tomllib.TOMLDecodeError as error:
            cause, _, position = str(error).rpartition(" (at ")
        except ValueError:
            raise BadInput(located([name], _ENDLESS_NUMBER)) from None
        match = re.match(r"line (\d+)", position)
        number = int(match[1]) if match else len(text.rstrip().split("\n"))
        line = lines[number - 1]
        lines[number - 1] = _repaired(line)
        if lines[number - 1] == line:
            break
    raise BadInput.say(
        "%(name)s, line %(number)s: %(text)s isn't TOML. %(cause)s.",
        name=name,
        number=number,
        text=quoted(line.strip()),
        cause=cause[:100],
    )


def _repaired(line: str) -> str:
    """Mend what can mean only one thing: an editor's curly quotes, an amount with no quotes."""
    return _BARE_AMOUNT.sub(r'\1"\2"\3', line.translate(_TYPOGRAPHY))


def _tidy(value: object, depth: int = 0) -> Any:
    if depth > DEEPEST_NESTING:
        raise BadInput(TOO_DEEP)
    if isinstance(value, list):
        return [_tidy(item, depth + 1) for item in value]
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).replace("\u00a0", " ").strip()
    if isinstance(value, int) and value.bit_length() > 64:
        raise BadInput(_ENDLESS_NUMBER)
    if not isinstance(value, dict):
        return value
    table: dict[str, object] = {}
    for typed, item in value.items():
        key = re.sub(r"[\s-]+", "_", typed.strip().lower())
        if key in table:
            raise BadInput.say(
                "The key %(text)s stands twice in one table, spelt two ways.", text=quoted(typed)
            )
        table[key] = _tidy(item, depth + 1)
    return table


def _has(data: Any, place: Place) -> bool:
    try:
        for step in place:
            data = data[step]
    except (LookupError, TypeError):
        return False
    return True
