"""settings.toml in the data folder: what is wired to which pin."""

from pathlib import Path

from msgspec import Struct

from companion.engine.commands import Dot

FILE_NAME = "settings.toml"
FORMAT = 1


class Pins(Struct, frozen=True):
    """GPIO (BCM) numbers. A lamp's place in its list is its lane; None is a part left out."""

    enabled: bool = True
    red: tuple[int, ...] = (17, 27, 22, 13, 19, 26)
    blue: tuple[int, ...] = (23, 24, 25, 16, 20, 21)
    buzzer: int | None = 18
    # GPIO 0 to 8 are pulled up while a Pi boots: right for a button, but a lamp would glow.
    throw: int | None = 5
    undo: int | None = 6
    shutdown: int | None = 4

    @property
    def lamps(self) -> dict[tuple[Dot, int], int]:
        rows: dict[Dot, tuple[int, ...]] = {"red": self.red, "blue": self.blue}
        return {(dot, lane): pin for dot, row in rows.items() for lane, pin in enumerate(row, 1)}

    @property
    def buttons(self) -> dict[str, int]:
        buttons = {"throw": self.throw, "undo": self.undo, "shutdown": self.shutdown}
        return {name: pin for name, pin in buttons.items() if pin is not None}


class Settings(Struct, frozen=True):
    gpio: Pins = Pins()


def load_settings(data: Path) -> Settings:
    return Settings()
