"""What a seat may do now. Buttons, and the moves of bots, are made from these."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from msgspec import Struct, structs

from companion.engine.commands import Command
from companion.engine.words import Words


class Choice(Struct, frozen=True):
    """One answer to a pick. Choices with the same `group` are shown together, under it."""

    value: Any
    label: Words
    group: Words = ""
    note: Words = ""


class Pick(Struct, frozen=True):
    """A field of the command that takes one of these choices."""

    field: str
    prompt: Words
    choices: tuple[Choice, ...]


class RefereesPick(Pick, frozen=True):
    """A set-up question that means nothing below Referee level."""


class PickSeveral(Struct, frozen=True):
    """A field that takes a tuple of `least` to `most` different choices, in the order picked."""

    field: str
    prompt: Words
    choices: tuple[Choice, ...]
    least: int
    most: int


class Amount(Struct, frozen=True):
    """A field that takes a typed sum of money in cents, or with `money` off a whole number."""

    field: str
    prompt: Words
    least: int
    most: int
    money: bool = True


class Text(Struct, frozen=True):
    """A field that takes a typed name of up to `most` characters."""

    field: str
    prompt: Words
    most: int


Blank = Pick | PickSeveral | Amount | Text


class Step(Struct, frozen=True):
    """One level of a menu. Addresses and templates go by its id, and people by its label."""

    id: str
    label: Words


Steps = tuple[Step | str, ...]
"""A plain string is a name, such as a player's: its own id, and never translated."""


class Option(Struct, frozen=True):
    """A command, perhaps with blanks to fill in. However they are filled, it is accepted.

    `steps` lead to it through the menus, and their ids are unique among one seat's options.
    `note` is small print for the button, such as a price and its reason. A
    `secret` option gives something away by being there, so only its own seat is shown it.
    """

    command: Command
    steps: Steps
    blanks: tuple[Blank, ...] = ()
    note: Words = ""
    secret: bool = False

    @property
    def id(self) -> tuple[str, ...]:
        return tuple([step if isinstance(step, str) else step.id for step in self.steps])

    @property
    def labels(self) -> tuple[Words, ...]:
        return tuple([step if isinstance(step, str) else step.label for step in self.steps])

    @property
    def path(self) -> tuple[str, ...]:
        """The labels in English, as the API has them."""
        return tuple(map(str, self.labels))

    def filled(self, answers: Mapping[str, object]) -> Command:
        return structs.replace(self.command, **answers)

    def at_random(self, rng: Random) -> Command:
        if not self.blanks:
            return self.command
        return self.filled({blank.field: _any_answer(blank, rng) for blank in self.blanks})

    def picked(self, command: Command) -> Iterator[Choice]:
        """The choices that make this option that command."""
        for blank in self.blanks:
            answer = getattr(command, blank.field)
            values = answer if isinstance(answer, tuple) else (answer,)
            yield from (each for each in getattr(blank, "choices", ()) if each.value in values)

    def covers(self, command: Command) -> bool:
        """Whether some way of filling in the blanks gives this command."""
        if type(command) is not type(self.command):
            return False
        answers = {blank.field: getattr(command, blank.field) for blank in self.blanks}
        return self.filled(answers) == command and all(
            _fits(blank, answers[blank.field]) for blank in self.blanks
        )


def _any_answer(blank: Blank, rng: Random) -> object:
    if isinstance(blank, Text):
        return str(rng.random())[: blank.most]
    if isinstance(blank, Amount):
        return rng.randint(blank.least, blank.most)
    if isinstance(blank, Pick):
        return rng.choice(blank.choices).value
    count = rng.randint(blank.least, min(blank.most, len(blank.choices)))
    return tuple(choice.value for choice in rng.sample(blank.choices, count))


def _fits(blank: Blank, answer: Any) -> bool:
    if isinstance(blank, Text):
        return isinstance(answer, str) and 0 < len(answer) <= blank.most
    if isinstance(blank, Amount):
        return isinstance(answer, int) and blank.least <= answer <= blank.most
    values = [choice.value for choice in blank.choices]
    if isinstance(blank, Pick):
        return answer in values
    return blank.least <= len(answer) == len(set(answer)) <= blank.most and all(
        value in values for value in answer
    )
