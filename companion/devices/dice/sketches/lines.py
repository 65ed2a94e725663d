"""What a sketch prints, as lines: their wording, their numbers, and when they came."""

import re
from collections.abc import Iterator
from functools import cached_property

from companion.engine.commands import Die

LONGEST = 400
"""In bytes. A longer line is dropped whole."""

PAUSE = 0.25
"""A line that stops for longer has no end of its own, or is drawn out for show."""

NUMBER, FACE = "0", "1"
"""They stand for numbers in a wording, where no other digit is left."""

_ENDS = re.compile(rb"[\r\n\x08\x0c]")
_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_JUNK = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\ufffd]")
_SPELLED = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NAMED = {name: n for names in (_SPELLED, "⚀⚁⚂⚃⚄⚅") for n, name in enumerate(names, 1)}
_NUMBERS = re.compile(
    rf"0x[0-9a-f]+|(?:(?<![\w-])-)?[0-9]+(?:\.[0-9]+)?|\b(?:{'|'.join(_SPELLED)})\b|[⚀-⚅]",
    re.IGNORECASE | re.ASCII,
)
_DIE_NAME = re.compile(r"\b([dD])(6|12)\b")
_DOTTED = re.compile(r"\b(?:(red)|blue)\W{0,3}([1-6])\b|\b([1-6])\W{0,3}(?:(red)|blue)\b", re.I)
# Padding, plurals and "an" come and go with the number.
_UNSTEADY = re.compile(r"(?<=[^\W\d]{2})s\b|(?<=\b[aA])n\b|\s+(?![\s\d]|[^\W\d])|(?<=[^\w\s])\s+")


class Line:
    def __init__(self, text: str, at: float, die: Die, resumed: str | None = None) -> None:
        self.text, self.at, self.die = text, at, die
        self.resumed = resumed
        """What came after its last pause, if it had one."""

    @property
    def late(self) -> bool:
        """Its end came only with whatever was printed next."""
        return self.resumed == ""

    @cached_property
    def legible(self) -> bool:
        """At a wrong rate, letters come as junk. An umlaut in Latin-1 is too little of it."""
        return 4 * len(_JUNK.findall(self.text)) <= len(self.text)

    @cached_property
    def _parts(self) -> tuple[str, tuple[float, ...]]:
        text = _JUNK.sub("", self.text)
        text = _DIE_NAME.sub(lambda name: name[1] + _SPELLED[int(name[2]) - 1], text)
        if self.die == "d12":
            text = _DOTTED.sub(lambda m: str(int(m[2] or m[3]) + 6 * (not (m[1] or m[4]))), text)
        numbers = tuple(_value(found.lower()) for found in _NUMBERS.findall(text))
        return " ".join(_UNSTEADY.sub("", _NUMBERS.sub(NUMBER, text)).split()), numbers

    @property
    def wording(self) -> str:
        """`Roll 12: got an 8!` is `Roll 0:got a 0!`."""
        return self._parts[0]

    @property
    def numbers(self) -> tuple[float, ...]:
        return self._parts[1]

    def around(self, place: int) -> tuple[str, str]:
        """The wording before and after one of its numbers."""
        pieces = self.wording.split(NUMBER)
        return NUMBER.join(pieces[: place + 1]), NUMBER.join(pieces[place + 1 :])

    def tails(self, *, worded: bool) -> Iterator["Line"]:
        """It without the boot noise or the prompt that it is glued to. A bare number proves
        little, so only clear junk is taken off one."""
        if self.resumed and (worded or _JUNK.search(self.text)):
            yield Line(self.resumed, self.at, self.die)
        *head, tail = _JUNK.split(self.text)
        if head and (worded or not any(head)):
            yield Line(tail.strip(), self.at, self.die)


def _value(number: str) -> float:
    return _NAMED.get(number) or (-1 if number.startswith("0x") else float(number))


class Lines:
    """Cuts a stream into lines. With `by_pause`, a pause ends one too."""

    def __init__(self, die: Die, *, by_pause: bool) -> None:
        self._die, self._by_pause = die, by_pause
        self._unfinished, self._at, self._paused_after = b"", 0.0, 0

    def feed(self, data: bytes, at: float) -> list[Line]:
        """Call it with no data too, as time passes."""
        lines = []
        if self._unfinished and at - self._at > PAUSE:
            self._paused_after = len(self._unfinished)
            if self._by_pause or not Line(_text(self._unfinished), at, self._die).legible:
                lines, self._unfinished = [self._end(self._unfinished, self._at)], b""
        if data:
            *finished, rest = _ENDS.split(self._unfinished + data)
            lines += [self._end(raw, at) for raw in finished]
            self._unfinished, self._at = rest[: LONGEST + 1], at
        return [line for line in lines if line.text]

    def _end(self, raw: bytes, at: float) -> Line:
        paused_after, self._paused_after = 0 if self._by_pause else self._paused_after, 0
        return Line(_text(raw), at, self._die, _text(raw[paused_after:]) if paused_after else None)


def _text(raw: bytes) -> str:
    return _COLOURS.sub("", raw.decode(errors="replace")).strip() if len(raw) <= LONGEST else "\0"
