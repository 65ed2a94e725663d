"""The one way in which this package says no."""


class VisionError(Exception):
    """A picture, deck or name that can't be used. The message names it and the cause."""
