"""Tables, and what is put on them. Lengths are millimetres, and colours blue, green, red."""

from random import Random

import cv2
import numpy as np

from companion.virtual.frames.conditions import Conditions
from companion.virtual.frames.optics import Array, Size, fill, paste, project, rectangle

CARD = (63.0, 88.0)

_PLAIN = {"felt": (78, 104, 44), "wood": (72, 118, 168), "dark": (26, 24, 24)}
_WHITE = (238, 242, 244)
_CUBES = ((40, 40, 210), (190, 90, 30), (50, 200, 240), (70, 160, 40), (30, 30, 30), _WHITE)
_SKINS = ((150, 180, 232), (104, 146, 204), (62, 88, 132))
_TABLE = (900, 640)


def bare_table(view: Array, size: Size, conditions: Conditions) -> Array:
    rng = np.random.default_rng(conditions.seed)
    width, height = _TABLE

    def mottle(across: int, down: int, depth: float) -> Array:
        coarse = rng.standard_normal((down, across), np.float32) * depth
        return cv2.resize(coarse, _TABLE, interpolation=cv2.INTER_CUBIC)[..., None]

    cloth = np.full((height, width, 3), _PLAIN.get(conditions.surface, _WHITE), np.float32)
    cloth += mottle(12, 9, 2) + mottle(450, 320, 1.5)
    if conditions.surface == "wood":
        cloth += mottle(8, 220, 9) + mottle(3, 14, 8)
    elif conditions.surface == "patterned":
        check = int(rng.integers(9, 30))
        y, x = np.mgrid[:height, :width] // check % 2
        cloth -= (x + y)[..., None] * rng.uniform(15, 100, 3)
        for _ in range(260):
            centre = (int(rng.integers(width)), int(rng.integers(height)))
            colour = rng.uniform(30, 240, 3).tolist()
            cv2.circle(cloth, centre, int(rng.integers(3, 14)), colour, int(rng.choice((-1, 2))))
    centred = view @ np.array([(1, 0, -width / 2), (0, 1, -height / 2), (0, 0, 1)])
    woven = cloth.clip(0, 255).astype(np.uint8)
    return cv2.warpPerspective(woven, centred, size, borderMode=cv2.BORDER_REFLECT)


def lay_card(
    picture: Array, view: Array, art: Array, place: tuple[float, float], turn: float, sleeved: bool
) -> Array:
    """Returns the card's own corners in the picture, from its top left."""
    margin = 3 if sleeved else 0.6
    edge = project(view, rectangle(place, CARD[0] + margin, CARD[1] + margin, turn))
    fill(picture, edge, (150, 150, 146) if sleeved else (60, 60, 60))
    corners = project(view, rectangle(place, *CARD, turn))
    paste(picture, cv2.convertScaleAbs(art, alpha=0.86, beta=24) if sleeved else art, corners)
    return corners


def lay_cube(picture: Array, view: Array, place: tuple[float, float], rng: Random) -> Array:
    """An 8 mm cube. Returns its outline in the picture."""
    colour, turn = rng.choice(_CUBES), rng.uniform(0, 90)
    foot = project(view, rectangle(place, 8, 8, turn))
    top = project(view, rectangle((place[0] * 1.015, place[1] * 1.015 - 2), 8, 8, turn))
    outline = cv2.convexHull(np.vstack([foot, top]))[:, 0]
    fill(picture, outline, tuple(0.6 * level for level in colour))
    fill(picture, top, colour)
    return outline


def lay_token(picture: Array, view: Array, place: tuple[float, float], turn: float) -> None:
    """A cardboard disc of 16 mm, with a squiggle on it."""
    rim = np.array(cv2.ellipse2Poly((0, 0), (80, 80), 0, 0, 360, 15)) / 10 + place
    fill(picture, project(view, rim + 0.7), (40, 50, 60))
    fill(picture, project(view, rim), (120, 205, 235))
    for lean in (0, 25):
        fill(picture, project(view, rectangle(place, 11, 0.8, turn + lean)), (60, 40, 30))


def lay_tile(picture: Array, view: Array, place: tuple[float, float], turn: float) -> None:
    """A cardboard tile of 50 mm, with a label."""
    for side, colour in ((51, (70, 70, 70)), (50, (205, 195, 185)), (22, (150, 80, 30))):
        fill(picture, project(view, rectangle(place, side, side, turn)), colour)


def reach_in(picture: Array, view: Array, place: tuple[float, float], rng: Random) -> list[Array]:
    """An arm from the near edge, with its palm at `place`. Returns the outlines of its parts."""
    skin, turn = rng.choice(_SKINS), rng.uniform(-35, 35)
    parts = [((0, 190), 30, 190, 0), ((0, 0), 40, 48, 0), ((-48, -4), 10, 34, -40)]
    parts += [((x, -66 + abs(x) // 2), 9, 40, x // 3) for x in (-30, -10, 10, 30)]
    placed = view @ np.vstack([cv2.getRotationMatrix2D((0, 0), turn, 1), (0, 0, 1)])
    placed[:, 2] = view @ (*place, 1)
    outlines = [
        project(placed, np.array(cv2.ellipse2Poly(centre, (rx, ry), lean, 0, 360, 10)))
        for centre, rx, ry, lean in parts
    ]
    for outline in outlines:
        fill(picture, outline + 4, tuple(0.65 * level for level in skin))
    for outline in outlines:
        fill(picture, outline, skin)
    return outlines
