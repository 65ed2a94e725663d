"""How a device is doing, in words for the dashboard and for `companion doctor`."""

from typing import Literal

from msgspec import Struct

from companion.engine.words import Words

Condition = Literal["ok", "absent", "trouble"]
"""A part is "absent" when it isn't there and nobody asked for it, which is no fault."""


class Health(Struct, frozen=True):
    part: Words
    condition: Condition
    state: Words
    cure: Words = ""

    def __str__(self) -> str:
        return f"{self.part}: {self.state} {self.cure}".strip()
