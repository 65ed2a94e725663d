"""What a page must be sent to turn its HTML into the next. live.js puts it together."""

from collections.abc import Sequence

Change = str | list[int]
"""A new line, or the start and the end of a run of the old lines."""


def changes(old: Sequence[str], new: Sequence[str]) -> list[Change]:
    """In time proportional to the page, which difflib doesn't promise."""
    places = dict(zip(old, range(len(old)), strict=True))
    found: list[Change] = []
    run, last = [0, len(old)], len(old)
    for line in new:
        if run[1] < last and old[run[1]] == line:
            run[1] += 1
        elif (place := places.get(line)) is None:
            found.append(line)
            run = [0, last]
        else:
            found.append(run := [place, place + 1])
    return found
