"""The two ways of saying no: malformed input, and a move that the rules forbid."""


class BadInput(Exception):
    """Input that can't be understood. The message names the file, the place and the cause."""


class Refusal(Exception):
    """A command that can't be carried out, with the reason in a player's words.

    `waivable` says that it only breaks a rule, so the host may allow it anyway; otherwise it is
    physically impossible, like one card lying in two places.
    """

    def __init__(self, reason: str, *, waivable: bool = False) -> None:
        super().__init__(reason)
        self.waivable = waivable
