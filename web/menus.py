"""Turns a game's options into buttons and nested menus, knowing nothing of any rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from urllib.parse import urlencode

import msgspec
from markupsafe import Markup

from companion.engine.options import Option
from companion.engine.seats import Seat
from companion.engine.words import Message, Words
from companion.storage.keys import Visitor
from companion.table.snapshot import LiveGame


@dataclass(frozen=True)
class Item:
    id: str
    label: Words
    note: Words
    tap: Markup
    """The attributes that make an element do this when tapped."""
    leads_on: bool


@dataclass(frozen=True)
class Menu:
    """The options under one path of step ids. Iterating gives the items of the next level."""

    options: Sequence[Option]
    seat: Seat | None
    corrections: bool = False
    path: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.options)

    def __iter__(self) -> Iterator[Item]:
        depth = len(self.path)
        by_id: dict[str, list[Option]] = {}
        for option in self.options:
            by_id.setdefault(_id(option, min(depth, len(option.steps) - 1)), []).append(option)
        for step, (first, *others) in by_id.items():
            label = first.labels[: depth + 1][-1]
            if others or len(first.steps) > depth + 1:
                yield Item(step, label, "", self._sheet((*self.path, step)), True)
            else:
                yield Item(step, label, first.note, self.tap(first), bool(first.blanks))

    @property
    def labels(self) -> tuple[Words, ...]:
        """Those of the steps that lead here."""
        return self.options[0].labels[: len(self.path)]

    def under(self, *steps: str) -> "Menu":
        path = (*self.path, *steps)
        options = [option for option in self.options if option.id[: len(path)] == path]
        return replace(self, options=options, path=path)

    def only(self, *steps: str) -> "Menu":
        depth = len(self.path)
        return replace(self, options=[o for o in self.options if _id(o, depth) in steps])

    def without(self, *steps: str) -> "Menu":
        depth = len(self.path)
        return replace(self, options=[o for o in self.options if _id(o, depth) not in steps])

    def of(self, command: str, **fields: object) -> list[Option]:
        """The options whose command has this class name and these fields."""
        found = [option for option in self.options if type(option.command).__name__ == command]
        for name, value in fields.items():
            found = [option for option in found if getattr(option.command, name) == value]
        return found

    def taps(self, command: str, by: str, **fields: object) -> dict[object, Markup]:
        """The attributes of each such option, under the value of its field `by`."""
        return {getattr(each.command, by): self.tap(each) for each in self.of(command, **fields)}

    def tap(self, option: Option, **answers: object) -> Markup:
        """Attributes that send the option, or first ask for the blanks that `answers` leaves."""
        if not answers.keys() >= {blank.field for blank in option.blanks}:
            return self._sheet(option.id, answers=as_json(answers) if answers else None)
        sends = Markup('data-command="{}"').format(as_json(option.filled(answers)))
        return sends + " data-repeats" if option.command.repeats else sends

    @property
    def opener(self) -> Markup:
        """Attributes that open this menu as a sheet."""
        return self._sheet(self.path)

    def _sheet(self, path: tuple[str, ...], answers: str | None = None) -> Markup:
        return _sheet(self.seat, self.corrections, path, answers)


def _id(option: Option, depth: int) -> str:
    step = option.steps[depth]
    return step if isinstance(step, str) else step.id


@lru_cache(maxsize=4096)
def _sheet(
    seat: Seat | None, corrections: bool, path: tuple[str, ...], answers: str | None
) -> Markup:
    """The address starts after the link, so that it holds no key and pages can share it."""
    query = {
        "seat": seat,
        "corrections": 1 if corrections else None,
        "path": path,
        "answers": answers,
    }
    given = {name: value for name, value in query.items() if value is not None}
    return Markup('data-sheet="sheet?{}"').format(urlencode(given, doseq=True))


def menu_for(live: LiveGame, who: Visitor, seat: Seat | None) -> Menu:
    """A seat's options, or the table's, as far as this visitor may see and use them."""
    if seat is not None and not 0 <= seat < len(live.players):
        return Menu((), seat)
    if seat == who.seat and seat is not None:
        return Menu(live.options(seat), seat)
    if not who.host:
        return Menu((), seat)
    return Menu([o for o in live.game.options(live.state, seat) if not o.secret], seat)


def corrections_for(live: LiveGame, who: Visitor) -> Menu:
    options = live.game.corrections(live.state, who.seat) if who.host else ()
    return Menu(options, who.seat, corrections=True)


def as_json(value: object) -> str:
    """Any message in it is in English."""
    return msgspec.json.encode(value, enc_hook=Message.__str__).decode()
