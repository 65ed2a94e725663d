"""Puts the dashboard together."""

import gzip
import mimetypes
from collections.abc import Hashable, Sequence
from functools import lru_cache

import msgspec
from flask import Flask, Response, g, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound, RequestEntityTooLarge

from companion.engine.commands import FACES
from companion.engine.errors import BadInput, Refusal
from companion.engine.money import format_money
from companion.engine.names import shortened
from companion.engine.words import Words, say, shown
from companion.plugin import Plugins
from companion.storage.journal import NotStored
from companion.storage.keys import Keys, Visitor
from companion.storage.note_pads import NotePads
from companion.table.dealer import Dealer
from companion.table.table import Table
from web import access
from web.api import games, play
from web.features import Feature
from web.game_files import loader, static_file
from web.menus import as_json
from web.pages import (
    coach,
    colours,
    dashboard,
    guests,
    learn,
    new_game,
    note_pad,
    previews,
    seats,
    sound,
)
from web.serving.fragments import fragment
from web.serving.stream import Streams
from web.words import Languages, add_words, language_menu

LARGEST_REQUEST = 1024 * 1024
"""A route that takes an upload raises its own `request.max_content_length`."""

# Windows asks its registry, where programs leave types that a browser refuses.
for _ending, _type in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}.items():
    mimetypes.add_type(_type, _ending)


def create_app(
    plugins: Plugins,
    table: Table,
    keys: Keys,
    dealer: Dealer,
    streams: Streams,
    features: Sequence[Feature] = (),
) -> Flask:
    app = Flask("web", static_folder=None)
    app.jinja_loader = loader(plugins, "templates")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    # No template has globals of its own, and Jinja's chain of two maps is slow to copy and search.
    app.jinja_env.make_globals = lambda d: app.jinja_env.globals  # type: ignore[method-assign]
    add_words(app.jinja_env)
    app.jinja_env.filters |= {"money": _money, "as_json": as_json, "kind": _kind}
    app.jinja_env.filters["at"] = lambda mapping, keys: tuple(map(mapping.get, keys))
    app.jinja_env.globals |= {"FACES": FACES, "visitor": access.visitor, "fragment": fragment}

    pads = NotePads(table.journal.path.parent / ("virtual" if table.virtual else ""))
    languages = Languages(table.journal.path.parent / "languages")
    for part in (
        dashboard.blueprint(features),
        play.blueprint(table),
        games.blueprint(table, dealer),
        colours.blueprint(),
        learn.blueprint(plugins, dealer),
        previews.blueprint(),
        new_game.blueprint(table, dealer, features),
        seats.blueprint(table, keys),
        sound.blueprint(),
        language_menu(languages),
        note_pad.blueprint(pads),
        coach.blueprint(plugins, table, pads),
        guests.blueprint(plugins, table, keys),
        streams.blueprint(),
        *(feature.blueprint for feature in features),
    ):
        app.register_blueprint(part)
    hosts_own = {feature.blueprint.name for feature in features if not feature.for_seats}

    @app.get("/static/<path:filename>")
    def static(filename: str) -> Response:
        file = send_from_directory(*static_file(plugins, filename))
        file.vary.add("Accept-Encoding")
        is_code = filename.endswith((".js", ".css"))
        if is_code and file.status_code == 200 and request.accept_encodings["gzip"]:
            file.direct_passthrough = False
            file.set_data(_gzipped(file.get_data()))
            file.content_encoding = "gzip"
        return file

    @lru_cache(maxsize=1024)
    def after_the_link(endpoint: str, **values: Hashable) -> str:
        return app.url_map.bind("").build(endpoint, values)

    @app.template_global("url_for")
    def address(endpoint: str, **values: Hashable) -> str:
        """Flask's own would take a third of a page's time."""
        return request.script_root + after_the_link(endpoint, **values)

    # Where there are covers, their blueprint has already given the real one.
    app.jinja_env.globals.setdefault("cover_url", lambda card: "")

    @app.before_request
    def look_at_table() -> None:
        g.table = table  # For a game's own pages, which are made without it.
        # One snapshot a request, so that a page never mixes two moments.
        g.news, g.snapshot = streams.news, table.snapshot()
        access.own_host_only()
        access.same_origin_only()
        guests.keep_to_their_page()
        if hosts_own.intersection(request.blueprints):
            access.host_only()

    @app.context_processor
    def table_facts() -> dict[str, object]:
        snapshot = g.snapshot
        return {
            "stamp": streams.stamp(snapshot.revision),
            "news": g.news,
            "live": snapshot.live,
            "players": snapshot.live.players if snapshot.live else (),
            "thrown": snapshot.thrown,
            "virtual": table.virtual,
        }

    @app.after_request
    def add_headers(response: Response) -> Response:
        # The table publishes its own changes, and any other post may change some page.
        if request.method == "POST" and not request.path.startswith("/api/"):
            streams.repaint()
        response.headers["Table-News"] = str(streams.news)
        return access.add_headers(response)

    for error in (Refusal, BadInput, msgspec.DecodeError, HTTPException):
        app.register_error_handler(error, _say_why)

    def admit(key: str) -> Visitor | None:
        live = table.snapshot().live
        who = keys.visitor(key, live.id if live else None)
        # An undo can take a latecomer's seat away.
        return None if live and who and (who.seat or 0) >= len(live.players) else who

    dead_link = app.jinja_env.get_template("dead_link.html").render
    door = languages.spoken_by(access.keyed(app.wsgi_app, admit, dead_link))
    app.wsgi_app = door  # type: ignore[method-assign,assignment]
    return app


@lru_cache(maxsize=128)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _say_why(error: Exception) -> ResponseReturnValue:
    reason: Words
    match error:
        case InternalServerError():
            status, reason = 500, say("The companion slipped up. All that was entered is safe.")
        case RequestEntityTooLarge(description=RequestEntityTooLarge.description):
            status, reason = 413, _past_the_limit()
        case NotFound(description=NotFound.description):
            status, reason = 404, say("The companion has no such page.")
        case HTTPException():
            status, reason = error.code or 500, error.description or error.name
        case NotStored():
            status, reason = 507, error.reason
        case Refusal():
            status, reason = 409, error.reason
        case BadInput():
            status, reason = 400, error.reason
        case _:
            status, reason = 400, str(error)
    reason = shortened(shown(reason))
    if access.wants_page(request):
        return render_template("error.html", reason=reason), status
    waivable = isinstance(error, Refusal) and error.waivable and access.visitor().host
    return {"error": reason, "waivable": waivable}, status


def _past_the_limit() -> Words:
    largest = request.max_content_length or LARGEST_REQUEST
    if (request.content_length or largest + 1) > largest:
        return say("That is larger than the limit of %(size)s KB.", size=f"{largest // 1024:,}")
    return say(
        "A form has at most %(fields)s fields, of %(size)s KB each.",
        fields=f"{request.max_form_parts:,}",
        size=(request.max_form_memory_size or 0) // 1000,
    )


def _money(cents: int) -> str:
    return shown(format_money(cents))


def _kind(value: object) -> str:
    return type(value).__name__
