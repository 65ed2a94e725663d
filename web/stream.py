"""Server-sent events: each throw and revision for a script, and for a page what changed on it."""

import asyncio
import io
import re
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, cast
from urllib.parse import parse_qsl, unquote
from wsgiref.types import WSGIEnvironment

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import ASGIApp, Receive, Scope, Send
from a2wsgi.wsgi import build_environ
from flask import Blueprint, Flask, abort
from werkzeug.test import run_wsgi_app

from companion.table.snapshot import Snapshot
from companion.table.table import Table
from web.access import HEADERS
from web.changes import changes
from web.menus import as_json

MOST_STREAMS = 60
HEARTBEAT_SECONDS = 2.0
THREADS_FOR_REQUESTS = 32

_ADDRESS = re.compile(r"/t/([^/]+)/events")
_HEADERS = HEADERS | {"Content-Type": "text/event-stream", "Cache-Control": "no-store"}


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._run = secrets.token_hex(4)
        self.news = secrets.randbelow(2**40)
        """Counts all that may change a page. No two runs start at the same number."""
        self._counting = threading.Lock()
        self._open: set[asyncio.Event] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closing = False
        # One at a time, so that the second page finds the first one's fragments drawn.
        self._painter = ThreadPoolExecutor(1, "pages")
        table.subscribe(lambda snapshot: self.repaint())

    def stamp(self, revision: int) -> str:
        """Names a moment of the game. Revisions alone start again with each run."""
        return f"{self._run}-{revision}"

    def repaint(self) -> None:
        """Something that pages show may have changed. Returns at once, on any thread."""
        with self._counting:
            self.news += 1
        if self._loop:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake)

    def close(self) -> None:
        self._closing = True
        self.repaint()

    def blueprint(self) -> Blueprint:
        routes = Blueprint("stream", __name__)

        @routes.get("/events")
        def events() -> tuple[str, int]:
            """Flask only says whether a stream may open, by the checks of every other route."""
            if len(self._open) >= MOST_STREAMS:
                abort(503, f"{MOST_STREAMS} pages are open already. Close one.")
            return "", 204

        return routes

    def beside(self, app: Flask) -> ASGIApp:
        """The whole server: the streams, which hold no thread, and Flask for all else."""
        flask = WSGIMiddleware(cast(Any, app), workers=THREADS_FOR_REQUESTS)

        async def serve(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "http" and (address := _ADDRESS.fullmatch(scope["path"])):
                asked = dict(build_environ(scope, cast(Any, io.BytesIO())))
                if scope["method"] == "GET" and _answer(app, asked)[0] == 204:
                    page = _Page.asked_for(app, asked, address[0].removesuffix("events"))
                    welcome = partial(app.extensions["admit"], address[1])
                    return await self._stream(page, welcome, receive, send)
            return await flask(scope, receive, send)

        return serve

    def _wake(self) -> None:
        for news in self._open:
            news.set()

    async def _stream(
        self, page: "_Page | None", welcome: Callable[[], object], receive: Receive, send: Send
    ) -> None:
        async def say(text: str) -> None:
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

        self._loop = loop = asyncio.get_running_loop()
        self._open.add(woken := asyncio.Event())
        gone = asyncio.create_task(_disconnected(receive))
        gone.add_done_callback(lambda _: woken.set())
        try:
            headers = [(name.encode(), value.encode()) for name, value in _HEADERS.items()]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            before, first = self._table.snapshot(), True
            while not (self._closing or gone.done()) and welcome():
                woken.clear()
                news, now = self.news, self._table.snapshot()
                if page and page.news != news and not first:
                    await say(await loop.run_in_executor(self._painter, page.update, news))
                else:
                    await say(f"{_new_throw(before, now)}data: {self.stamp(now.revision)}\n\n")
                before, first = now, False
                if not page or page.news == self.news:
                    heartbeat = loop.call_later(HEARTBEAT_SECONDS, woken.set)
                    await woken.wait()
                    heartbeat.cancel()
            await send({"type": "http.response.body", "body": b""})
        finally:
            self._open.remove(woken)
            gone.cancel()


class _Page:
    """One open page, with the HTML that it was last sent."""

    def __init__(self, draw: Callable[[], tuple[int, str]], news: int | None) -> None:
        self._draw = draw
        self._lines: list[str] = []
        self.news = news

    @classmethod
    def asked_for(cls, app: Flask, stream: WSGIEnvironment, root: str) -> "_Page | None":
        query = dict(parse_qsl(stream["QUERY_STRING"], keep_blank_values=True))
        if "page" not in query:
            return None
        path, _, arguments = query["page"].partition("?")
        environ = stream | {
            "PATH_INFO": root + unquote(path, "latin1"),
            "QUERY_STRING": arguments,
        }
        shown = query.get("news", "")
        known = int(shown) if re.fullmatch(r"[0-9]{1,18}", shown) else None
        return cls(partial(_answer, app, environ), known)

    def update(self, news: int) -> str:
        status, html = self._draw()
        old, self._lines, self.news = self._lines, html.split("\n"), news
        update = {"news": news, "status": status, "changes": changes(old, self._lines)}
        return f"event: page\ndata: {as_json(update)}\n\n"


def _answer(app: Flask, environ: WSGIEnvironment) -> tuple[int, str]:
    """Flask's status, and its HTML if that is what it answers with."""
    body, status, headers = run_wsgi_app(app, environ, buffered=True)
    is_html = headers.get("Content-Type", "").startswith("text/html")
    return int(status[:3]), b"".join(body).decode() if is_html else ""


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
