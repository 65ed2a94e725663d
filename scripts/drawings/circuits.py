"""Which leg goes into which hole of a full-size breadboard."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gpiozero.pins.mock import MockFactory

from companion.devices.gpio.settings import Pins
from firmware import wiring

Hole = tuple[int, str]
"""A column, and a row from a to j or a ground rail."""

COLUMNS = range(1, 64)
RAIL_COLUMNS = [column for column in range(3, 62) if column % 6 != 2]
# From the rail inwards.
NEAR, FAR = ("near", "a", "b", "c", "d", "e"), ("far", "j", "i", "h", "g", "f")
PAIRS = ("rising", "falling", "middle")

# Every fifth place from the third is ground, and 30 is RUN.
_SIGNALS = [place for place in range(1, 35) if place % 5 != 3 and place != 30]
PICO_PLACES = dict(zip((*range(23), 26, 27, 28), _SIGNALS, strict=True))

Kind = Literal["wire", "lead", "resistor", "led", "switch", "transistor", "buzzer", "diode"]


class Part(NamedTuple):
    """A `lead` comes from the Pi. An LED, diode or buzzer has its anode or + leg first."""

    kind: Kind
    holes: tuple[Hole, ...]
    label: str = ""


@dataclass
class Circuit:
    title: str
    parts: list[Part] = field(default_factory=list)
    names: list[tuple[Hole, str]] = field(default_factory=list)
    pico: bool = False
    header: dict[int, str] = field(default_factory=dict)
    """The places in use on the Pi's header, with their pins' names."""

    def add(self, kind: Kind, label: str, *holes: Hole) -> None:
        self.parts.append(Part(kind, holes, label))

    def to_ground(self, kind: Kind, label: str, column: int, side: tuple[str, ...]) -> None:
        taken = {hole for part in self.parts for hole in part.holes}
        free = [each for each in RAIL_COLUMNS if (each, side[0]) not in taken]
        nearest = min(free, key=lambda each: abs(each - column))
        self.add(kind, label, (column, side[1]), (nearest, side[0]))

    def light(self, column: int, side: tuple[str, ...], colour: str, ohms: int, count: int) -> int:
        """LEDs that are fed from that column. Returns the next free one."""
        for span, row in ((3, side[3]), (5, side[5]))[:count]:
            self.add("resistor", f"{ohms} Ω", (column, row), (column + span, row))
            self.to_ground("led", colour, column + span, side)
        return column + span + 1

    def lead(self, place: int, hole: Hole) -> None:
        self.header[place] = _header()[place]
        self.add("lead", str(place), hole)


def dice() -> Circuit:
    circuit = Circuit("The dice: the d6 in rows a to e, the d12 in rows f to j", pico=True)
    for die, side in (("d6", NEAR), ("d12", FAR)):
        circuit.to_ground("wire", "", 3, side)
        pins = wiring.LIGHTS[die] | {
            "button": wiring.BUTTONS[die],
            "shake": wiring.SHAKE_SWITCHES[die],
        }
        column = 23
        # The nearest pin gets the nearest column, so that no wires cross.
        for name, pin in sorted(pins.items(), key=lambda each: _pico_hole(each[1]), reverse=True):
            circuit.names.append(((column, side[0]), name))
            column += name not in wiring.LIGHTS[die]
            circuit.add("wire", f"GP{pin}", _pico_hole(pin), (column, side[2]))
            if name in wiring.LIGHTS[die]:
                colour = {"glow": "yellow", "blue": "blue"}.get(name, "red")
                ohms = 220 if colour == "blue" else 680
                column = circuit.light(column, side, colour, ohms, 1 + (name in PAIRS))
            else:
                circuit.to_ground("switch", "", column, side)
                column += 2
    return circuit


def lamps() -> Circuit:
    circuit, pins = Circuit("Lamps, buzzer and buttons"), Pins()
    place_of = {name: place for place, name in _header().items()}
    circuit.lead(6, (61, "far"))
    circuit.lead(39, (61, "near"))
    for (colour, lane), pin in pins.lamps.items():
        column, side = 6 * lane - 4, FAR if colour == "red" else NEAR
        circuit.lead(place_of[f"GPIO{pin}"], (column, side[2]))
        circuit.light(column, side, colour, 330 if colour == "red" else 100, 1)
        circuit.names.append(((column, side[0]), f"{colour} {lane}"))
    for column, (name, pin) in zip((42, 48, 54), pins.buttons.items(), strict=True):
        circuit.lead(place_of[f"GPIO{pin}"], (column, "i"))
        circuit.to_ground("switch", "", column, FAR)
        circuit.names.append(((column - 1, "far"), name))
    circuit.lead(place_of[f"GPIO{pins.buzzer}"], (40, "b"))
    circuit.names.append(((40, "near"), "buzzer"))
    circuit.add("resistor", "2.2 kΩ", (40, "e"), (46, "e"))
    circuit.add("transistor", "PN2222", (45, "c"), (46, "c"), (47, "c"))
    circuit.to_ground("wire", "", 45, NEAR)
    circuit.add("wire", "", (47, "a"), (53, "a"))
    circuit.add("buzzer", "", (56, "e"), (53, "e"))
    circuit.add("diode", "1N4148", (53, "b"), (56, "b"))
    circuit.lead(2, (56, "a"))
    return circuit


def _pico_hole(pin: int) -> Hole:
    """The Pico lies in columns 1 to 20 of rows c and h, with its socket at column 1."""
    place = PICO_PLACES[pin]
    return (place, "a") if place <= 20 else (41 - place, "j")


def _header() -> dict[int, str]:
    pins = MockFactory("c03111").board_info.headers["J8"].pins
    return {place: pin.name for place, pin in pins.items()}
