"""The host's side of the talk with one board, from opening its port to closing it. No I/O."""

from collections.abc import Callable

from companion.devices.dice.line import (
    PING_EVERY,
    PROTOCOL,
    Hello,
    LineSplitter,
    Roll,
    Serial,
    read_message,
    read_plain,
    seal,
    unseal,
)
from companion.devices.dice.sketches.shapes import Pairing, Reader
from companion.engine.commands import Die, Throw
from companion.engine.errors import Rejection
from companion.engine.words import Words

Store = Callable[[Throw, Serial | None], object]
"""Stores a throw or turns it down, once however often it is repeated. Raises if it can't."""


class Talk:
    def __init__(
        self,
        store: Store,
        *,
        port_die: Die | None = None,
        named: bool = True,
        pairing: Pairing | None = None,
    ) -> None:
        self._store = store
        self._port_die = port_die
        self._named = self._welcome_plain = named
        self._splitter = LineSplitter()
        self._pairing = pairing
        self.sketch = Reader(pairing.shapes, port_die) if pairing else None
        """Reads a paired port, unless that turns out to speak the dice line."""
        self._pinged_at: float | None = None
        self._told_due = "none"
        self._owes_due = False

        self.hello: Hello | None = None
        self.sealed = False
        """The board speaks the dice line: it has sent a HELLO or a ROLL."""
        self.plain = False
        """It is a home-made die that only prints its throws."""
        self.heard_at: float | None = None
        self.skipped = 0
        self.bytes_heard = 0
        """At a wrong rate they may never end as a line does."""
        self.unstored: Words = ""
        """Why the last throw could not be stored."""

    def hear(self, data: bytes, now: float) -> bytes:
        """Take in what the board sent, and return the acknowledgements."""
        self.bytes_heard += len(data)
        answer = b"".join(self._hear_line(line, now) for line in self._splitter.feed(data))
        for throw in self.sketch.feed(data, now) if self.sketch else ():
            self._stored(throw, None)
        return answer

    def say(self, due: Die | None, now: float) -> bytes:
        """What there is to tell the board unasked."""
        if self.plain:
            return b""
        if self.sketch and self._pairing:  # Many a sketch takes any letter for a press.
            silent, self._pinged_at = self._pairing.touchy or self._pinged_at is not None, now
            return b"" if silent else seal("PING")
        said = b""
        if self._pinged_at is None or now - self._pinged_at >= PING_EVERY:
            self._pinged_at = now
            said += seal("PING")
        # Until it has answered, a Pico that we only found may be anybody's.
        changed = (due or "none") != self._told_due and (self.sealed or self._named)
        if changed or self._owes_due:
            self._told_due, self._owes_due = due or "none", False
            said += seal(f"DUE {self._told_due}")
        return said

    def _hear_line(self, line: bytes | None, now: float) -> bytes:
        text = unseal(line or b"")
        if text is None and self.sketch:
            return b""
        if line is None:
            self.skipped += 1
        elif text is not None:
            if text == "PING" or text.startswith("DUE "):
                self.skipped += 1  # Our own words, from a home-made die that echoes them.
                return b""
            self._welcome_plain = self.plain = False
            self.sketch = None
            return self._hear_message(read_message(text), now)
        elif self._welcome_plain and (throw := read_plain(line, self._port_die)):
            self.plain = True
            self._stored(throw, None)
        elif line.strip():
            self.skipped += 1
        return b""

    def _hear_message(self, message: Hello | Roll | None, now: float) -> bytes:
        if isinstance(message, Hello):
            self.hello = message
        if message is None or (isinstance(message, Hello) and message.protocol != PROTOCOL):
            self.skipped += 1
            return b""
        self.sealed, self.heard_at = True, now
        if isinstance(message, Hello):
            self._owes_due = True
        elif self._stored(message.throw, message.serial):
            return seal(f"ACK {message.boot} {message.seq}")
        return b""

    def _stored(self, throw: Throw, serial: Serial | None) -> bool:
        try:
            self._store(throw, serial)
        except Exception as error:  # Whatever went wrong, the board must hear no ACK.
            reason = error.reason if isinstance(error, Rejection) else str(error)
            self.unstored = reason or type(error).__name__
            return False
        self.unstored = ""
        return True
