"""Finding things shaped like cards by their outlines, with no idea of what is printed on them."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.pictures import Array, Picture, shrink
from vision.quads import Quad, area, as_quad, is_card_shaped, turned

WORKING_SIDE = 960
SMALLEST_SHARE = 0.0015  # of the picture
LARGEST_SHARE = 0.97


def find_outlines(picture: Picture, side: int = WORKING_SIDE) -> list[Quad]:
    """Every plausible outline, largest first. A card may have several: sleeve, edge and frame."""
    small = shrink(picture, side)
    found = [quad for mask in _masks(small) for quad in _quads(mask)]
    scale = np.array(picture.shape[1::-1], np.float32) / np.array(small.shape[1::-1], np.float32)
    return [(quad + 0.5) * scale - 0.5 for quad in _distinct(found)]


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


def _quads(mask: Array) -> Iterator[Quad]:
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    smallest, largest = SMALLEST_SHARE * mask.size, LARGEST_SHARE * mask.size
    for contour in contours:
        if len(contour) < 4:
            continue
        _, _, width, height = cv2.boundingRect(contour)
        if width * height < smallest:
            continue
        hull = cv2.convexHull(contour)
        size = cv2.contourArea(hull)
        if len(hull) < 4 or not smallest < size < largest:
            continue
        # This extends the sides past rounded corners.
        corners = cv2.approxPolyN(hull.astype(np.float32), 4)
        if corners.size != 8:
            continue
        quad = as_quad(corners)
        if size > 0.93 * area(quad) and is_card_shaped(quad) and _traces(contour, quad):
            yield quad


def _traces(contour: Array, quad: Quad) -> bool:
    """Whether the contour runs along most of the quadrilateral's sides."""
    steps = np.linspace(0.15, 0.85, 5)[:, None, None]
    points = (quad + steps * (turned(quad, 1) - quad)).reshape(-1, 2)
    near = 2 + 0.025 * np.sqrt(area(quad))
    hits = sum(abs(cv2.pointPolygonTest(contour, point, True)) < near for point in points.tolist())
    return bool(hits >= 0.7 * len(points))


def _distinct(quads: list[Quad]) -> list[Quad]:
    kept = np.empty((0, 4, 2), np.float32)
    for quad in quads:
        gaps = np.linalg.norm(kept[:, :, None] - quad, axis=3).min(axis=2).max(axis=1)
        if not (gaps < 0.035 * np.sqrt(area(quad))).any():
            kept = np.concatenate([kept, quad[None]])
    return sorted(kept, key=area, reverse=True)
