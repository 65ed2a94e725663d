"""Finding things shaped like cards by their outlines, with no idea of what is printed on them."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.pictures import Array, Picture, shrink
from vision.quads import Quad, area, as_quad, frame, is_card_shaped, mapping, project, turned

WORKING_SIDE = 960
SMALLEST_SHARE = 0.0015  # of the picture
LARGEST_SHARE = 0.97


def find_outlines(
    picture: Picture, side: int = WORKING_SIDE, smallest: float = SMALLEST_SHARE
) -> list[Quad]:
    """Every plausible outline, largest first. A card may have several: sleeve, edge and frame."""
    small = shrink(picture, side)
    traced = [outline for mask in _masks(small) for outline in _outlines(mask, smallest)]
    cleanest = [quad for _, quad in sorted(traced, key=lambda outline: -outline[0])]
    scale = np.array(picture.shape[1::-1], np.float32) / np.array(small.shape[1::-1], np.float32)
    return [(quad + 0.5) * scale - 0.5 for quad in _distinct(cleanest)]


def _masks(picture: Picture) -> Iterator[Array]:
    """Several ways of splitting a picture into regions; each suits some cards and tables."""
    smooth = cv2.GaussianBlur(picture, (0, 0), 0.8)
    grey = cv2.cvtColor(smooth, cv2.COLOR_BGR2GRAY)
    square = np.ones((3, 3), np.uint8)
    middle, _ = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)
    for level in (middle, 0.6 * middle, min(1.4 * middle, (middle + 255) / 2)):
        yield cv2.threshold(grey, level, 255, cv2.THRESH_BINARY)[1]
    dx, dy = (cv2.Sobel(smooth, cv2.CV_16S, *order) for order in ((1, 0), (0, 1)))
    for weak, strong in ((40, 110), (12, 30)):
        yield cv2.morphologyEx(cv2.Canny(dx, dy, weak, strong), cv2.MORPH_DILATE, square)


def _outlines(mask: Array, share: float) -> Iterator[tuple[float, Quad]]:
    """The four-sided regions of a mask, each with how cleanly its sides are drawn."""
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    smallest, largest = share * mask.size, LARGEST_SHARE * mask.size
    shortest = 3 * np.sqrt(smallest)
    for contour in contours:
        if len(contour) < shortest:
            continue
        hull = cv2.convexHull(contour)
        size = cv2.contourArea(hull)
        if len(hull) < 4 or not smallest < size < largest:
            continue
        # This extends the sides past rounded corners.
        corners = cv2.approxPolyN(hull.astype(np.float32), 4)
        if corners.size != 8:
            continue
        rough = as_quad(corners)
        if size < 0.88 * area(rough) or not is_card_shaped(rough):
            continue
        traced = _trace(contour[:, 0].astype(np.float32), rough)
        if traced and is_card_shaped(traced[1]) and _sides_in_view(traced[1], mask) >= 3:
            yield traced


def _trace(points: Array, rough: Quad) -> tuple[float, Quad] | None:
    """Fit a line to each side, so that a cube or a neighbour that touches it does not skew it."""
    square = project(points, mapping(rough, frame((1, 1)))) + 0.5
    across, down = square.T
    middle_across, middle_down = np.abs(across - 0.5) < 0.42, np.abs(down - 0.5) < 0.42
    sides = (
        middle_across & (down < 0.08),
        middle_down & (across > 0.92),
        middle_across & (down > 0.92),
        middle_down & (across < 0.08),
    )
    near = 1 + 0.005 * np.sqrt(area(rough))
    lines, shares = [], []
    for side, length in zip(sides, np.abs(turned(rough, 1) - rough).max(axis=1), strict=True):
        along = points[side]
        if len(along) < 0.3 * length:
            return None
        sample = along[:: len(along) // 32 + 1]
        dx, dy, x, y = cv2.fitLine(sample, cv2.DIST_HUBER, 0.5, 0.5, 0.05).ravel().tolist()
        line = np.array([dy, -dx, dx * y - dy * x])
        on_line = np.count_nonzero(np.abs(along @ line[:2] + line[2]) < near)
        lines.append(line)
        shares.append(on_line / max(0.84 * length, len(along)))
    if np.mean(shares) < 0.65:
        return None
    meetings = np.cross(turned(np.array(lines), 3), lines)
    if np.abs(meetings[:, 2]).min() < 0.1:
        return None
    return float(np.mean(shares)), (meetings[:, :2] / meetings[:, 2:]).astype(np.float32)


def _sides_in_view(quad: Quad, mask: Array) -> int:
    """How many sides are something other than the picture's own edge."""
    middles = (quad + turned(quad, 1)) / 2
    return int(((middles > 2) & (middles < np.array(mask.shape[::-1]) - 3)).all(axis=1).sum())


def _distinct(quads: list[Quad]) -> list[Quad]:
    kept = np.empty((0, 4, 2), np.float32)
    for quad in quads:
        gaps = np.linalg.norm(kept[:, :, None] - quad, axis=3).min(axis=2).max(axis=1)
        if not (gaps < 0.035 * np.sqrt(area(quad))).any():
            kept = np.concatenate([kept, quad[None]])
    return sorted(kept, key=area, reverse=True)
