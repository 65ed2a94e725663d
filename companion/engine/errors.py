"""The two ways of saying no: malformed input, and a move that the rules forbid."""

from typing import Self

from companion.engine.words import Message, Words


class Rejection(Exception):
    """`str` gives its reason in English."""

    def __init__(self, reason: Words) -> None:
        super().__init__(reason)
        self.reason = reason

    @classmethod
    def say(cls, text: str, /, **arguments: object) -> Self:
        """With a marked text as its reason. Babel collects it by this name, as for `words.say`."""
        return cls(Message(text, arguments))


class BadInput(Rejection):
    """Input that can't be understood. The message names the file, the place and the cause."""


class Refusal(Rejection):
    """A command that can't be carried out, with the reason in a player's words.

    `waivable` says that it only breaks a rule, so the host may allow it anyway; otherwise it is
    physically impossible, like one card lying in two places.
    """

    def __init__(self, reason: Words, *, waivable: bool = False) -> None:
        super().__init__(reason)
        self.waivable = waivable
