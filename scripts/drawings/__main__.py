"""`python -m scripts.drawings` writes docs/hardware/ anew."""

from pathlib import Path

from scripts.drawings.breadboard import draw_breadboard, draw_transistors
from scripts.drawings.circuits import dice, lamps
from scripts.drawings.mount import draw_mount
from scripts.drawings.templates import templates

FOLDER = Path(__file__).parents[2] / "docs/hardware"


def pictures() -> dict[str, str]:
    return {
        "dice.svg": draw_breadboard(dice()),
        "lamps.svg": draw_breadboard(lamps()),
        "transistors.svg": draw_transistors(),
        "mount.svg": draw_mount(),
    }


if __name__ == "__main__":
    for name, picture in pictures().items():
        (FOLDER / name).write_text(picture, encoding="utf-8")
    (FOLDER / "templates.pdf").write_bytes(templates())
