"""The faces of the dice: how one is drawn, and which lights show it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FACES = {
    "d6": ("1", "2", "3", "4", "5", "6"),
    "d12": ("R1", "R2", "R3", "R4", "R5", "R6", "B1", "B2", "B3", "B4", "B5", "B6"),
}

_LIGHTS: "dict[str, tuple[str, ...]]" = {
    "1": ("centre",),
    "2": ("rising",),
    "3": ("rising", "centre"),
    "4": ("rising", "falling"),
    "5": ("rising", "falling", "centre"),
    "6": ("rising", "falling", "middle"),
    "R": ("red",),
    "B": ("blue",),
}


def draw(die: str, entropy: "Callable[[int], bytes]") -> str:
    """A face, each as likely as any other."""
    faces = FACES[die]
    # 256 isn't a multiple of 6 or 12, so the bytes left over would favour the low faces.
    usable = 256 - 256 % len(faces)
    while True:
        byte = entropy(1)[0]
        if byte < usable:
            return faces[byte % len(faces)]


def lights_of(face: str) -> "list[str]":
    return [light for sign in face for light in _LIGHTS[sign]]
