"""How a game lays its edition out for the owner: sections, of parts, of fields."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from companion.engine.money import format_money
from companion.engine.typed_files import Place, dotted
from companion.engine.words import Language, Message, Words, joined, say

if TYPE_CHECKING:
    from companion.engine.editions.fixes import Fact

State = TypeVar("State")
Edition = TypeVar("Edition")

Kind = Literal["number", "cents", "dollars", "amounts", "stack", "name", "text", "choice"]
"""A bare number is read as `cents` or as `dollars`. A `stack` is `amounts` in any order."""


@dataclass(frozen=True)
class Field:
    place: Place
    label: Words
    kind: Kind = "number"
    choices: Mapping[Any, Words] = field(default_factory=dict)
    optional: bool = False
    """A number that is left empty for 0."""

    def in_words(self, value: Any) -> Words:
        match self.kind:
            case "cents" | "dollars" if self.optional and not value:
                return say("none")
            case "cents" | "dollars":
                return format_money(value)
            case "amounts" | "stack":
                return joined(map(format_money, value), ", ") or say("none")
            case "choice":
                return self.choices[value]
        return str(value)


class _Lowered(Message):
    """A label within a sentence. A translation keeps its capitals, which it may need."""

    def translated(self, into: Language) -> str:
        label = self.arguments["label"]
        text = label.translated(into) if isinstance(label, Message) else str(label)
        return text.lower() if text == str(label) else text


@dataclass(frozen=True)
class Listing:
    """Tables that can be added and removed. A column's place is its key in each of them."""

    place: Place
    label: Words
    """What one of them is called, such as "Row"."""
    columns: tuple[Field, ...]
    most: int
    cards: bool = False
    """Each stands alone, with a mark of its own. Otherwise the list is one fact."""
    like: tuple[Words, Place] | None = None
    """A button's label, and the list that it copies."""

    def in_words(self, items: Sequence[object]) -> Words:
        told = (
            joined(
                (
                    joined((_Lowered("", {"label": column.label}), column.in_words(value)))
                    for column in self.columns
                    if (value := fact_at(item, column.place))
                ),
                ", ",
            )
            for item in items
        )
        return joined(told, " / ") or say("none")


@dataclass(frozen=True)
class Part:
    """What the owner compares with the box at one look, and ticks as one."""

    title: Words
    fields: tuple[Field | Listing, ...]
    hint: Words = ""
    whole: Place | None = None
    """The place of all its fields, if they make sense only together and share one mark."""
    suggestions: tuple[str, ...] = ()
    """Names to offer while one is typed."""
    picture: str = ""
    """A template that stands in for the fields. It sets their hidden inputs."""

    @property
    def id(self) -> str:
        return dotted(self.fields[0].place)

    @property
    def places(self) -> tuple[Place, ...]:
        return (self.whole,) if self.whole else tuple(each.place for each in self.fields)


@dataclass(frozen=True)
class Section:
    id: str
    title: Words
    parts: tuple[Part, ...]
    hint: Words = ""


@dataclass(frozen=True)
class Guess:
    """A placeholder that a result rests on, as a question about the box."""

    field: Field
    value: object
    shown: Words
    question: Words
    mendable: bool = True
    """Otherwise the game is made of it, and it can only be confirmed."""
    typed_in: str = ""
    """For one that is too long for a line: the id of its part under “Fix a number”."""

    @property
    def place(self) -> str:
        return dotted(self.field.place)

    @property
    def part(self) -> Part:
        return Part(self.field.label, (replace(self.field, label=""),))

    @property
    def words(self) -> Words:
        return say("%(label)s: %(value)s", label=self.field.label, value=self.shown)


@dataclass(frozen=True, kw_only=True)
class Editor(Generic[State, Edition]):
    sections: Callable[[Edition], Sequence[Section]]
    """All of an edition."""
    fixable: Callable[[State], Sequence[Part]]
    """What a `FixEdition` may change in this game."""
    own_name: str
    """What a shipped edition is called once the owner has changed it."""
    tick: Words
    """What the owner says by ticking a part."""
    guess: Callable[[Edition, str], Guess] | None = None
    """Set if a result can rest on placeholders: the question for a place in `Status.assumed`."""
    asked_now: Callable[[State], Sequence[str]] = lambda state: ()
    """The places that are worth such a question by now, during play or at the end."""
    giving_way: Callable[[Edition, Sequence["Fact"]], Iterable["Fact"]] = lambda edition, facts: ()
    """The placeholders that must move along with the answers to such questions."""
    after_editing: Callable[[Edition, Edition], Edition] = lambda old, new: new
    """Carries along what goes by a name that the owner has changed."""


def fact_at(value: Any, place: Place) -> Any:
    for step in place:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def parts_of(sections: Iterable[Section]) -> Iterator[Part]:
    return (part for section in sections for part in section.parts)


@dataclass(frozen=True)
class Found:
    """Where a place is on the form. `row` counts within a listing."""

    part: Part
    field: Field | Listing | None = None
    row: int | None = None
    column: Field | None = None

    @property
    def words(self) -> Words:
        words = [self.part.title]
        if isinstance(self.field, Field):
            words.append(self.field.label)
        elif self.field and self.row is not None:
            words.append(joined((self.field.label, str(self.row + 1))))
        return joined([*words, self.column.label if self.column else ""], " › ")


def find(parts: Iterable[Part], place: Place) -> Found | None:
    """The field at or above a place, else the first part with a field under it."""
    nearest = None
    for part in parts:
        for each in part.fields:
            rest = place[len(each.place) :]
            if place[: len(each.place)] == each.place:
                if isinstance(each, Field) or not rest:
                    return Found(part, each)
                column = next((c for c in each.columns if c.place == rest[1:2]), None)
                return Found(part, each, int(rest[0]), column)
            if each.place[: len(place)] == place:
                nearest = nearest or Found(part)
    return nearest
