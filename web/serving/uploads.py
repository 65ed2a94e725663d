"""A file that a page sends."""

from typing import IO

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from companion.engine.errors import BadInput
from companion.engine.names import quoted
from companion.engine.words import Words, shown

FORM_ALLOWANCE = 16 * 1024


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
