"""The Pi's clock, which forgets the time when it is off and away from the internet."""

import sys
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from companion.devices.pi.programs import run
from companion.engine.errors import BadInput, Refusal

_YEARS = range(2025, 2100)
_TRIES = 20
_timedatectl = partial(run, "timedatectl", "--no-ask-password")
_setting = threading.Lock()


def set_clock(now: float, zone: str) -> None:
    """`now` counts seconds since 1970. A zone that this Pi doesn't know leaves its own."""
    heard_at = time.monotonic()
    if not 0 < now < 2**32 or datetime.fromtimestamp(now, UTC).year not in _YEARS:
        raise BadInput.say("This tablet's own date is wrong. Set that first.")
    with _setting:
        if zone in _timedatectl("list-timezones").split():
            _timedatectl("set-timezone", zone)
            if sys.platform != "win32":
                time.tzset()
        # The time can't be set while the network may set it, even with no network in reach.
        automatic = _timedatectl("show", "--value", "--property=NTP").strip() == "yes"
        try:
            if automatic:
                _timedatectl("set-ntp", "false")
            _set_time(now - heard_at)
        finally:
            if automatic:
                _timedatectl("set-ntp", "true")


def _set_time(ahead_of_monotonic: float) -> None:
    """It is refused until the service that was told to stop has stopped."""

    def once() -> None:
        _timedatectl("set-time", f"@{round(ahead_of_monotonic + time.monotonic())}")

    for _ in range(_TRIES):
        with suppress(Refusal):
            return once()
        time.sleep(0.2)
    return once()
