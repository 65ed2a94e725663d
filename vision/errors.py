"""The one way in which this package says no."""


class VisionError(Exception):
    """A picture, deck or name that can't be used. The message names it and the cause.

    The text is one literal with `%(name)s` places, so that a caller can translate it.
    """

    def __init__(self, text: str, /, **arguments: object) -> None:
        super().__init__(text)
        self.text, self.arguments = text, arguments

    def __str__(self) -> str:
        return self.text % self.arguments
