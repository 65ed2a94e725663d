"""Finding things shaped like cards by their outlines, with no idea of what is printed on them."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np

from vision.pictures import Array, Picture, shrink_to_pixels
from vision.quads import Quad, area, as_quad, frame, is_card_shaped, mapping, project, turned
from vision.tuning import OutlineLimits


def find_outlines(
    picture: Picture,
    limits: OutlineLimits,
    wanted: Callable[[Quad], bool] = lambda quad: True,
    *,
    pixels: int = 600_000,
    shadows: bool = False,
) -> Iterator[Quad]:
    """Every plausible outline, largest first. A card may have several: sleeve, edge and frame.

    `wanted` is asked about a rough outline when its turn comes, before work is spent on it.
    `shadows` also tries a slower way, which uneven light doesn't trouble.
    """
    small = shrink_to_pixels(picture, pixels)
    scale = np.array(picture.shape[1::-1], np.float32) / np.array(small.shape[1::-1], np.float32)
    regions = [region for mask in _masks(small, shadows) for region in _regions(mask, limits)]
    regions.sort(key=lambda region: -area(region[0]))
    given = np.empty((0, 4, 2), np.float32)
    for rough, contour in regions[: limits.most_regions]:
        if not wanted((rough + 0.5) * scale - 0.5) or _is_among(rough, given):
            continue
        quad = _trace(contour[:, 0].astype(np.float32), rough, limits)
        if quad is not None and _sides_in_view(quad, small) >= 3 and not _is_among(quad, given):
            given = np.concatenate([given, quad[None]])
            yield (quad + 0.5) * scale - 0.5


def _masks(picture: Picture, shadows: bool) -> Iterator[Array]:
    """Several ways of splitting a picture into regions; each suits some cards and tables."""
    smooth = cv2.GaussianBlur(picture, (5, 5), 0.8)
    grey = cv2.cvtColor(smooth, cv2.COLOR_BGR2GRAY)
    square = np.ones((3, 3), np.uint8)
    middle, _ = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    for level in (middle, 0.6 * middle, min(1.4 * middle, (middle + 255) / 2)):
        yield cv2.threshold(grey, level, 255, cv2.THRESH_BINARY)[1]
    yield cv2.dilate(cv2.Canny(smooth, 40, 110), square)
    yield cv2.dilate(cv2.Canny(grey, 10, 26), square)
    if shadows:
        width = max(grey.shape) // 100 * 2 + 3
        yield cv2.adaptiveThreshold(
            grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, width, 2
        )


def _regions(mask: Array, limits: OutlineLimits) -> Iterator[tuple[Quad, Array]]:
    """The roughly four-sided regions of a mask, with their contours."""
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    least, most = limits.least_area * mask.size, limits.most_area * mask.size
    shortest = 3 * least**0.5
    for contour in contours:
        if len(contour) < shortest:
            continue
        hull = cv2.convexHull(contour)
        size = cv2.contourArea(hull)
        if len(hull) < 4 or not least < size < most:
            continue
        # This extends the sides past rounded corners.
        corners = cv2.approxPolyN(hull.astype(np.float32), 4)
        if corners.size == 8 and size > limits.least_fill * area(corners):
            rough = as_quad(corners)
            if is_card_shaped(rough):
                yield rough, contour


def _trace(points: Array, rough: Quad, limits: OutlineLimits) -> Quad | None:
    """Fit a line to each side, so that a cube or a neighbour that touches it does not skew it."""
    across, down = project(points, mapping(rough, frame((1, 1)))).T + 0.5
    middle_across, middle_down = np.abs(across - 0.5) < 0.42, np.abs(down - 0.5) < 0.42
    sides = (
        middle_across & (down < 0.08),
        middle_down & (across > 0.92),
        middle_across & (down > 0.92),
        middle_down & (across < 0.08),
    )
    near = 1 + 0.005 * area(rough) ** 0.5
    lines, straight = [], 0.0
    for side, length in zip(sides, np.abs(turned(rough, 1) - rough).max(axis=1), strict=True):
        along = points[side]
        if len(along) < max(2, limits.least_side_seen * length):
            return None
        sample = along[:: len(along) // 24 + 1]
        dx, dy, x, y = cv2.fitLine(sample, cv2.DIST_HUBER, 0.5, 0.5, 0.05).ravel().tolist()
        lines.append((dy, -dx, dx * y - dy * x))
        on_line = np.abs(along @ lines[-1][:2] + lines[-1][2]) < near
        straight += np.count_nonzero(on_line) / max(0.84 * length, len(along)) / 4
    if straight < limits.least_straight:
        return None
    meetings = np.cross(turned(np.array(lines), 3), lines)
    if np.abs(meetings[:, 2]).min() < 0.1:
        return None
    quad = (meetings[:, :2] / meetings[:, 2:]).astype(np.float32)
    return quad if is_card_shaped(quad) else None


def _sides_in_view(quad: Quad, picture: Picture) -> int:
    """How many sides are something other than the picture's own edge."""
    middles = (quad + turned(quad, 1)) / 2
    return int(((middles > 2) & (middles < np.array(picture.shape[1::-1]) - 3)).all(axis=1).sum())


def _is_among(quad: Quad, others: Array) -> bool:
    gaps = np.abs(others[:, :, None] - quad).max(axis=3).min(axis=2).max(axis=1)
    return bool((gaps < 0.025 * area(quad) ** 0.5).any())
