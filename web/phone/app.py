"""All that a camera's link opens: one page, and a place to post pictures. It knows no game."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from companion.devices.camera.errors import reason_of
from companion.devices.camera.sources.phone import Call
from companion.devices.camera.sources.shots import Moving
from companion.devices.camera.switchboard import Switchboard
from companion.engine.errors import Refusal
from companion.engine.words import say, shown
from companion.storage.keys import Visitor
from vision.errors import VisionError
from vision.pictures import picture_size
from web import access
from web.words import Languages, add_words

LARGEST_PICTURE = 24 * 2**20


def create_app(switchboard_for: Callable[[str], Switchboard | None], languages: Path) -> Flask:
    app = Flask("web")
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_PICTURE
    add_words(app.jinja_env)
    app.before_request(access.same_origin_only)
    app.after_request(access.add_headers)

    @app.get("/")
    def page() -> str:
        return render_template("phone/camera.html")

    @app.post("/picture")
    def picture() -> ResponseReturnValue:
        asked, body = request.args, request.get_data()
        if body:
            picture_size(body)
        moving = msgspec.json.decode(asked.get("moving", "{}"), type=Moving)
        call = Call(body, moving, "leaving" in asked)
        switchboard = switchboard_for(request.script_root.rpartition("/")[2])
        if switchboard is None:
            raise Refusal.say("The link has ended.")
        still_welcome = request.environ[access.WELCOME]
        return switchboard.take(call, asked.get("from", ""), "new" in asked, still_welcome)

    for error in (Refusal, VisionError, msgspec.DecodeError, HTTPException):
        app.register_error_handler(error, _say_why)

    door = access.keyed(
        app.wsgi_app,
        lambda key: Visitor(host=False) if switchboard_for(key) else None,
        lambda nonce: app.jinja_env.get_template("dead_link.html").render(nonce=nonce, camera=True),
    )
    app.wsgi_app = Languages(languages).spoken_by(door)  # type: ignore[method-assign,assignment]
    return app


def _say_why(error: Exception) -> ResponseReturnValue:
    match error:
        case Refusal():
            status, reason = 409, error.reason
        case VisionError():
            status, reason = 400, reason_of(error)
        case RequestEntityTooLarge():
            most = LARGEST_PICTURE // 2**20
            status, reason = 413, say("The file is larger than %(most)s MB.", most=most)
        case _:
            status, reason = getattr(error, "code", 400), say("This link can only send pictures.")
    return {"error": shown(reason)}, status
