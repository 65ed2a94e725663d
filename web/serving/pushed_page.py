"""An open page, drawn again after any news and sent only what differs. live.js puts it together."""

import logging
from collections.abc import Sequence
from contextvars import Context
from wsgiref.types import WSGIEnvironment

from flask import Flask, g
from werkzeug.exceptions import HTTPException

from companion.engine.errors import Rejection
from companion.engine.words import language
from companion.table.snapshot import Snapshot
from web.menus import as_json
from web.words import LANGUAGE

log = logging.getLogger(__name__)

Change = str | list[int]
"""A new line, or the start and the end of a run of the old lines."""


class PushedPage:
    """It is one long request: making a new one for each draw would cost as much as the drawing."""

    def __init__(self, app: Flask, environ: WSGIEnvironment, news: int | None) -> None:
        self.news = news
        """How far the page is known to have come."""
        self._app = app
        self._request = Context()
        self._request.run(language.set, environ[LANGUAGE])
        self._request.run(app.request_context(environ).push)
        self._checked = False
        self._lines: list[str] = []

    def update(self, news: int, snapshot: Snapshot) -> str:
        """The stream's next event."""
        self.news = news
        update: dict[str, object] = {"news": news}
        try:
            html = self._request.run(self._draw, snapshot)
        except (Rejection, HTTPException):
            html = None
        except Exception:
            log.exception("A page could not be drawn")
            html, update["fault"] = None, True
        if isinstance(html, str):
            old, self._lines = self._lines, html.split("\n")
            update["changes"] = changes(old, self._lines)
        return f"event: page\ndata: {as_json(update)}\n\n"

    def _draw(self, snapshot: Snapshot) -> object:
        if not self._checked:
            self._app.preprocess_request()
            self._checked = True
        vars(g).clear()
        g.news, g.snapshot = None, snapshot
        return self._app.dispatch_request()


def changes(old: Sequence[str], new: Sequence[str]) -> list[Change]:
    """In time proportional to the page, which difflib doesn't promise."""
    places = dict(zip(old, range(len(old)), strict=True))
    found: list[Change] = []
    run, last = [0, len(old)], len(old)
    for line in new:
        if run[1] < last and old[run[1]] == line:
            run[1] += 1
        elif (place := places.get(line)) is None:
            found.append(line)
            run = [0, last]
        else:
            found.append(run := [place, place + 1])
    return found
