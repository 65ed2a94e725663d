"""Some parts of an edition as a form, and what the owner has made of them."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.engine.editions import BaseEdition, E, Mark, check_edition
from companion.engine.editions.fixes import Fact, explained, with_facts, with_values
from companion.engine.editions.form import Field, Listing, Part, Section, fact_at, find, parts_of
from companion.engine.errors import BadInput, Refusal
from companion.engine.game import AnyGame
from companion.engine.names import shortened
from companion.engine.typed_files import Misfit, Place, at, dotted
from companion.engine.words import Words, say, shown
from web.editions.fields import from_text
from web.menus import as_json


class Mistyped(BadInput):
    """Bad input, and which of the inputs with this name holds it."""

    def __init__(self, reason: Words, name: str, nth: int) -> None:
        super().__init__(reason)
        self.name, self.nth = name, nth


def point_out(error: Mistyped) -> ResponseReturnValue:
    reason = shortened(shown(error.reason))
    return {"error": reason, "field": error.name, "nth": error.nth}, 400


def saved(onward: str) -> dict[str, str]:
    return {"go": onward, "message": shown(say("Saved."))}


def render(
    template: str, game: AnyGame, edition: BaseEdition, sections: Sequence[Section], **more: object
) -> str:
    return render_template(
        template,
        game=game,
        edition=edition,
        sections=sections,
        dotted=dotted,
        fact_at=fact_at,
        stamp_of=_stamp,
        **more,
    )


@contextmanager
def pointed_out(parts: Sequence[Part]) -> Iterator[None]:
    """Say which field a misfit that is raised inside is about."""
    try:
        yield
    except Misfit as error:
        found = find(parts, error.place)
        if found is None:
            raise BadInput(explained(parts, error)) from None
        field = found.field or next(
            each for each in found.part.fields if each.place[: len(error.place)] == error.place
        )
        name = dotted(field.place)
        if isinstance(field, Listing):
            name += f":{(found.column or field.columns[0]).place[0]}"
        raise Mistyped(explained(parts, error), name, found.row or 0) from None


def typed_facts(edition: BaseEdition, parts: Sequence[Part]) -> list[Fact]:
    """What the request types or ticks. A `Misfit` if the edition would then make no sense."""
    sent = _sent(parts)
    typed = with_values(edition, [_read(each) for part in sent for each in part.fields])
    facts: list[Fact] = []
    for part in sent:
        changed = [p for p in part.places if fact_at(typed, p) != fact_at(edition, p)]
        if changed and not _fresh(edition, part):
            raise Refusal.say(
                "%(part)s: It was changed on another screen. Reload the page.", part=part.title
            )
        newly_ticked = _ticked(part) and not _checked(edition, part)
        looked_at = part.places if newly_ticked else (*changed, *_retyped(part))
        facts += (Fact.of(typed, place) for place in dict.fromkeys(looked_at))
    check_edition(with_facts(edition, facts))
    return facts


def edited(game: AnyGame, edition: E) -> E:
    """The edition as the request has it, marked where the owner has looked."""
    assert game.editor is not None
    parts = list(parts_of(game.editor.sections(edition)))
    with pointed_out(parts):
        new = with_facts(edition, typed_facts(edition, parts))
    for part in _sent(parts):
        if part.whole and not _ticked(part) and (names := _new_names(edition, new, part)):
            new = new.marked_like(part.whole, edition, part.whole).marked(Mark.CHECKED, *names)
            continue
        if _ticked(part) or _retyped(part):
            continue
        if any(fact_at(new, place) != fact_at(edition, place) for place in part.places):
            new = _cards_as_they_were(new, part, edition)
        elif _checked(edition, part) and _fresh(edition, part):
            new = _unticked(new, part, game.default_edition())
    new = game.editor.after_editing(edition, new)
    return new


def _new_names(old: E, new: E, part: Part) -> list[Place]:
    """Unless a name has moved. To mend a spelling says nothing of the others, or of their order."""
    changed = [x.place for x in part.fields if fact_at(new, x.place) != fact_at(old, x.place)]
    return [] if any(fact_at(new, place) in part.suggestions for place in changed) else changed


def _checked(edition: BaseEdition, part: Part) -> bool:
    return edition.overall(*part.places) is Mark.CHECKED


def _unticked(edition: E, part: Part, default: E) -> E:
    """Without its tick, a part goes back to our source's marks where it has our source's facts."""
    for place in part.places:
        edition = edition.marked(Mark.ASSUMED, place)
        with suppress(IndexError):
            if fact_at(edition, place) == fact_at(default, place):
                edition = edition.marked_like(place, default, place)
    return edition


def _cards_as_they_were(new: E, part: Part, old: E) -> E:
    """Adding or changing one card says nothing of the others."""
    for each in part.fields:
        if isinstance(each, Listing) and each.cards:
            before = fact_at(old, each.place)
            for position, card in enumerate(fact_at(new, each.place)):
                if card in before:
                    was = (*each.place, before.index(card))
                    new = new.marked_like((*each.place, position), old, was)
    return new


def _sent(parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if f"part:{part.id}" in request.form]


def _ticked(part: Part) -> bool:
    return part.id in request.form.getlist("checked")


def _retyped(part: Part) -> list[Place]:
    """What has been typed in, if only as it was. The page shows that as checked."""
    typed = request.form.getlist("typed")
    return [part.whole or each.place for each in part.fields if dotted(each.place) in typed]


def _fresh(edition: BaseEdition, part: Part) -> bool:
    """A form that has lain open must not change things back."""
    return request.form[f"part:{part.id}"] == _stamp(edition, part)


def _stamp(edition: BaseEdition, part: Part) -> str:
    facts = [(fact_at(edition, place), edition.overall(place)) for place in part.places]
    return hashlib.sha256(as_json(facts).encode()).hexdigest()[:12]


def _read(each: Field | Listing) -> Fact:
    name = dotted(each.place)
    if isinstance(each, Field):
        return Fact(name, _value(each, each.place, request.form.get(name, "")))
    columns = [request.form.getlist(f"{name}:{column.place[0]}") for column in each.columns]
    if len(set(map(len, columns))) > 1:
        raise BadInput.say("The form came incomplete. Reload the page.")
    if len(columns[0]) > each.most:
        raise Misfit(each.place, say("It takes at most %(most)s.", most=each.most))
    rows = [
        {
            column.place[0]: _value(column, (*each.place, position, *column.place), text)
            for column, text in zip(each.columns, texts, strict=True)
        }
        for position, texts in enumerate(zip(*columns, strict=True))
    ]
    return Fact(name, rows)


def _value(field: Field, place: Place, text: str) -> object:
    with at(*place):
        return from_text(field, text)
