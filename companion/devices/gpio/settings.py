"""settings.toml in the data folder: what is wired to which pin."""

import re
from pathlib import Path

import tomli_w
from msgspec import Struct, structs

from companion.engine.commands import Dot
from companion.engine.errors import BadInput
from companion.engine.names import quoted
from companion.engine.typed_files import Misfit, Place, at, convert
from companion.engine.words import Words, say
from companion.storage.files import NewerFormat, check_format, read_toml, write_whole

FILE_NAME = "settings.toml"
FORMAT = 1
FREE_PINS = range(2, 28)
"""GPIO 0 and 1 are kept for a HAT's EEPROM."""


class Pins(Struct, frozen=True, forbid_unknown_fields=True):
    """GPIO (BCM) numbers. A lamp's number is its place in its list; None is a part left out."""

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
        return {(dot, at): pin for dot, row in rows.items() for at, pin in enumerate(row, 1)}

    @property
    def buttons(self) -> dict[str, int]:
        buttons = {"throw": self.throw, "undo": self.undo, "shutdown": self.shutdown}
        return {name: pin for name, pin in buttons.items() if pin is not None}


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    gpio: Pins = Pins()


def load_settings(data: Path) -> Settings:
    """The owner's settings, with the defaults for whatever they leave out."""
    try:
        (data / FILE_NAME).lstat()
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError:
        pass  # Reading it names the cause.
    return read_settings(data / FILE_NAME)


def read_settings(path: Path) -> Settings:
    file = read_toml(path)
    check_format(path, file.data.get("format"), FORMAT)
    with file.blamed():
        with at("format"):
            if convert(file.data.get("format", FORMAT), int) != FORMAT:
                raise BadInput(f"The only format is {FORMAT}.")
        typed = file.data.get("gpio", {})
        if isinstance(typed, dict):
            file.data["gpio"] = {key: _as_pins(key, value) for key, value in typed.items()}
        settings = convert(file.data, Settings)
        _check(settings.gpio, typed)
    return settings


def save_pins(data: Path, typed: dict[str, object]) -> None:
    """Each part's pins as a person wrote them. The file's own comments are not kept."""
    pins = convert({key: _as_pins(key, value) for key, value in typed.items()}, Pins)
    _check(pins, typed)
    try:
        load_settings(data)
    except NewerFormat:
        raise
    except BadInput:
        pass  # This is how a faulty file is mended.
    gpio = {key: "none" if pin is None else pin for key, pin in structs.asdict(pins).items()}
    write_whole(data / FILE_NAME, tomli_w.dumps({"format": FORMAT, "gpio": gpio}).encode())


def default_settings_text() -> str:
    """A file to start from. Its lines are comments, so that it changes nothing until edited."""
    lines = [
        "# Pins are GPIO (BCM) numbers, not places on the header. Lamps are listed from the first.",
        '# Take the # off a line to change it. [] leaves a row of lamps out, and "none" a part.',
        f"format = {FORMAT}",
        "",
        "[gpio]",
    ]
    for key, value in structs.asdict(Pins()).items():
        lines.append(f"# {key} = {list(value) if isinstance(value, tuple) else str(value).lower()}")
    return "\n".join(lines) + "\n"


def _as_pins(key: str, typed: object) -> object:
    """Pins as people write them: 17, "GPIO17" or "BCM 17", and "none" or false for no part."""
    if key == "enabled":
        return typed
    if isinstance(typed, list):
        return [_as_number(item) for item in typed]
    if typed is False or (isinstance(typed, str) and typed.lower() in ("", "none", "off")):
        return [] if key in ("red", "blue") else None
    return _as_number(typed)


def _as_number(typed: object) -> object:
    match = isinstance(typed, str) and re.fullmatch(r"(?i)(?:gpio|bcm)?\s*([0-9]{1,4})", typed)
    return int(match[1]) if match else typed


def _check(pins: Pins, typed: dict[str, object]) -> None:
    for key, row, other in (("red", pins.red, pins.blue), ("blue", pins.blue, pins.red)):
        if key in typed and row and other and len(row) != len(other):
            cause = say(
                "This row has %(these)s pins, and the other %(those)s. A row may also have none.",
                these=len(row),
                those=len(other),
            )
            raise Misfit(("gpio", key), cause)
    parts: list[tuple[Place, Words, int | None]] = [
        *(((dot, at - 1), _lamp(dot, at), pin) for (dot, at), pin in pins.lamps.items()),
        (("buzzer",), say("the buzzer"), pins.buzzer),
        (("throw",), say("the throw button"), pins.throw),
        (("undo",), say("the undo button"), pins.undo),
        (("shutdown",), say("the shutdown button"), pins.shutdown),
    ]
    taken: dict[int, Words] = {}
    # The defaults go first, so that a clash is blamed on a line that the owner wrote.
    for place, part, pin in sorted(parts, key=lambda part: part[0][0] in typed):
        if pin is None:
            continue
        with at("gpio", *place):
            if pin not in FREE_PINS:
                raise BadInput.say(
                    "%(pin)s is no pin to use. Give its GPIO number, from %(first)s to %(last)s, "
                    "and not its place on the header.",
                    pin=quoted(str(pin)),
                    first=FREE_PINS[0],
                    last=FREE_PINS[-1],
                )
            if pin in taken:
                raise BadInput.say(
                    "GPIO %(pin)s can't serve both %(one)s and %(other)s.",
                    pin=pin,
                    one=taken[pin],
                    other=part,
                )
        taken[pin] = part if place[0] in typed else say("%(part)s (by default)", part=part)


def _lamp(dot: Dot, at: int) -> Words:
    return say("red lamp %(at)s", at=at) if dot == "red" else say("blue lamp %(at)s", at=at)
