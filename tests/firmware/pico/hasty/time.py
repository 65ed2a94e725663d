"""A clock for long runs: each sleep takes 1 ms and counts as 50.

Its ticks wrap round as a Pico's do, and first do so ten seconds after power-up.
"""

import utime

_PERIOD = 1 << 30
_ticks = _PERIOD - 10_000


def ticks_ms():
    return _ticks


def ticks_diff(later, earlier):
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def sleep_ms(ms):
    global _ticks
    _ticks = (_ticks + max(ms, 50)) % _PERIOD
    utime.sleep_ms(1)
