"""What the camera's routes take and give."""

from flask import Blueprint, Response, current_app

from companion.devices.camera.errors import reason_of
from companion.engine.errors import BadInput
from companion.engine.words import say
from vision.errors import VisionError
from vision.pictures import MAX_BYTES
from web.serving.bodies import uploaded


def blueprint(name: str, prefix: str) -> Blueprint:
    """One whose routes may let a deck's or a picture's error through."""
    pages = Blueprint(name, __name__, url_prefix=prefix)
    pages.register_error_handler(VisionError, _as_bad_input)
    return pages


def uploaded_file(field: str) -> tuple[bytes, str]:
    too_large = say("The file is larger than %(most)s MB.", most=MAX_BYTES // 2**20)
    return uploaded(field, MAX_BYTES, too_large, say("Choose a file first."))


def jpeg(data: bytes) -> Response:
    return Response(data, mimetype="image/jpeg")


def _as_bad_input(error: VisionError) -> Response:
    refused = BadInput(reason_of(error))
    return current_app.make_response(current_app.handle_user_exception(refused))
