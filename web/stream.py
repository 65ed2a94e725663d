"""Server-sent events: they tell an open page that the table has changed, and of each throw."""

import secrets
import threading
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, abort, request

from companion.table.snapshot import Snapshot
from companion.table.table import Table
from web.menus import as_json

MOST_STREAMS = 60
HEARTBEAT_SECONDS = 2.0
HEAD_START_SECONDS = 0.05


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._run = secrets.token_hex(4)
        # Each stream holds one of the server's threads, and some must be left for taps.
        self._room = threading.BoundedSemaphore(MOST_STREAMS)
        self._closing = False
        self._sent: dict[object, int] = {}
        """The last revision that each open stream has sent."""
        self._sending = threading.Condition()

    def stamp(self, revision: int) -> str:
        """Names a moment of the table. Revisions alone start again with each run."""
        return f"{self._run}-{revision}"

    def let_news_out(self, revision: int) -> None:
        """The first page to hear would otherwise be drawn while the last is still to be told."""
        with self._sending:
            self._sending.wait_for(lambda: self._all_sent(revision), HEAD_START_SECONDS)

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
                self._news(lambda: welcome() and not gone()), mimetype="text/event-stream"
            )
            response.call_on_close(self._room.release)
            return response

        return routes

    def _news(self, wanted: Callable[[], bool]) -> Iterator[str]:
        stream = object()
        before = now = self._table.snapshot()
        try:
            while not self._closing and wanted():
                yield f"{_new_throw(before, now)}data: {self.stamp(now.revision)}\n\n"
                with self._sending:
                    self._sent[stream] = now.revision
                    if self._all_sent(now.revision):
                        self._sending.notify_all()
                before, now = now, self._table.wait(now.revision, HEARTBEAT_SECONDS)
        finally:
            with self._sending:
                self._sent.pop(stream, None)
                self._sending.notify_all()

    def _all_sent(self, revision: int) -> bool:
        return all(sent >= revision for sent in self._sent.values())


def _new_throw(before: Snapshot, now: Snapshot) -> str:
    """All eyes are on a throw, so it is told at once, ahead of the pages that must be drawn."""
    if now.live is None or now.thrown is None or now.thrown is before.thrown:
        return ""
    throw, head = now.thrown.throw, now.live.head
    if head.command is not throw:
        return ""
    told = {"die": throw.die, "face": throw.face, "dot": throw.dot, "line": head.line.text}
    return f"event: throw\ndata: {as_json(told)}\n\n"
