"""What a real table does to a picture."""

from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

Surface = Literal["felt", "wood", "dark", "white", "patterned"]


@dataclass(frozen=True)
class Conditions:
    """The defaults are a clean, even picture from straight above. Strengths run from 0 to 1."""

    seed: int = 0
    surface: Surface = "felt"
    zoom: float = 1
    """At 1 the rows nearly fill the picture."""
    tilt: float = 0
    """Degrees between the camera and the vertical."""
    roll: float = 0
    turned: float = 0
    """The most degrees by which a card lies askew. It lies off centre in proportion."""
    upside_down: float = 0
    """The share of cards that face the other side of the table."""
    cubes: float = 0
    """The share of slots with wooden cubes on or beside them."""
    sleeves: bool = False
    glare: float = 0
    shadow: float = 0
    dim: float = 0
    """Lamplight: darker and warmer."""
    blur: float = 0
    """Sigma, in pixels."""
    noise: float = 0
    """Sigma, in levels of 255."""
    jpeg: int | None = None

    @classmethod
    def at_random(cls, seed: int) -> "Conditions":
        """An ordinary evening: each trouble is there about half the time."""
        rng = Random(seed)

        def sometimes(least: float, most: float) -> float:
            return rng.uniform(least, most) if rng.random() < 0.5 else 0

        return cls(
            seed=seed,
            surface=rng.choice(get_args(Surface)),
            zoom=rng.uniform(0.8, 1),
            tilt=sometimes(10, 30),
            roll=rng.uniform(-4, 4),
            turned=rng.uniform(1, 10),
            upside_down=sometimes(0.1, 0.3),
            cubes=sometimes(0.3, 0.8),
            sleeves=rng.random() < 0.5,
            glare=sometimes(0.3, 1),
            shadow=sometimes(0.3, 1),
            dim=sometimes(0.3, 1),
            blur=rng.uniform(0.4, 1.1),
            noise=rng.uniform(1, 5),
            jpeg=rng.randint(70, 92),
        )


CLEAN = Conditions()
