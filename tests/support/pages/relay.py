"""A network between a browser and a server on loopback, which can drop packets in silence."""

import socket
import threading
from contextlib import suppress
from dataclasses import dataclass

EVERYTHING = ("requests", "answers")


@dataclass
class Connection:
    browser: socket.socket
    server: socket.socket
    asked: bytes = b""
    """The first line of its latest request."""
    dead: bool = False


class Relay:
    """What is in `dropping` vanishes, and nothing is refused. A connection that lost any is dead.

    It may hold "requests", "answers", and "news", which is the answers of the stream alone.
    """

    def __init__(self, port):
        self.dropping = ()
        self.lost, self.lost_a_post = b"", False
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._connections, self._heard = [], []
        threading.Thread(target=self._accept, daemon=True).start()

    def through(self, link):
        return link.replace(f":{self._port}/", f":{self.port}/", 1)

    def heard(self):
        """All that the server has sent since the last call."""
        chunks, self._heard = self._heard, []
        return b"".join(chunks).decode(errors="replace")

    def come_back(self, *, reset=True):
        """Without `reset`, dead connections hang until the page gives them up."""
        self.dropping = ()
        if reset:
            _end(each.browser for each in self._connections if each.dead)

    def close(self):
        _end([self._listener])
        _end(end for each in self._connections for end in (each.browser, each.server))

    def _accept(self):
        with suppress(OSError):
            while True:
                browser = self._listener.accept()[0]
                try:
                    line = Connection(browser, socket.create_connection(("127.0.0.1", self._port)))
                except ConnectionError:
                    browser.close()
                    continue
                self._connections.append(line)
                for way in EVERYTHING:
                    threading.Thread(target=self._carry, args=(line, way), daemon=True).start()

    def _carry(self, line, way):
        source, sink = (line.browser, line.server)[:: 1 if way == "requests" else -1]
        with suppress(OSError):
            while data := source.recv(65536):
                if way == "answers":
                    self._heard.append(data)
                elif data.startswith((b"GET /", b"POST /", b"HEAD /")):
                    line.asked = data.partition(b"\r\n")[0]
                is_news = way == "answers" and b"/events" in line.asked
                if way in self.dropping or (is_news and "news" in self.dropping):
                    line.dead = True
                    self.lost += data
                    self.lost_a_post |= line.asked.startswith(b"POST")
                if not line.dead:
                    sink.sendall(data)
        if not line.dead:
            _end([source, sink])


def _end(sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()
