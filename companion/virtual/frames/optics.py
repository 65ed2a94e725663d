"""The lens and the light: from millimetres on the table to the pixels of a picture."""

import math
from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.virtual.frames.conditions import Conditions

Array = NDArray[Any]
Size = tuple[int, int]

_COARSE = 8  # Light varies slowly, so its maps are worked out this much smaller.


def rectangle(centre: tuple[float, float], width: float, height: float, turn: float = 0) -> Array:
    """Corners from the top left, clockwise."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2)
    return np.asarray(corners @ np.array([(cos, sin), (-sin, cos)]) + centre, np.float32)


def project(view: Array, points: Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, np.float32)[None], view)[0])


def look_at(area: tuple[float, float], size: Size, conditions: Conditions) -> Array:
    """The homography of a camera that has this many millimetres, around (0, 0), in view."""
    tilt, roll = math.radians(conditions.tilt), math.radians(conditions.roll)
    distance = 1.1 * max(area)
    tilted = np.array([(1, 0, 0), (0, math.cos(tilt), 0), (0, -math.sin(tilt) / distance, 1)])
    cos, sin = math.cos(roll), math.sin(roll)
    view = np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)]) @ tilted
    seen = project(view, rectangle((0, 0), *area))
    scale = conditions.zoom * (size / np.ptp(seen, axis=0)).min()
    x, y = np.array(size) / 2 - scale * (seen.min(axis=0) + seen.max(axis=0)) / 2
    return np.asarray(np.array([(scale, 0, x), (0, scale, y), (0, 0, 1)]) @ view)


def paste(picture: Array, art: Array, corners: Array) -> None:
    """Lay `art` on the picture, with its corners there."""
    left, top = np.maximum(corners.min(axis=0).astype(int) - 1, 0)
    right, bottom = np.maximum(corners.max(axis=0).astype(int) + 2, 0)
    patch = picture[top:bottom, left:right]
    if not patch.size:
        return
    # Warping doesn't average, so a much larger source would sparkle.
    shrink = 1.3 * float(np.linalg.norm(corners[1] - corners[0])) / art.shape[1]
    if shrink < 1:
        art = cv2.resize(art, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    height, width = art.shape[:2]
    whole = rectangle(((width - 1) / 2, (height - 1) / 2), width, height)
    warp = cv2.getPerspectiveTransform(whole, (corners - (left, top)).astype(np.float32))
    size = patch.shape[1::-1]
    laid = cv2.warpPerspective(art, warp, size, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpPerspective(np.ones((height, width), np.float32), warp, size)
    patch[:] = cv2.blendLinear(laid, patch, cover, 1 - cover)


def fill(picture: Array, corners: Array, colour: tuple[float, ...]) -> None:
    cv2.fillPoly(picture, [np.round(corners * 16).astype(np.int32)], colour, cv2.LINE_AA, shift=4)


class Light:
    """One evening's lamp, shadow and glare, and the camera's own faults."""

    def __init__(self, size: Size, conditions: Conditions) -> None:
        self._conditions = conditions
        rng = Random(f"light {conditions.seed}")
        y, x = np.mgrid[: size[1] // _COARSE, : size[0] // _COARSE].astype(np.float32)
        x, y = x / x.max() - 0.5, (y - y.max() / 2) / x.max()

        def along(angle: float, through: tuple[float, float]) -> Array:
            return np.asarray(
                (x - through[0]) * math.cos(angle) + (y - through[1]) * math.sin(angle)
            )

        def somewhere() -> tuple[float, tuple[float, float]]:
            return rng.uniform(0, math.tau), (rng.uniform(-0.35, 0.35), rng.uniform(-0.2, 0.2))

        edge = np.clip(along(*somewhere()) / rng.uniform(0.01, 0.08), 0, 1)
        lit = (1 - 0.55 * conditions.shadow * edge) * (1 - conditions.dim * (x**2 + y**2))
        lamp = 1 - conditions.dim * np.array([0.68, 0.52, 0.38])
        glare = np.zeros_like(x)
        for _ in range(3 if conditions.sleeves else 1):
            angle, centre = somewhere()
            long = along(angle, centre) / rng.uniform(0.04, 0.12)
            across = along(angle + math.pi / 2, centre) / rng.uniform(0.015, 0.04)
            glare = np.maximum(glare, conditions.glare * np.exp(-(long**2) - across**2))
        gain = lit[..., None] * lamp * (1 - glare[..., None])
        self._gain = cv2.resize((gain * 255).astype(np.uint8), size)
        self.glare = cv2.resize((glare * 255).astype(np.uint8), size)

    def expose(self, picture: Array, flicker: float = 1, take: int = 0, at: Size = (0, 0)) -> Array:
        """`at` is its top left corner, if it is only a part of the camera's picture."""
        conditions = self._conditions
        part = np.s_[at[1] : at[1] + picture.shape[0], at[0] : at[0] + picture.shape[1]]
        if conditions.dim or conditions.shadow or conditions.glare or flicker != 1:
            picture = cv2.multiply(picture, self._gain[part], scale=flicker / 255)
            picture = cv2.add(picture, cv2.cvtColor(self.glare[part], cv2.COLOR_GRAY2BGR))
        if conditions.blur:
            picture = cv2.GaussianBlur(picture, (0, 0), conditions.blur)
        if conditions.noise:
            rng = np.random.default_rng([conditions.seed, take])
            tile = (rng.standard_normal((251, 257, 3)) * conditions.noise).round().astype(np.int16)
            height, width = picture.shape[:2]
            grain = np.tile(tile, (height // 251 + 1, width // 257 + 1, 1))[:height, :width]
            picture = cv2.add(picture, grain, dtype=cv2.CV_8U)
        if conditions.jpeg:
            stored = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, conditions.jpeg])[1]
            picture = np.asarray(cv2.imdecode(stored, cv2.IMREAD_COLOR))
        return picture
