"""A stored time as people say it."""

from datetime import datetime

from babel.dates import format_datetime, format_skeleton

from companion.engine.words import language, say, shown
from web.catalogues import Catalogue


def when(stored: str) -> str:
    """In this machine's time zone."""
    try:
        time = datetime.fromisoformat(stored).astimezone()
    except (TypeError, ValueError, OverflowError):
        return shown(say("at an unknown time"))
    if isinstance(into := language.get(), Catalogue):
        return ", ".join(format_skeleton(it, time, locale=into.locale) for it in ("yMMMd", "Hm"))
    return format_datetime(time, "d MMM y, HH:mm", locale="en")


def for_a_field(stored: str) -> str:
    """As `<input type="datetime-local">` has it."""
    try:
        return f"{datetime.fromisoformat(stored).astimezone():%Y-%m-%dT%H:%M}"
    except (TypeError, ValueError, OverflowError):
        return ""
