"""The far end of a serial port, in the test's own hands."""

import os
import select
import socket
import threading
import time
import tty
from contextlib import contextmanager, suppress


def sealed(text):
    """With a CRC-32 worked out bit by bit, apart from the code under test."""
    crc = 0xFFFFFFFF
    for byte in text.encode("latin-1"):
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xEDB88320 if crc & 1 else 0)
    return f"{text} *{crc ^ 0xFFFFFFFF:08x}\n".encode("latin-1")


class End:
    """Reads and writes lines on a file descriptor."""

    def __init__(self, descriptor):
        self.descriptor = descriptor
        self._heard, self._unfinished = [], b""

    def send(self, *lines):
        """Text goes with its checksum, and bytes as they are."""
        data = b"".join(sealed(line) if isinstance(line, str) else line for line in lines)
        while data:
            data = data[os.write(self.descriptor, data) :]

    def heard(self, start=""):
        """The messages so far that start so. Each must have its checksum."""
        while select.select([self.descriptor], [], [], 0)[0]:
            data = self._unfinished + os.read(self.descriptor, 65536)
            *lines, self._unfinished = data.split(b"\n")
            for line in lines:
                self._heard.append(line[:-10].decode())
                assert sealed(self._heard[-1]) == line + b"\n"
        return [text for text in self._heard if text.startswith(start)]

    def expect(self, start, times=1):
        deadline = time.monotonic() + 60
        while len(heard := self.heard(start)) < times:
            assert time.monotonic() < deadline, f"gave up waiting for {start!r} {times} times"
            select.select([self.descriptor], [], [], 1)
        return heard[times - 1]


class Socket(End):
    """A pty for the host to open as `port`."""

    def __init__(self):
        near, self._far = os.openpty()
        tty.setraw(self._far)
        super().__init__(near)
        self.port = os.ttyname(self._far)

    def unplug(self):
        if self.descriptor is not None:
            os.close(self.descriptor)
            os.close(self._far)
            self.descriptor = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()


@contextmanager
def on_a_pty(dice):
    """Virtual dice behind a port that has a path."""
    address = "127.0.0.1", int(dice.port.rpartition(":")[2])
    with Socket() as pty, socket.create_connection(address) as cable:

        def carry():
            other = {pty.descriptor: cable.fileno(), cable.fileno(): pty.descriptor}
            with suppress(OSError):
                while data := os.read(end := select.select(other, [], [])[0][0], 4096):
                    os.write(other[end], data)

        (carrier := threading.Thread(target=carry, daemon=True)).start()
        try:
            yield pty.port
        finally:
            cable.shutdown(socket.SHUT_RDWR)
            carrier.join()
