"""One field of an edition as text in a page, and back."""

import unicodedata
from typing import Any

from companion.engine.editions.form import Field
from companion.engine.errors import BadInput
from companion.engine.money import parse_money
from companion.engine.names import quoted
from web.menus import as_json

LONGEST_TEXT = 1000


def as_text(field: Field, value: Any) -> str:
    if field.optional and not value:
        return ""
    match field.kind:
        case "choice":
            return as_json(value)
        case "dollars":
            return f"{value // 100}.{value % 100:02}".removesuffix(".00")
    return str(value)


def from_text(field: Field, typed: str) -> object:
    if len(typed) > LONGEST_TEXT:
        raise BadInput.say("That is far too long.")
    text = _tidy(typed)
    match field.kind:
        case "name" | "text":
            return text
        case "amounts" | "stack":
            amounts = [parse_money(each, "cents") for each in text.split(";") if each.strip()]
            if field.kind == "amounts":
                return amounts
            if not (amounts and all(amounts)):
                raise BadInput.say("Type the amount on each one: at least one, and none of 0.")
            return sorted(amounts, reverse=True)
        case "choice":
            for value in field.choices:
                if as_json(value) == text:
                    return value
            raise BadInput.say("Pick one of the choices.")
    if not text:
        if field.optional:
            return 0
        raise BadInput.say("It can't be empty.")
    if field.kind == "number":
        if not text.isdecimal() or len(text) > 9:
            raise BadInput.say("%(text)s isn't a whole number, such as 3.", text=quoted(text))
        return int(text)
    return parse_money(text, "cents" if field.kind == "cents" else "dollars")


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))
