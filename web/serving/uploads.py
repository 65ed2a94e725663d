"""A file that a page sends."""

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from companion.engine.errors import BadInput
from companion.engine.names import quoted
from companion.engine.words import Words, shown

FORM_ALLOWANCE = 16 * 1024


def uploaded(field: str, largest: int, too_large: Words, missing: Words) -> tuple[bytes, str]:
    """Its content, and what to call it."""
    request.max_content_length = largest + FORM_ALLOWANCE
    try:
        file = request.files.get(field)
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(shown(too_large)) from None
    if not file:
        raise BadInput(missing)
    return file.read(), quoted(file.filename or "")
