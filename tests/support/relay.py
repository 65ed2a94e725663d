"""A network between a browser and a server on loopback, which can drop packets in silence."""

import socket
import threading
from contextlib import suppress


class Relay:
    """While `dropping`, bytes vanish and nothing is refused. A connection that lost any is dead."""

    def __init__(self, port):
        self.dropping = False
        self.lost = b""
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = [self._listener]
        threading.Thread(target=self._accept, daemon=True).start()

    def through(self, link):
        return link.replace(f":{self._port}/", f":{self.port}/", 1)

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                dead = threading.Event()
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=(*ends, dead), daemon=True).start()

    def _carry(self, source, sink, dead):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.dropping:
                    dead.set()
                    self.lost += data
                if not dead.is_set():
                    sink.sendall(data)
            if not dead.is_set():
                sink.shutdown(socket.SHUT_WR)
