"""Money is whole cents. This is how people write it, and how we show it."""

import math
import re
import unicodedata
from typing import Literal

from companion.engine.errors import BadInput
from companion.engine.names import quoted
from companion.engine.words import say

Cents = int
Unit = Literal["cents", "dollars"]

LARGEST_AMOUNT: Cents = 1_000_000
SMALLEST_COIN: Cents = 5
"""A whole number below this can only mean dollars."""

_WHOLE = re.compile(r"[0-9]{1,12}")
_CENTS = re.compile(r"([0-9]{1,12}) ?(?:¢|c|ct|cents?)")
_DOLLARS = re.compile(r"(?=[.,]?[0-9])([0-9]{0,12})(?:[.,]([0-9]{0,2}))?")
_DOLLAR_SIGN = re.compile(r"^(?:us)?\$ ?| ?(?:\$|usd|dollars?)$")
_HOW = say("Write it like 0.35, $1.20 or 35¢.")

IN_CENTS = {"unit": "cents"}
"""The `extra` of a field of a typed file that takes whole cents."""


def format_money(cents: Cents) -> str:
    """`35¢` below a dollar, and `$1.20` from there on."""
    if cents < 0:
        return "−" + format_money(-cents)
    return f"{cents}¢" if cents < 100 else f"${cents // 100}.{cents % 100:02}"


def parse_money(typed: object, unit: Unit | None = None) -> Cents:
    """The cents in `0.35`, `"$0.35"`, `"0,35"`, `"35¢"` or `"35c"`.

    A bare whole number is in `unit`, which the typist had in view. With none, one that could be
    either cents or dollars is refused.
    """
    if isinstance(typed, str):
        cents = _from_text(typed, unit)
    elif isinstance(typed, int) and not isinstance(typed, bool):
        cents = _from_whole(typed, unit)
    elif isinstance(typed, float) and math.isfinite(typed * 100):
        cents = round(typed * 100)
        if abs(typed * 100 - cents) > 1e-6:
            raise BadInput.say(
                "%(typed)s isn't a whole number of cents. %(how)s", typed=typed, how=_HOW
            )
    else:
        raise BadInput.say("That isn't an amount of money. %(how)s", how=_HOW)
    if cents < 0:
        raise BadInput.say("An amount of money can't be negative.")
    if cents > LARGEST_AMOUNT:
        raise BadInput.say(
            "An amount of money is at most %(amount)s.", amount=format_money(LARGEST_AMOUNT)
        )
    return cents


def _from_whole(number: int, unit: Unit | None) -> Cents:
    if unit is None and SMALLEST_COIN <= number <= LARGEST_AMOUNT:
        raise BadInput.say(
            '%(number)s could be cents or dollars. Write "%(number)s¢" (or %(decimal)s) '
            'for cents, or "$%(number)s" for dollars.',
            number=number,
            decimal=f"{number / 100:.2f}",
        )
    return number if unit == "cents" else number * 100


def _from_text(typed: str, unit: Unit | None) -> Cents:
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    if not text:
        raise BadInput.say("No amount was typed. %(how)s", how=_HOW)
    text, minus = re.subn(r"^(\$?)[-−] ?", r"\1", text)
    sign = -1 if minus else 1
    if _WHOLE.fullmatch(text):
        return _from_whole(sign * int(text), unit)
    if match := _CENTS.fullmatch(text):
        return sign * int(match[1])
    # Three digits after the sign could be thousands or a fraction of a cent, so neither is taken.
    if match := _DOLLARS.fullmatch(_DOLLAR_SIGN.sub("", text, count=1)):
        return sign * (int(match[1] or 0) * 100 + int((match[2] or "").ljust(2, "0")))
    raise BadInput.say(
        "%(text)s isn't an amount in whole cents. %(how)s", text=quoted(typed), how=_HOW
    )
