"""Names as people type them: case, spacing, punctuation and a leading "The" don't matter."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from companion.engine.errors import BadInput
from companion.engine.words import Words, joined, say

_LONGEST_QUOTE = 60
_LONGEST_LINE = 500
_KEPT_AT_EACH_END = 150

_BLANK = "\u00ad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
_FILLERS = "\u2800\u3164\ufeff\uffa0"
# Persian and emoji are written with joiners, selectors and tags, but plain letters aren't.
_JOINERS = "\u200c\u200d"
_SHAPERS = f"{_JOINERS}\ufe00-\ufe0f\U000e0000-\U000e01ef"
_IDLE_SHAPERS = re.compile(rf"(?<![^\0-~])[{_SHAPERS}]+(?!\u20e3)|[{_JOINERS}]+(?!\S)")


def as_seen(typed: str) -> str:
    """A name less what nobody can see in it: stray spaces, and signs that have no width."""
    spaced = " ".join(re.sub(f"[{_BLANK}{_FILLERS}]", "", typed).split())
    return unicodedata.normalize("NFC", " ".join(_IDLE_SHAPERS.sub("", spaced).split()))


def name_key(name: str) -> str:
    """What is left of a name for comparing: `The Troll` and `the-troll` both give `troll`."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    letters = "".join(sign for sign in folded if unicodedata.category(sign)[0] not in "ZPC")
    return re.sub(r"^(?:the)+(?=.)", "", letters)


def find_name(typed: str, names: Iterable[str]) -> str | None:
    key = name_key(typed)
    return next((name for name in names if name_key(name) == key), None)


def nearest_name(typed: str, names: Iterable[str]) -> str | None:
    """The name that was probably meant, if any comes close."""
    by_key = {name_key(name): name for name in names}
    close = difflib.get_close_matches(name_key(typed[:_LONGEST_QUOTE]), by_key, n=1, cutoff=0.5)
    return by_key[close[0]] if close else None


def match_name(typed: str, names: Iterable[str], kind: Words) -> str:
    """The name as it is properly written. A near miss is refused, with the nearest name."""
    known = tuple(names)
    if (name := find_name(typed, known)) is not None:
        return name
    missing = say("There is no %(kind)s called %(text)s.", kind=kind, text=quoted(typed))
    raise BadInput(joined([missing, suggestion(typed, known)]))


def suggestion(typed: str, names: Iterable[str]) -> Words:
    known = tuple(names)
    if nearest := nearest_name(typed, known):
        return say("Did you mean “%(name)s”?", name=nearest)
    return say("The choices are: %(names)s.", names=", ".join(known)) if known else ""


def quoted(typed: str) -> str:
    """Somebody's text for a message: short, on one line, and harmless to a terminal."""
    shown = "".join(sign if sign.isprintable() else "�" for sign in typed[:_LONGEST_QUOTE])
    return f"“{shown}…”" if len(typed) > _LONGEST_QUOTE else f"“{shown}”"


def shortened(refusal: str) -> str:
    """A refusal less the middle of any line that repeats a very long value, as libraries' do."""
    end = _KEPT_AT_EACH_END
    lines = refusal.split("\n")
    return "\n".join(
        line if len(line) <= _LONGEST_LINE else f"{line[:end]}…{line[-end:]}" for line in lines
    )
