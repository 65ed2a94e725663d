"""The baseline of `throws`: commit one SQLite row, and push it to every stream.

It prints its port, and serves until it is ended.
"""

import socket
import sqlite3
import sys
from collections.abc import Iterator
from queue import SimpleQueue

from flask import Flask, Response, request
from waitress import serve


def main(file: str) -> None:
    database = sqlite3.connect(file, check_same_thread=False)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE throws (face TEXT)")
    streams: list[SimpleQueue[str]] = []
    app = Flask("bare")

    @app.get("/events")
    def events() -> Response:
        def news(queue: SimpleQueue[str]) -> Iterator[str]:
            yield "data: open\n\n"
            while True:
                yield f"event: throw\ndata: {queue.get()}\n\n"

        streams.append(SimpleQueue())
        return Response(news(streams[-1]), mimetype="text/event-stream")

    @app.post("/throw")
    def throw() -> str:
        face = request.get_data(as_text=True)
        with database:
            database.execute("INSERT INTO throws VALUES (?)", (face,))
        for queue in streams:
            queue.put(face)
        return ""

    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    serve(app, sockets=[listener], threads=16)


if __name__ == "__main__":
    main(sys.argv[1])
