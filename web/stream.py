"""Server-sent events: each tells an open page that the table has changed, and no more."""

import secrets
import threading
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, abort, request

from companion.table.table import Table

MOST_STREAMS = 60
HEARTBEAT_SECONDS = 2.0


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._run = secrets.token_hex(4)
        # Each stream holds one of the server's threads, and some must be left for taps.
        self._room = threading.BoundedSemaphore(MOST_STREAMS)
        self._closing = False

    def stamp(self, revision: int) -> str:
        """Names a moment of the table. Revisions alone start again with each run."""
        return f"{self._run}-{revision}"

    def close(self) -> None:
        self._closing = True
        self._table.touch()

    def blueprint(self) -> Blueprint:
        routes = Blueprint("stream", __name__)

        @routes.get("/events")
        def events() -> Response:
            if not self._room.acquire(blocking=False):
                abort(503, f"{MOST_STREAMS} pages are open already. Close one.")
            welcome = request.environ["companion.still_welcome"]
            gone = request.environ.get("waitress.client_disconnected", lambda: False)
            response = Response(
                self._stamps(lambda: welcome() and not gone()), mimetype="text/event-stream"
            )
            response.call_on_close(self._room.release)
            return response

        return routes

    def _stamps(self, wanted: Callable[[], bool]) -> Iterator[str]:
        revision = self._table.snapshot().revision
        while not self._closing and wanted():
            yield f"data: {self.stamp(revision)}\n\n"
            revision = self._table.wait(revision, HEARTBEAT_SECONDS).revision
