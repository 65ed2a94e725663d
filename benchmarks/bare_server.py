"""The baseline of `throws`, on the table's own server: commit one row, and push one line.

It prints its port, and serves until it is ended.
"""

import asyncio
import sqlite3
import sys
from typing import Any, cast

import uvicorn
from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, Scope, Send
from flask import Flask, request

from web.serving.server import listen

PAGE = """<!doctype html><p id="line"></p><script>
new EventSource("events").addEventListener("page", ({ data }) => (line.textContent = data));
</script>"""


def main(file: str) -> None:
    database = sqlite3.connect(file, check_same_thread=False)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE throws (face TEXT)")
    streams: list[asyncio.Queue[str]] = []
    app, loop = Flask("bare"), asyncio.new_event_loop()
    app.get("/")(lambda: PAGE)

    def push(line: str) -> None:
        for stream in streams:
            stream.put_nowait(line)

    @app.post("/throw")
    def throw() -> str:
        face = request.get_data(as_text=True)
        with database:
            row = database.execute("INSERT INTO throws VALUES (?)", (face,)).lastrowid
        loop.call_soon_threadsafe(push, f"Throw {row}: {face}")
        return ""

    flask = WSGIMiddleware(cast(Any, app))

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] != "/events":
            return await flask(scope, receive, send)
        streams.append(stream := asyncio.Queue[str]())
        headers = [(b"Content-Type", b"text/event-stream")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        line = "open"
        while True:
            event = f"event: page\ndata: {line}\n\n".encode()
            await send({"type": "http.response.body", "body": event, "more_body": True})
            line = await stream.get()

    listener = listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    config = uvicorn.Config(serve, lifespan="off", access_log=False, timeout_graceful_shutdown=0)
    loop.run_until_complete(uvicorn.Server(config).serve([listener]))


if __name__ == "__main__":
    main(sys.argv[1])
