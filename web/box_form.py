"""Turns the fields of “Check your box” into an edition, marked where the owner has looked."""

import re
import unicodedata
from functools import reduce
from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from companion.engine.editions import Mark, check_edition
from companion.engine.errors import BadInput
from companion.engine.money import Cents, parse_money
from companion.engine.typed_files import Misfit, Place, at, convert, dotted
from companion.games.bagged_boarded.edition import Edition

Form = MultiDict[str, str]

_CARD_FIELDS = ("name", "kind", "prizes", "zone", "which", "whose")


def edition_from(form: Form, old: Edition) -> Edition:
    try:
        new = _marked(form, old, _typed(form, old))
        check_edition(new)
    except Misfit as error:
        raise BadInput(f"{_heading(old, error.place)}: {error}") from None
    return new


def _typed(form: Form, old: Edition) -> Edition:
    facts = msgspec.json.decode(msgspec.json.encode(old))
    with at("hero_track"):
        facts["hero_track"] = [_cents(text) for text in form.getlist("hero_track")]
    facts["reserve"] |= {key: form[key] for key in ("loose_slots", "bagged_slots")}
    for position, count in enumerate(facts["player_counts"]):
        with at("player_counts", position):
            count["slabs"] = sorted(cents_in(form[f"slabs-{position}"]), reverse=True)
    for position, publisher in enumerate(facts["publishers"]):
        names = [_tidy(name) for name in form.getlist(f"publisher-{position}")]
        if not names or not all(names):
            raise Misfit(("publishers", position), "A name is missing.")
        publisher.update(name=names[0], heroes=names[1:])
    facts["endgame_cards"] = []
    for fields in zip(*(form.getlist(f"card-{key}") for key in _CARD_FIELDS), strict=False):
        card = dict(zip(_CARD_FIELDS, map(_tidy, fields), strict=True))
        if card["name"] or card["prizes"]:
            with at("endgame_cards", len(facts["endgame_cards"])):
                facts["endgame_cards"].append(_endgame_card(card))
    return convert(facts | {"name": "Our box", "marks": {}}, Edition)


def _endgame_card(typed: dict[str, str]) -> dict[str, Any]:
    if not typed["name"]:
        raise BadInput("It needs a name.")
    return {
        "name": typed["name"],
        "kind": typed["kind"],
        "prizes": cents_in(typed["prizes"]),
        "zone": typed["zone"],
        "signed": "signed" in typed["which"],
        "crossover": "crossover" in typed["which"],
        "of_publisher": typed["whose"] == "publisher",
    }


def _marked(form: Form, old: Edition, new: Edition) -> Edition:
    parts: list[Place] = [
        ("hero_track",),
        ("reserve",),
        *(("player_counts", position, "slabs") for position in range(len(old.player_counts))),
        *(("publishers", position) for position in range(len(old.publishers))),
        ("endgame_cards",),
    ]
    ticked = form.getlist("checked")
    marked = old
    for place in parts:
        if dotted(place) in ticked or _fact(old, place) != _fact(new, place):
            marked = marked.marked(Mark.CHECKED, place)
        elif old.mark(*place) is Mark.CHECKED:
            marked = marked.marked(Mark.ASSUMED, place)
    return msgspec.structs.replace(new, marks=marked.marks)


def _fact(edition: Edition, place: Place) -> Any:
    def step_in(value: Any, step: str | int) -> Any:
        return value[step] if isinstance(step, int) else getattr(value, step)

    return reduce(step_in, place, edition)


def _cents(text: str) -> Cents:
    """These fields show a cent sign, so here a bare whole number is cents."""
    return parse_money(f"{text}¢" if text.strip().isdecimal() else text)


def cents_in(text: str) -> list[Cents]:
    """Several amounts. A comma parts them, unless it stands as in "0,90"."""
    text = re.sub(r"(?<![\d.,])(\d),(\d\d)(?!,?\d)", r"\1.\2", _tidy(text))
    text = re.sub(r"(?<=\$) | (?=[¢c])", "", text)
    return [_cents(word) for word in re.split(r"[ ,;]+", text) if word]


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _heading(edition: Edition, place: Place) -> str:
    match place:
        case ("hero_track", *_):
            return "Hero values"
        case ("player_counts", int(position), *_):
            return f"With {edition.player_counts[position].players} players"
        case ("publishers", int(position), *_):
            return f"Publisher {position + 1}"
        case ("endgame_cards", int(position), *_):
            return f"Endgame card {position + 1}"
    return str(place[0]).replace("_", " ").capitalize()
