"""The dice line as the host reads and writes it: bytes to lines, and lines to messages."""

import re
from zlib import crc32

from msgspec import Struct

from companion.engine.commands import FACES, Die, Dot, Throw

BAUD = 115200
PROTOCOL = 1
LONGEST_LINE = 96
"""In bytes, without the LF, CR or CRLF."""

PING_EVERY = 2.0
"""A board that hears nothing for five seconds takes the host for gone."""

Serial = tuple[str, int]
"""A throw's boot and seq, which tell it from its repeats."""

_JUNK = bytes([*range(0x20), *range(0x7F, 0x100)])
"""Opening a port makes such bytes, ahead of the first line."""

_SEALED = re.compile(rb"([ -~]*) \*([0-9a-f]{8})")
_HELLO = re.compile(r"HELLO ([0-9]+) ([0-9a-fA-F]{8}) (\S+)")
# Eighteen digits still fit the journal's integers.
_ROLL = re.compile(r"ROLL ([0-9a-fA-F]{8}) ([0-9]{1,18}) (\S+ \S+)")
_PLAIN = re.compile(
    rb"(?:(?P<die>d6|d12)(?:\s*[:=]\s*|\s+))?(?:(?P<dot>red|blue|r|b)\s*)?(?P<number>[0-9]{1,2})"
)


class Hello(Struct, frozen=True):
    protocol: int
    boot: str
    dice: tuple[Die, ...]


class Roll(Struct, frozen=True):
    boot: str
    seq: int
    throw: Throw

    @property
    def serial(self) -> Serial:
        return self.boot.lower(), self.seq


class LineSplitter:
    """Cuts a stream into lines, and never holds more than one line's worth of it."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[bytes | None]:
        """The lines that `data` completes, with None for each that was too long."""
        *finished, rest = re.split(rb"[\r\n]", self._unfinished + data)
        self._unfinished = _without_junk(rest)[: LONGEST_LINE + 1]
        lines = (_without_junk(line) for line in finished if line)
        return [line if len(line) <= LONGEST_LINE else None for line in lines]


def _without_junk(line: bytes) -> bytes:
    """Junk with nothing after it stays, to be counted: it is the sign of a wrong baud rate."""
    return line.lstrip(_JUNK) or line[:2]


def seal(text: str) -> bytes:
    """A message as it goes on the wire."""
    body = text.encode("ascii")
    return b"%s *%08x\n" % (body, crc32(body))


def unseal(line: bytes) -> str | None:
    """The text of a line, if its checksum is right."""
    match = _SEALED.fullmatch(line)
    if match and crc32(match[1]) == int(match[2], 16):
        return match[1].decode("ascii")
    return None


def spell(throw: Throw) -> str:
    """A throw as a ROLL has it: "d6 4" or "d12 B4"."""
    return f"{throw.die} {(throw.dot or '')[:1].upper()}{throw.face}"


_SPELLED = {spell(throw): throw for faces in FACES.values() for throw in faces}


def read_message(text: str) -> Hello | Roll | None:
    """What a board says in a checksummed line; None if that is unknown or impossible."""
    if match := _HELLO.fullmatch(text):
        named = match[3].split(",")
        return Hello(int(match[1]), match[2], tuple(die for die in FACES if die in named))
    if (match := _ROLL.fullmatch(text)) and int(match[2]) >= 1 and match[3] in _SPELLED:
        return Roll(match[1], int(match[2]), _SPELLED[match[3]])
    return None


def read_plain(line: bytes, port_die: Die | None) -> Throw | None:
    """The throw that a home-made die printed. A bare number is a face of the port's own die."""
    match = _PLAIN.fullmatch(line.strip().lower())
    if not match:
        return None
    die = port_die if not match["die"] else "d6" if match["die"] == b"d6" else "d12"
    number = int(match["number"])
    if die is None or not 1 <= number <= len(FACES[die]):
        return None
    if not match["dot"]:
        return FACES[die][number - 1]
    dot: Dot = "red" if match["dot"].startswith(b"r") else "blue"
    return Throw(die, number, dot) if die == "d12" and number <= 6 else None
