"""A browser's whole network: a SOCKS 5 proxy that knows one name, and lets nothing else out."""

import socket
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

from tests.support.pages.browser import PLAIN_HTTP_HOST

BY_NAME = 3
GRANTED, REFUSED = (bytes([5, answer, 0, 1, *[0] * 6]) for answer in (0, 2))


class Gate(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Call)
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Call(StreamRequestHandler):
    rbufsize, disable_nagle_algorithm = 0, True

    def handle(self):
        with suppress(OSError, IndexError):
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\5\0")
            by_name = self.rfile.read(4)[3] == BY_NAME
            if not by_name or self.rfile.read(self.rfile.read(1)[0]) != PLAIN_HTTP_HOST.encode():
                self.wfile.write(REFUSED)
                return
            port = int.from_bytes(self.rfile.read(2))
            with socket.create_connection(("127.0.0.1", port)) as server:
                self.wfile.write(GRANTED)
                threading.Thread(target=_carry, args=(self.request, server), daemon=True).start()
                _carry(server, self.request)


def _carry(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
