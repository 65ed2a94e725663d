"""The JSON or the file that a request brings, and a file that goes back."""

import io
from typing import IO, TypeVar

import msgspec
from flask import Response, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge

from companion.engine.errors import BadInput
from companion.engine.names import quoted
from companion.engine.words import Words, shown

FORM_ALLOWANCE = 16 * 1024
Body = TypeVar("Body")


def posted(kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.get_data() or b"{}", type=kind)
    except (RecursionError, UnicodeDecodeError) as error:
        raise BadInput.say("The request is nested too deeply, or isn't UTF-8.") from error


def uploaded(field: str, largest: int, too_large: Words, missing: Words) -> tuple[bytes, str]:
    """Its content, and what to call it."""
    file, name = upload(field, largest, too_large, missing)
    return file.read(), name


def upload(field: str, largest: int, too_large: Words, missing: Words) -> tuple[IO[bytes], str]:
    """The same, for one that is too large to hold in memory."""
    request.max_content_length = largest + FORM_ALLOWANCE
    try:
        file = request.files.get(field)
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(shown(too_large)) from None
    if not file:
        raise BadInput(missing)
    return file.stream, quoted(file.filename or "")


def attachment(content: bytes | IO[bytes], name: str, kind: str | None = None) -> Response:
    """To be saved under that name. With no `kind`, its ending gives the media type."""
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    response = send_file(file, kind, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response
