"""Open pages: sockets that listen to their streams, and one in a real Chromium."""

import re
import selectors
import socket
import time
from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from playwright.sync_api import Page

PATIENCE = 30
QUIET = 0.02

_UPDATE = re.compile(rb"event: page\ndata: .*\n\n")
# A message that is posted from a frame's callback is handled once that frame has been painted.
_NEXT_PAINT = """() => { window.painted = new Promise((done) => {
    const changes = new MutationObserver(() => {
        changes.disconnect();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.timeOrigin + performance.now());
        requestAnimationFrame(() => port2.postMessage(0));
    });
    changes.observe(document.body, { subtree: true, childList: true, characterData: true });
}); }"""


def connect(link: str) -> socket.socket:
    line = socket.create_connection(("127.0.0.1", urlsplit(link).port), PATIENCE)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return line


class Pages:
    def __init__(self, links: Sequence[str]) -> None:
        self._streams = selectors.DefaultSelector()
        self.heard = {connect(link): b"" for link in links}
        """What each has been sent since it last settled."""
        for link, stream in zip(links, self.heard, strict=True):
            asked = f"GET {urlsplit(link).path}events?page= HTTP/1.1\r\nHost: localhost\r\n\r\n"
            stream.sendall(asked.encode())
            self._streams.register(stream, selectors.EVENT_READ, stream)
        self._wait_for_all()

    def close(self) -> None:
        for stream in self.heard:
            stream.close()

    def settle(self) -> None:
        while self._listen(QUIET):
            pass
        self.heard = dict.fromkeys(self.heard, b"")

    def delay(self, change: Callable[[], object]) -> float:
        """Seconds until the last page holds its new HTML."""
        self.settle()
        began = time.perf_counter()
        change()
        self._wait_for_all()
        return time.perf_counter() - began

    def paint_delay(self, change: Callable[[], object], page: Page) -> float:
        """Seconds until this page, open beside the others, has painted."""
        self.settle()
        time.sleep(5 * QUIET)
        page.evaluate(_NEXT_PAINT)
        began = time.time()
        change()
        return float(page.evaluate("window.painted")) / 1000 - began

    def _wait_for_all(self) -> None:
        waiting = set(self.heard)
        while waiting:
            spoke = self._listen(PATIENCE)
            assert spoke, "a page never had the news"
            waiting -= {stream for stream in spoke if _UPDATE.search(self.heard[stream])}

    def _listen(self, seconds: float) -> list[socket.socket]:
        spoke = [key.data for key, _ in self._streams.select(seconds)]
        for stream in spoke:
            data = stream.recv(1 << 18)
            assert data, "the server hung up"
            self.heard[stream] += data
        return spoke
