"""Server-sent events: each throw and revision for a script, and for a page what changed on it."""

import asyncio
import io
import re
import secrets
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, cast
from urllib.parse import parse_qsl, unquote
from wsgiref.types import WSGIEnvironment

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import ASGIApp, Receive, Scope, Send
from a2wsgi.wsgi import build_environ
from flask import Blueprint, Flask, abort

from companion.engine.words import say, shown
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from web.access import HEADERS, WELCOME
from web.api.openapi import public
from web.menus import as_json
from web.serving.pushed_page import PushedPage

MOST_STREAMS = 60
MOST_UNTOLD = 100
"""The snapshots that wait for a reader that has stalled."""
HEARTBEAT_SECONDS = 2.0
THREADS_FOR_REQUESTS = 32

_ADDRESS = re.compile(r"/t/[^/]+/events")
_HEADERS = HEADERS | {"Content-Type": "text/event-stream", "Cache-Control": "no-store"}


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._run = secrets.token_hex(4)
        self.news = secrets.randbelow(2**40)
        """Counts all that may change a page. No two runs start at the same number."""
        self._counting = threading.Lock()
        self._open: dict[asyncio.Event, deque[Snapshot]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closing = False
        # One at a time, so that the second page finds the first one's fragments drawn.
        self._painter = ThreadPoolExecutor(1, "pages")
        table.subscribe(self._put)

    def stamp(self, revision: int) -> str:
        """Names a moment of the game. Revisions alone start again with each run."""
        return f"{self._run}-{revision}"

    def repaint(self) -> None:
        """Something that pages show may have changed. Returns at once, on any thread."""
        self._put()

    def close(self) -> None:
        self._closing = True
        self.repaint()

    def blueprint(self) -> Blueprint:
        routes = Blueprint("stream", __name__)

        @routes.get("/events")
        @public(answer=str, media="text/event-stream")
        def events() -> tuple[str, int]:
            """Server-sent events. `data` changes with the game; an event `throw` tells of each."""
            # Flask only says whether a stream may open, by the checks of every other route.
            if len(self._open) >= MOST_STREAMS:
                full = say("%(most)s pages are open already. Close one.", most=MOST_STREAMS)
                abort(503, shown(full))
            return "", 204

        return routes

    def beside(self, app: Flask) -> ASGIApp:
        """The whole server: the streams, which hold no thread, and Flask for all else."""
        flask = WSGIMiddleware(cast(Any, app), workers=THREADS_FOR_REQUESTS)

        async def serve(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "http" and _ADDRESS.fullmatch(scope["path"]):
                # Flask's door adds to this whose link it is.
                asked: WSGIEnvironment = dict(build_environ(scope, cast(Any, io.BytesIO())))
                if scope["method"] == "GET" and _may_open(app, asked):
                    return await self._stream(_page(app, asked), asked[WELCOME], receive, send)
            return await flask(scope, receive, send)

        return serve

    def _put(self, *snapshots: Snapshot) -> None:
        """The streams' queue is the event loop's."""
        with self._counting:
            self.news += 1
        if self._loop:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake, snapshots)

    def _wake(self, snapshots: tuple[Snapshot, ...]) -> None:
        for woken, untold in self._open.items():
            untold.extend(snapshots)
            woken.set()

    async def _stream(
        self, page: PushedPage | None, welcome: Callable[[], object], receive: Receive, send: Send
    ) -> None:
        async def write(text: str) -> None:
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

        self._loop = loop = asyncio.get_running_loop()
        woken, untold = asyncio.Event(), deque[Snapshot](maxlen=MOST_UNTOLD)
        self._open[woken] = untold
        gone = asyncio.create_task(_disconnected(receive))
        gone.add_done_callback(lambda _: woken.set())
        try:
            headers = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            told, first = self._table.snapshot(), True
            while not (self._closing or gone.done()) and welcome():
                woken.clear()
                news, now, throws = self.news, self._table.snapshot(), ""
                while untold:
                    if (heard := untold.popleft()).revision > told.revision:
                        throws, told = throws + _new_throw(told, heard), heard
                if page and page.news != news and not first:
                    await write(await loop.run_in_executor(self._painter, page.update, news, now))
                else:
                    await write(f"{throws}data: {self.stamp(told.revision)}\n\n")
                first = False
                if not page or page.news == self.news:
                    heartbeat = loop.call_later(HEARTBEAT_SECONDS, woken.set)
                    await woken.wait()
                    heartbeat.cancel()
            await send({"type": "http.response.body", "body": b""})
        finally:
            del self._open[woken]
            gone.cancel()


def _may_open(app: Flask, environ: WSGIEnvironment) -> bool:
    answers: list[str] = []
    app(environ, cast(Any, lambda status, headers: answers.append(status)))
    return answers[0].startswith("204")


def _page(app: Flask, stream: WSGIEnvironment) -> PushedPage | None:
    """The one that this stream's address names, if it names any."""
    query = dict(parse_qsl(stream["QUERY_STRING"], keep_blank_values=True))
    if "page" not in query:
        return None
    path, _, arguments = query["page"].partition("?")
    environ = stream | {"PATH_INFO": "/" + unquote(path, "latin1"), "QUERY_STRING": arguments}
    shown = query.get("news", "")
    return PushedPage(app, environ, int(shown) if re.fullmatch(r"[0-9]{1,18}", shown) else None)


async def _disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _new_throw(before: Snapshot, now: Snapshot) -> str:
    if now.live is None or now.thrown is None or now.thrown is before.thrown:
        return ""
    throw, head = now.thrown.throw, now.live.head
    if head.command is not throw:
        return ""
    told = {"die": throw.die, "face": throw.face, "dot": throw.dot, "line": head.line.text}
    return f"event: throw\ndata: {as_json(told)}\n\n"
