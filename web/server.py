"""Runs the dashboard on waitress, on a thread of its own."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from companion.engine.errors import BadInput
from web.access import without_keys
from web.stream import MOST_STREAMS, Streams

THREADS_FOR_TAPS = 12
SILENT_CLIENT_MS = 8000
LARGEST_BODY = 260 * 1024 * 1024
"""Just over the largest upload. Waitress takes a whole body in before any route can refuse it."""


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise BadInput(
            f"Can't listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # A phone that leaves the Wi-Fi says nothing, and would hold its stream's thread for long.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SILENT_CLIENT_MS)
    return listener


@contextmanager
def serving(app: Flask, streams: Streams, listener: socket.socket) -> Iterator[None]:
    logging.getLogger("waitress").addFilter(_hide_keys)
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=channels,
        sockets=[listener],
        threads=MOST_STREAMS + THREADS_FOR_TAPS,
        connection_limit=8 * MOST_STREAMS,
        # Lets a stream notice that its page has closed.
        channel_request_lookahead=1,
        max_request_body_size=LARGEST_BODY,
        asyncore_use_poll=True,
        ident="",
    )
    thread = threading.Thread(target=server.run, name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        streams.close()
        server.task_dispatcher.shutdown(timeout=3)
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join(3)


def _hide_keys(record: logging.LogRecord) -> bool:
    """Waitress names the whole address of a request that fails."""
    record.msg, record.args = without_keys(record.getMessage()), None
    return True
