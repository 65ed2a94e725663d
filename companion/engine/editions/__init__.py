"""An edition: a game's names and numbers, and how far each of them can be trusted."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Self, TypeVar

import msgspec
import tomli_w
from msgspec import Struct, structs

from companion.engine.names import as_seen, nearest_name, quoted, suggestion
from companion.engine.typed_files import Misfit, Place, TypedFile, convert, dotted
from companion.engine.words import say

FORMAT = 1
LONGEST_NAME = 300


class Mark(StrEnum):
    STATED = "stated"
    DERIVED = "derived"
    ASSUMED = "assumed"
    CHECKED = "checked"


_BY_TRUST = (Mark.ASSUMED, Mark.DERIVED, Mark.STATED, Mark.CHECKED)


class Facts(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table in an edition. A field that is added later needs a default."""


class Marks(Facts, frozen=True):
    """The facts that carry each mark, as dotted places counted from 1: `suits.2.name`.

    A mark holds for everything under its place, unless something there has a mark of its own.
    """

    stated: tuple[str, ...] = ()
    derived: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    checked: tuple[str, ...] = ()


class BaseEdition(Facts, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """What every game's edition has. Each game adds its facts as plain fields."""

    format: int
    game: str
    name: str
    marks: Marks = Marks()

    def check(self) -> None:
        """Raise a `Misfit` if the facts make no sense together."""

    def mark(self, *place: str | int) -> Mark:
        """The mark of the fact at a place such as `"suits", 0, "name"`; assumed if none."""
        if place not in self._looked_up:
            path = dotted(place)
            while path and path not in self._marks:
                path = path.rpartition(".")[0]
            self._looked_up[place] = self._marks.get(path, Mark.ASSUMED)
        return self._looked_up[place]

    @cached_property
    def _looked_up(self) -> dict[tuple[str | int, ...], Mark]:
        """Every price in every list of options asks whether it is assumed."""
        return {}

    def assumed(self, *place: str | int) -> bool:
        return self.mark(*place) is Mark.ASSUMED

    def overall(self, *places: Place) -> Mark:
        """The least trusted mark at or under these places."""
        paths = [dotted(place) for place in places]
        below = tuple(f"{path}." for path in paths)
        marks = {self.mark(*place) for place in places}
        marks |= {mark for path, mark in self._marks.items() if path.startswith(below)}
        return next(mark for mark in _BY_TRUST if mark in marks)

    def marked(self, mark: Mark, *places: Place) -> Self:
        """This edition with that mark on everything at and under these places."""
        paths = [dotted(place) for place in places]
        below = tuple(f"{path}." for path in paths)
        marks = {path: old for path, old in self._marks.items() if not path.startswith(below)}
        return self._with_marks(marks | dict.fromkeys(paths, mark))

    def marked_like(self, place: Place, other: "BaseEdition", there: Place) -> Self:
        """This edition with the marks that another has at and under the same facts."""
        marks = self.marked(other.mark(*there), place)._marks
        for path, mark in other._marks.items():
            if path.startswith(f"{dotted(there)}."):
                marks = marks | {dotted(place) + path.removeprefix(dotted(there)): mark}
        return self._with_marks(marks)

    def _with_marks(self, marks: Mapping[str, Mark]) -> Self:
        lists = {kind.value: tuple(p for p in marks if marks[p] is kind) for kind in Mark}
        return structs.replace(self, marks=Marks(**lists))

    @cached_property
    def _marks(self) -> dict[str, Mark]:
        return {path: mark for mark in Mark for path in getattr(self.marks, mark)}


E = TypeVar("E", bound=BaseEdition)


def edition_in(file: TypedFile, kind: type[E], game_id: str) -> E:
    with file.blamed():
        # Before anything else, since another game has keys that we don't know.
        game = file.data.get("game", game_id)
        if str(game).lower() != game_id:
            raise Misfit(
                ("game",),
                say(
                    "This edition is for %(text)s, not %(game_id)s.",
                    text=quoted(str(game)),
                    game_id=game_id,
                ),
            )
        edition = convert(file.data | {"game": game_id}, kind)
        check_edition(edition)
        return edition


def check_edition(edition: BaseEdition) -> None:
    if edition.format != FORMAT:
        raise Misfit(("format",), say("The only format is %(format)s.", format=FORMAT))
    check_name(("name",), edition.name)
    if len(edition.name) > LONGEST_NAME:
        raise Misfit(
            ("name",), say("A name takes at most %(limit)s characters.", limit=LONGEST_NAME)
        )
    edition.check()
    known = {dotted(place) for place in places_in(edition)}
    seen: set[str] = set()
    for mark in Mark:
        for position, path in enumerate(getattr(edition.marks, mark)):
            place = ("marks", mark.value, position)
            if path not in known:
                near = nearest_name(path, sorted(known, key=len)[:400])
                hint = suggestion(near, [near]) if near else say("Positions count from 1.")
                raise Misfit(
                    place,
                    say(
                        "There is no fact %(text)s to mark. %(hint)s", text=quoted(path), hint=hint
                    ),
                )
            if path in seen:
                raise Misfit(place, say("%(text)s is marked twice.", text=quoted(path)))
            seen.add(path)


def check_name(place: Place, name: str) -> None:
    if not as_seen(name):
        raise Misfit(place, say("It can't be empty."))
    # A joiner isn't printable by itself, but Persian and emoji are written with them.
    if not "".join(name.split()).replace("\u200c", "").replace("\u200d", "").isprintable():
        raise Misfit(
            place, say("%(text)s isn't a name that can be shown and typed.", text=quoted(name))
        )


def places_in(value: object, place: Place = ()) -> Iterator[Place]:
    """The place of every fact in an edition, and of every table and list of them."""
    steps: list[tuple[str | int, object]] = []
    if isinstance(value, Struct):
        steps += structs.asdict(value).items()
    elif isinstance(value, tuple):
        steps += enumerate(value)
    for step, inner in steps:
        if place or step not in BaseEdition.__struct_fields__:
            yield (*place, step)
            yield from places_in(inner, (*place, step))


def edition_toml(edition: BaseEdition) -> str:
    facts = msgspec.to_builtins(edition)
    heading = {key: facts[key] for key in ("format", "game", "name")}
    return tomli_w.dumps(heading | facts)
