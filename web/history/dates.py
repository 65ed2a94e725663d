"""A stored time as people say it."""

from datetime import datetime


def when(stored: str) -> str:
    """In this machine's time zone."""
    try:
        time = datetime.fromisoformat(stored).astimezone()
    except (TypeError, ValueError, OverflowError):
        return "at an unknown time"
    return f"{time.day} {time:%b %Y, %H:%M}"
