"""Four-cornered shapes: arrays of four (x, y) rows, clockwise on the screen."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.errors import VisionError
from vision.pictures import Array, Picture
from vision.readings import Corners

Quad = Array
Size = tuple[int, int]

SLEEVE = 0.04  # how far one reaches past its card, as a share of the card
# What perspective can do to a card: a side against the longest and against its opposite, and the
# sine of a corner.
_SHORTEST_SIDE, _SHORTEST_OPPOSITE, _SHARPEST_CORNER = 0.3, 0.55, 0.66


def as_quad(corners: ArrayLike) -> Quad:
    """The same corners clockwise, starting from the same one."""
    quad = np.array(corners, np.float32).squeeze()
    if quad.shape != (4, 2):
        raise VisionError("A card or a slot has four corners, each an x and a y.")
    return quad if cv2.contourArea(quad, oriented=True) >= 0 else quad[[0, 3, 2, 1]]


def as_corners(quad: Quad) -> Corners:
    a, b, c, d = ((round(float(x), 1), round(float(y), 1)) for x, y in quad)
    return a, b, c, d


def frame(size: Size) -> Quad:
    """The outer edge of a picture of this width and height. A pixel's centre is a whole number."""
    width, height = size
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5


def centred(size: Size) -> Quad:
    return np.asarray(frame(size) - frame(size).mean(axis=0))


def mapping(source: Quad, target: Quad) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(points: Array, matrix: Array) -> Array:
    moved = cv2.perspectiveTransform(points.astype(np.float32).reshape(1, -1, 2), matrix)
    return moved.reshape(-1, 2)


def turned(quad: Quad, quarters: int) -> Quad:
    """The same shape, starting so many corners further on."""
    return np.take(quad, range(quarters, quarters + 4), axis=0, mode="wrap")


def grown(quad: Quad, across: float, down: float | None = None) -> Quad:
    """Add a margin all round, in perspective, as shares of the width and the height."""
    square = frame((1, 1))
    stretch = 1 + 2 * np.array([across, across if down is None else down])
    return project(square * stretch, mapping(square, quad))


def extent(quad: Quad) -> tuple[float, float]:
    """The mean width and height."""
    top, right, bottom, left = np.hypot(*(turned(quad, 1) - quad).T)
    return float(top + bottom) / 2, float(left + right) / 2


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad))


def shared_area(one: Quad, other: Quad) -> float:
    return max(0.0, float(cv2.intersectConvexConvex(one, other)[0]))


def is_card_shaped(quad: Quad) -> bool:
    """Whether a rectangle, seen from some sensible angle, could look like this."""
    corners = [complex(x, y) for x, y in quad.tolist()]
    edges = [corners[(index + 1) % 4] - corners[index] for index in range(4)]
    lengths = [abs(edge) for edge in edges]
    if not min(lengths) > _SHORTEST_SIDE * max(lengths):
        return False
    bends = [edges[index] / edges[index - 1] for index in range(4)]
    return all(bend.imag > _SHARPEST_CORNER * abs(bend) for bend in bends) and all(
        lengths[index] > _SHORTEST_OPPOSITE * lengths[index - 2] for index in range(4)
    )


def skew(quad: Quad) -> float:
    """0 for a rectangle, whose diagonals are equal and halve each other."""
    one, other = (float(np.hypot(*(quad[start + 2] - quad[start]))) for start in (0, 1))
    apart = float(np.hypot(*(quad[0] + quad[2] - quad[1] - quad[3])))
    return (apart + abs(one - other)) / (one + other)


def upright(quad: Quad) -> Quad:
    """Start at the corner that makes a portrait card, as nearly head up as it lies."""
    width, height = extent(quad)
    quad = turned(quad, 1) if width > height else quad
    return quad if quad[:2, 1].sum() <= quad[2:, 1].sum() else turned(quad, 2)


def reading_order(quads: Sequence[Quad]) -> list[int]:
    """Indices row by row from the top, and from left to right. Rows may slope."""
    if not quads:
        return []
    centres = np.array([quad.mean(axis=0) for quad in quads])
    edges = np.array([turned(quad, 1) - quad for quad in quads])
    # Each card's edge that points most nearly to the right runs along its row.
    rightmost = (edges[..., 0] / np.hypot(edges[..., 0], edges[..., 1])).argmax(axis=1)
    along = edges[np.arange(len(quads)), rightmost]
    slope = np.median(np.arctan2(along[:, 1], along[:, 0]))
    across, down = np.array([[np.cos(slope), np.sin(slope)], [-np.sin(slope), np.cos(slope)]])
    x, y = centres @ across, centres @ down
    heights = [np.ptp(quad @ down) for quad in quads]
    rows: list[list[int]] = []
    for index in np.argsort(x).tolist():
        row = min(rows, key=lambda row: abs(y[row[-1]] - y[index]), default=None)
        if row is not None and abs(y[row[-1]] - y[index]) < heights[index] / 2:
            row.append(index)
        else:
            rows.append([index])
    return [index for row in sorted(rows, key=lambda row: y[row].mean()) for index in row]


class Scene:
    """A picture from which many quadrilaterals are cut, at any size, without aliasing."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.size = picture.shape[1], picture.shape[0]
        self._halvings = [picture]

    def in_view(self, points: Array) -> Array:
        return np.asarray(((points >= 0) & (points < self.size)).all(axis=1))

    def cut(self, quad: Quad, size: Size, interpolation: int = cv2.INTER_LINEAR) -> Picture:
        reduction = np.sqrt(max(area(quad), 1) / (size[0] * size[1]))
        level = max(0, int(np.log2(reduction * 1.2)))
        while len(self._halvings) <= level:
            last = self._halvings[-1]
            even = last[: max(1, last.shape[0] // 2 * 2), : max(1, last.shape[1] // 2 * 2)]
            half = (max(1, last.shape[1] // 2), max(1, last.shape[0] // 2))
            self._halvings.append(cv2.resize(even, half, interpolation=cv2.INTER_AREA))
        return cv2.warpPerspective(
            self._halvings[level],
            mapping(frame(size), (quad + 0.5) / 2**level - 0.5),
            size,
            flags=interpolation | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
