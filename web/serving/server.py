"""Runs the dashboard on uvicorn, on a thread of its own."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.engine.errors import BadInput
from web.serving.stream import Streams

IDLE_CONNECTION_SECONDS = 120
LAST_ANSWERS_SECONDS = 3


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise BadInput(
            f"Can't listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # A phone that leaves the Wi-Fi in mid-request says nothing, and would hold a thread for good.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    if hasattr(socket, "TCP_KEEPIDLE"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 20)
    return listener


@contextmanager
def serving(app: Flask, streams: Streams, listener: socket.socket) -> Iterator[None]:
    with _running(streams.beside(app), listener, LAST_ANSWERS_SECONDS):
        try:
            yield
        finally:
            streams.close()


@contextmanager
def serving_securely(app: Flask, listener: socket.socket, pem: Path) -> Iterator[None]:
    """`pem` holds the key and the certificate. At the end no answer is waited for."""
    with _running(WSGIMiddleware(cast(Any, app)), listener, 0, pem):
        yield


@contextmanager
def _running(
    app: Any, listener: socket.socket, last_answers: int, pem: Path | None = None
) -> Iterator[None]:
    logging.getLogger("uvicorn.error").addFilter(_not_cut_short)
    server = uvicorn.Server(
        uvicorn.Config(
            app,
            ssl_certfile=pem,
            lifespan="off",
            # Or else asyncio hands a large upload's context, with Flask's `g`, to later requests.
            reset_contextvars=True,
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,  # The key is in the address.
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=IDLE_CONNECTION_SECONDS,
            timeout_graceful_shutdown=last_answers,
        )
    )
    thread = threading.Thread(target=server.run, args=([listener],), name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit, server.force_exit = True, not last_answers
        thread.join(last_answers + 2)


def _not_cut_short(record: logging.LogRecord) -> bool:
    """A request that is still open when the table stops is no fault."""
    return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)
