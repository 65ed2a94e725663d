"""What `vision` refuses, in words that a page can translate."""

from companion.engine.words import Message
from vision.errors import VisionError


def reason_of(error: VisionError) -> Message:
    arguments = {
        name: reason_of(value) if isinstance(value, VisionError) else value
        for name, value in error.arguments.items()
    }
    return Message(error.text, arguments)
