"""Changing some of an edition's facts, in the editor or as a correction in a game."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct, structs

from companion.engine.commands import Correction, Event
from companion.engine.editions import BaseEdition, E, Mark, check_edition
from companion.engine.editions.form import Field, Part, fact_at, find
from companion.engine.errors import Refusal
from companion.engine.money import format_money
from companion.engine.names import quoted
from companion.engine.typed_files import Misfit, Place, convert, dotted, undotted
from companion.engine.words import Words, joined, say

_MONEY = ("cents", "dollars", "amounts", "stack")
_BOUND = re.compile(r"Expected .*?(length )?([<>])= (\d+)\.")


class Fact(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What stands at a dotted place, such as `prices.4`."""

    place: str
    value: Any
    assumed: bool = False
    """A placeholder that only gave way to another fact, and stays one."""

    @classmethod
    def of(cls, edition: BaseEdition, place: Place) -> "Fact":
        """The value as it comes back from the journal, so that a replay compares equal."""
        return cls(dotted(place), msgspec.json.decode(msgspec.json.encode(fact_at(edition, place))))


class FixEdition(Correction, frozen=True):
    """These facts are as the box has them, from now on. An unchanged one is only checked."""

    facts: tuple[Fact, ...]


class EditionFixed(Event, frozen=True):
    facts: tuple[Fact, ...]


def with_values(edition: E, facts: Iterable[Fact]) -> E:
    """A `Misfit` if a value is of the wrong type. The marks stay, and no sense is checked."""
    data = _in_full(edition)
    for fact in facts:
        *steps, last = undotted(fact.place)
        table = data
        for step in steps:
            table = table[step]
        table[last] = fact.value
    return convert(data, type(edition))


def with_facts(edition: E, facts: Sequence[Fact]) -> E:
    places = (undotted(fact.place) for fact in facts if not fact.assumed)
    return with_values(edition, facts).marked(Mark.CHECKED, *places)


def _in_full(value: object) -> Any:
    """Unlike `msgspec.to_builtins`, with the defaults too."""
    if isinstance(value, Struct):
        return {key: _in_full(inner) for key, inner in structs.asdict(value).items()}
    return [_in_full(inner) for inner in value] if isinstance(value, tuple) else value


def judge(
    edition: BaseEdition,
    fixable: Sequence[Part],
    command: FixEdition,
    giving_way: Sequence[Fact] = (),
) -> EditionFixed:
    allowed = {dotted(place): place for part in fixable for place in part.places}
    places = [fact.place for fact in command.facts]
    if not places:
        raise Refusal.say("Change a number, or tick one that is right.")
    for place in places:
        if place not in allowed:
            raise Refusal.say(
                "%(place)s isn't a fact that can be fixed during this game.", place=quoted(place)
            )
    if len(set(places)) < len(places):
        raise Refusal.say("That gives one fact twice.")
    try:
        fixed = with_facts(edition, (*command.facts, *giving_way))
        check_edition(fixed)
    except Misfit as error:
        raise Refusal(explained(fixable, error)) from None
    return EditionFixed((*(Fact.of(fixed, allowed[place]) for place in places), *giving_way))


def explained(parts: Sequence[Part], error: Misfit) -> Words:
    """A misfit in the form's words, not the file's."""
    found, cause = find(parts, error.place), error.reason
    if found is None:
        return _labelled(dotted(error.place), cause)
    field = found.column or found.field
    if bound := _BOUND.fullmatch(str(cause)):
        most, limit = bound[2] == "<", int(bound[3])
        kind = field.kind if isinstance(field, Field) else None
        if bound[1] and not most:
            cause = say("It can't be empty.")
        elif bound[1] and kind in ("name", "text"):
            cause = say("It takes at most %(most)s characters.", most=limit)
        elif bound[1]:
            cause = say("It takes at most %(most)s.", most=limit)
        else:
            text = format_money(limit) if kind in _MONEY else limit
            cause = (
                say("It is at most %(most)s.", most=text)
                if most
                else say("It is at least %(least)s.", least=text)
            )
    return _labelled(found.words, cause)


def _labelled(label: Words, value: Words) -> Words:
    return say("%(label)s: %(value)s", label=label, value=value) if label else value


def fix_in_words(edition: BaseEdition, parts: Iterable[Part], facts: Sequence[Fact]) -> Words:
    """For the log. `edition` is the one before the fix."""
    fixed, places, told = with_values(edition, facts), {fact.place for fact in facts}, []
    for part in parts:
        changes = []
        for each in part.fields:
            old, new = fact_at(edition, each.place), fact_at(fixed, each.place)
            if old != new:
                label = each.label if isinstance(each, Field) else ""
                change = say(
                    "%(new)s (was %(old)s)", new=each.in_words(new), old=each.in_words(old)
                )
                changes.append(_labelled(label, change))
        if changes:
            told.append(
                say(
                    "%(part)s, from now on. %(changes)s.",
                    part=part.title,
                    changes=joined(changes, "; "),
                )
            )
        elif places.intersection(map(dotted, part.places)):
            told.append(say("%(part)s: checked.", part=part.title))
    return joined(told) or say("The edition was put right.")
