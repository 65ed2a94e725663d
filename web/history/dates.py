"""A stored time as people say it."""

from datetime import datetime

from babel.dates import format_datetime

from companion.engine.words import say, shown
from web.words import readers_locale


def when(stored: str) -> str:
    """In this machine's time zone."""
    try:
        time = datetime.fromisoformat(stored).astimezone()
    except (TypeError, ValueError, OverflowError):
        return shown(say("at an unknown time"))
    return format_datetime(time, "d MMM y, HH:mm", locale=readers_locale())


def for_a_field(stored: str) -> str:
    """As `<input type="datetime-local">` has it."""
    try:
        return f"{datetime.fromisoformat(stored).astimezone():%Y-%m-%dT%H:%M}"
    except (TypeError, ValueError, OverflowError):
        return ""
