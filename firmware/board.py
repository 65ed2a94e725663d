"""One or two dice on a board: a press, a tumble, a face. Times are in ms."""

from binascii import hexlify

from firmware.faces import draw, lights_of
from firmware.link import Link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TUMBLE = (40, 40, 50, 60, 80, 110, 160)
"""How long each passing face shows, as the die slows down."""


class Board:
    def __init__(self, dice: "list[str]", entropy: "Callable[[int], bytes]") -> None:
        self.link = Link(hexlify(entropy(4)).decode(), dice)
        self._entropy = entropy
        self._faces = dict.fromkeys(dice, "")
        self._tumbling: str | None = None
        self._turns = 0
        self._next_turn = 0

    def throw(self, die: str, now: int) -> None:
        """A press that comes too early is forgotten, not saved up."""
        if self._tumbling is None and self.link.make_way():
            self._tumbling, self._turns, self._next_turn = die, 0, now

    def step(self, now: int) -> None:
        die = self._tumbling
        if die is not None and now >= self._next_turn:
            self._faces[die] = draw(die, self._entropy)
            if self._turns < len(TUMBLE):
                self._next_turn += TUMBLE[self._turns]
                self._turns += 1
            else:
                self._tumbling = None
                self.link.report(die, self._faces[die], now)
        self.link.step(now)

    def lights(self, die: str) -> "list[str]":
        lights = lights_of(self._faces[die])
        if self.link.due == die:
            lights.append("glow")
        return lights
