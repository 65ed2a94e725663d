"""Changing some of an edition's facts, in the editor or as a correction in a game."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct, structs

from companion.engine.commands import Correction, Event
from companion.engine.edition_form import Field, Part, fact_at, find
from companion.engine.editions import BaseEdition, E, Mark, check_edition
from companion.engine.errors import Refusal
from companion.engine.money import format_money
from companion.engine.names import quoted
from companion.engine.typed_files import Misfit, Place, convert, dotted, undotted

_MONEY = ("cents", "dollars", "amounts", "stack")
_BOUND = re.compile(r"Expected .*?(length )?([<>])= (\d+)\.")


class Fact(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What stands at a dotted place, such as `hero_track.4`."""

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


def _in_full(value: Any) -> Any:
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
        raise Refusal("Change a number, or tick one that is right.")
    for place in places:
        if place not in allowed:
            raise Refusal(f"{quoted(place)} isn't a fact that can be fixed during this game.")
    if len(set(places)) < len(places):
        raise Refusal("That gives one fact twice.")
    try:
        fixed = with_facts(edition, (*command.facts, *giving_way))
        check_edition(fixed)
    except Misfit as error:
        raise Refusal(explained(fixable, error)) from None
    return EditionFixed((*(Fact.of(fixed, allowed[place]) for place in places), *giving_way))


def explained(parts: Sequence[Part], error: Misfit) -> str:
    """A misfit in the form's words, not the file's."""
    found, cause = find(parts, error.place), str(error)
    if found is None:
        return f"{dotted(error.place)}: {cause}" if error.place else cause
    field = found.column or found.field
    if bound := _BOUND.fullmatch(cause):
        side, limit = "most" if bound[2] == "<" else "least", int(bound[3])
        kind = field.kind if isinstance(field, Field) else None
        if bound[1] and side == "least":
            cause = "It can't be empty."
        elif bound[1]:
            cause = f"It takes at most {limit}{' characters' if kind in ('name', 'text') else ''}."
        else:
            cause = f"It is at {side} {format_money(limit) if kind in _MONEY else limit}."
    return f"{found}: {cause}"


def fix_in_words(edition: BaseEdition, parts: Iterable[Part], facts: Sequence[Fact]) -> str:
    """For the log. `edition` is the one before the fix."""
    fixed, places, told = with_values(edition, facts), {fact.place for fact in facts}, []
    for part in parts:
        changes = []
        for each in part.fields:
            old, new = fact_at(edition, each.place), fact_at(fixed, each.place)
            if old != new:
                label = f"{each.label}: " if isinstance(each, Field) and each.label else ""
                changes.append(f"{label}{each.in_words(new)} (was {each.in_words(old)})")
        if changes:
            told.append(f"{part.title}, from now on. {'; '.join(changes)}.")
        elif places.intersection(map(dotted, part.places)):
            told.append(f"{part.title}: checked.")
    return " ".join(told) or "The edition was put right."
