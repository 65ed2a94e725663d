"""The board's side of the dice line, which docs/formats.md describes. Times are in ms."""

from binascii import crc32

PROTOCOL = 1
LONGEST_LINE = 96
REPEAT_EVERY = 250
GIVE_UP_AFTER = 5000
LONGEST_OUTBOX = 128


def seal(text: str) -> bytes:
    return _sealed(text.encode()) + b"\n"


def _sealed(body: bytes) -> bytes:
    return body + f" *{crc32(body):08x}".encode()


class Link:
    def __init__(self, boot: str, dice: "list[str]") -> None:
        self._boot = boot
        self._hello = f"HELLO {PROTOCOL} {boot} " + ",".join(dice)
        self._dues = {_sealed(b"DUE " + die.encode()): die for die in ("d6", "d12", "none")}
        self._ping = _sealed(b"PING")
        self._unfinished = b""
        self._seq = 0
        self._in_flight: str | None = None
        self._sent_at: int | None = None
        self._waiting_since = 0
        self._alone = False

        self.outbox = b""
        """To be written as far as the port takes it."""
        self.due = "none"
        self.answered = False
        """A host has spoken, and no throw has been given up since."""
        self._say(self._hello)

    def make_way(self) -> bool:
        """Whether a new throw may begin. Plain dice wait for nobody, and forget the last one."""
        if self._alone:
            self._in_flight = None
        return self._in_flight is None

    def report(self, die: str, face: str, now: int) -> None:
        self._seq += 1
        self._in_flight = f"ROLL {self._boot} {self._seq} {die} {face}"
        self._sent_at, self._waiting_since = None, now

    def hear(self, data: bytes, now: int) -> None:
        lines = (self._unfinished + data).split(b"\n")
        self._unfinished = lines.pop()[: LONGEST_LINE + 2]
        for line in lines:
            if self._obeys(line[:-1] if line.endswith(b"\r") else line):
                self.answered, self._alone, self._waiting_since = True, False, now

    def step(self, now: int) -> None:
        if self._in_flight is None:
            return
        if now - self._waiting_since >= GIVE_UP_AFTER:
            self._in_flight, self.due = None, "none"
            self.answered, self._alone = False, True
        # Plain dice keep quiet, or USB would save their throws for the next game to open the port.
        elif not self._alone and (self._sent_at is None or now - self._sent_at >= REPEAT_EVERY):
            self._sent_at = now
            self._say(self._in_flight)

    def _obeys(self, line: bytes) -> bool:
        """Whether a host said this. A terminal may also echo our own lines."""
        if line == self._ping:
            self._say(self._hello)
        elif line in self._dues:
            self.due = self._dues[line]
        elif line == _sealed(f"ACK {self._boot} {self._seq}".encode()):
            self._in_flight = None
        else:
            return line.startswith(b"ACK ") and line == _sealed(line[:-10])
        return True

    def _say(self, text: str) -> None:
        # What doesn't fit is lost, as on a bad cable, and is repeated or asked for again.
        if len(self.outbox) < LONGEST_OUTBOX:
            self.outbox += seal(text)
