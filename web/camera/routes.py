"""What the camera's routes take and give."""

from typing import TypeVar

import msgspec
from flask import Blueprint, Response, abort, current_app, request

from companion.engine.errors import BadInput
from companion.engine.names import quoted
from vision.errors import VisionError
from vision.pictures import MAX_BYTES

Body = TypeVar("Body")


def blueprint(name: str, prefix: str) -> Blueprint:
    """One whose routes may let a deck's or a picture's error through."""
    pages = Blueprint(name, __name__, url_prefix=prefix)
    pages.register_error_handler(VisionError, _as_bad_input)
    return pages


def posted(kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (RecursionError, UnicodeDecodeError) as error:
        raise BadInput("The request isn't JSON that can be read.") from error


def uploaded(field: str) -> tuple[bytes, str]:
    """A file, and what to call it."""
    if (request.content_length or 0) > MAX_BYTES:
        abort(413, f"The file is larger than {MAX_BYTES // 2**20} MB.")
    request.max_content_length = MAX_BYTES
    file = request.files.get(field)
    if not file:
        raise BadInput("Choose a file first.")
    return file.read(), quoted(file.filename or "")


def jpeg(data: bytes) -> Response:
    return Response(data, mimetype="image/jpeg")


def _as_bad_input(error: VisionError) -> Response:
    return current_app.make_response(current_app.handle_user_exception(BadInput(str(error))))
