"""Open pages without their browsers: each listens to its stream, and fetches itself on news."""

import re
import selectors
import socket
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

PATIENCE = 30


class Delay(NamedTuple):
    """Seconds until the last page had the throw, and until the last had been drawn anew."""

    told: float
    redrawn: float


def connect(link: str) -> socket.socket:
    line = socket.create_connection(("127.0.0.1", urlsplit(link).port), PATIENCE)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return line


def get(link: str) -> bytes:
    asked = f"GET {urlsplit(link).path} HTTP/1.1\r\nHost: localhost\r\n"
    return f"{asked}Accept: text/html\r\nAccept-Encoding: gzip\r\n\r\n".encode()


class Page:
    def __init__(self, link: str) -> None:
        self.link, self.stream, self.fetcher = link, connect(link), connect(link)
        self.stream.sendall(get(f"{link}events"))
        self.stream.recv(1 << 16)
        self.heard = self.fetched = b""

    def is_whole(self) -> bool:
        head, _, body = self.fetched.partition(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", head)
        assert not body or head.startswith(b"HTTP/1.1 200"), head
        return length is not None and len(body) == int(length[1])


class Pages:
    def __init__(self, links: Sequence[str], *, redraw: bool) -> None:
        self._pages, self._redraw = list(map(Page, links)), redraw
        self._lines = selectors.DefaultSelector()
        for page in self._pages:
            self._lines.register(page.stream, selectors.EVENT_READ, page)
            if redraw:  # A server closes a line that is never used.
                self._lines.register(page.fetcher, selectors.EVENT_READ, page)

    def close(self) -> None:
        for page in self._pages:
            page.stream.close()
            page.fetcher.close()

    def delay(self, throw: Callable[[], object]) -> Delay:
        while waiting := self._lines.select(0):
            for key, _ in waiting:
                _receive(key)
        for page in self._pages:
            page.heard = page.fetched = b""
        told: dict[Page, float] = {}
        redrawn: dict[Page, float] = {} if self._redraw else told
        began = time.perf_counter()
        throw()
        while len(redrawn) < len(self._pages):
            assert time.perf_counter() < began + PATIENCE, "a page never had the throw"
            for key, _ in self._lines.select(PATIENCE):
                page = key.data
                if key.fileobj is page.fetcher:
                    page.fetched += _receive(key)
                    if page.is_whole():
                        redrawn[page] = time.perf_counter()
                    continue
                page.heard += _receive(key)
                if page not in told and re.search(rb"event: throw\ndata: .*\n\n", page.heard):
                    told[page] = time.perf_counter()
                    if self._redraw:
                        page.fetcher.sendall(get(page.link))
        return Delay(max(told.values()) - began, max(redrawn.values()) - began)


def _receive(key: selectors.SelectorKey) -> bytes:
    assert isinstance(key.fileobj, socket.socket)
    data = key.fileobj.recv(1 << 18)
    assert data, "the server hung up"
    return data
