"""Pages are asked before a tap that can't be taken back. A script's request is simply done."""

from flask import render_template, request

from companion.engine.words import Words
from companion.table.revealing import Unconfirmed


def asks_first() -> bool:
    """send.js sets this header, and leaves it out once the person has agreed."""
    return "Ask-First" in request.headers


def confirm(question: Words) -> None:
    if asks_first():
        raise Unconfirmed(question)


def as_sheet(question: Unconfirmed) -> tuple[dict[str, object], int]:
    return {"question": render_template("sheets/ask.html", question=question.reason)}, 409
