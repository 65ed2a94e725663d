"""Finding the cards of a spread whose outlines are lost in a patterned cloth.

The cards that were found show what this deck's edge looks like, and the rest lie beside them.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np

from vision.locate.faces import local_mean, opponents
from vision.pictures import Array
from vision.quads import Quad, Scene, area, centred, grown, mapping, project, shared_area
from vision.tuning import CuttingLimits

# In pixels of a card as it is cut here, which are about a millimetre.
_CARD = (64, 90)
_OUTSIDE, _INSIDE = 3, 5
_GAP, _REACH = 13, 14

_DEGREES, _SIZES = range(-12, 13, 3), (0.93, 1, 1.07)
_FEWEST, _MOST = 3, 200

_BAND = np.ones((_CARD[1] + 2 * _OUTSIDE, _CARD[0] + 2 * _OUTSIDE), np.float32)
_BAND[_OUTSIDE + _INSIDE : -_OUTSIDE - _INSIDE, _OUTSIDE + _INSIDE : -_OUTSIDE - _INSIDE] = 0
_CORNERS = centred(_CARD)
_BESIDE = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]) * np.add(_CARD, _GAP)
# Each corner by itself, and each side as a whole.
_NUDGES = [
    np.outer(np.isin(range(4), corners), way).astype(np.float32)
    for corners in ((0, 1), (1, 2), (2, 3), (3, 0), (0,), (1,), (2,), (3,))
    for way in ((1, 0), (-1, 0), (0, 1), (0, -1))
]


def with_neighbours(scene: Scene, cards: Sequence[Quad], limits: CuttingLimits) -> list[Quad]:
    """These cards, which are of one size and way up, and any others that lie next to them."""
    if not _FEWEST <= len(cards) < _MOST:
        return list(cards)
    edge, cloth = _Edge(scene, cards), _cloth_colours(scene, cards)

    def like_cloth(quad: Quad) -> float:
        return float(np.minimum(_colours(scene.cut(quad, _CARD)), cloth).sum())

    found = [edge.mended(card, limits.sound_edge) for card in cards]
    for card in found:  # It grows, so that a neighbour's neighbours are found too.
        for place in _places_beside(card):
            if len(found) == _MOST or not _is_free(place, found, limits.most_overlap_sought):
                continue
            if like_cloth(place) > limits.most_like_cloth:
                continue
            likeness, new = edge.near(place)
            # Checks have straight edges too, so the more like the cloth, the more it must show.
            convincing = likeness > max(
                limits.least_edge, like_cloth(new) + limits.edge_above_cloth
            )
            free = _is_free(new, found, limits.most_overlap_found)
            if convincing and free and scene.in_view(new).all():
                found.append(new)
    return found


class _Edge:
    def __init__(self, scene: Scene, cards: Sequence[Quad]) -> None:
        self._scene = scene
        bands = np.array([self._band(card) for card in cards])
        # Some outlines are a sleeve's, or an inner frame's. Go by the commonest kind.
        alike = bands @ bands.T
        typical = np.argsort(-alike[alike.sum(axis=1).argmax()])[: max(_FEWEST, len(cards) // 2)]
        self._look = _unit(np.median(bands[typical], axis=0))
        self._usual = float(np.median(bands[typical] @ self._look)) + 1e-6

    def mended(self, card: Quad, sound: float) -> Quad:
        """An outline that has caught some of the cloth is drawn in to its card."""
        if self._likeness(card) > sound:
            return card
        likeness, better = self.near(card)
        return better if likeness > sound and shared_area(better, card) > area(card) / 2 else card

    def near(self, place: Quad) -> tuple[float, Quad]:
        """The outline hereabouts that is most like a card's, and how like."""
        likeness, card = max(self._sweep(place), key=lambda each: each[0])
        pixel = (area(card) / np.prod(_CARD)) ** 0.5
        for step, nudge in product((2, 1.5, 1, 0.5), _NUDGES):
            moved = card + np.float32(step * pixel) * nudge
            if (then := self._likeness(moved)) > likeness:
                likeness, card = then, moved
        return likeness, card

    def _sweep(self, place: Quad) -> Iterator[tuple[float, Quad]]:
        to_scene, look = mapping(_CORNERS, place), self._look.reshape(_BAND.shape)
        for degrees, size in product(_DEGREES, _SIZES):
            turn = cv2.getRotationMatrix2D((0, 0), degrees, size)[:, :2]
            relief = self._relief(project(_CORNERS @ turn, to_scene), _OUTSIDE + _REACH)
            _, _, _, at = cv2.minMaxLoc(cv2.matchTemplate(relief, look, cv2.TM_CCORR))
            card = project((_CORNERS + at - _REACH) @ turn, to_scene)
            yield self._likeness(card), card

    def _likeness(self, card: Quad) -> float:
        return float(self._band(card) @ self._look) / self._usual

    def _band(self, card: Quad) -> Array:
        return _unit((self._relief(card, _OUTSIDE) * _BAND).ravel())

    def _relief(self, card: Quad, margin: int) -> Array:
        size = (_CARD[0] + 2 * margin, _CARD[1] + 2 * margin)
        cut = self._scene.cut(grown(card, margin / _CARD[0], margin / _CARD[1]), size)
        grey = cv2.log(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY).astype(np.float32) + 16)
        detail = cv2.GaussianBlur(grey, (3, 3), 0.7) - local_mean(grey, 3)
        return np.asarray(detail / np.sqrt(cv2.blur(detail * detail, (5, 5)) + 0.02**2))


def _unit(values: Array) -> Array:
    return np.asarray(values / (np.linalg.norm(values) + 1e-6), np.float32)


def _places_beside(card: Quad) -> list[Quad]:
    # As a parallelogram, since a small error in a corner would grow with perspective.
    slopes = np.linalg.lstsq(_CORNERS, card - card.mean(axis=0))[0]
    return [(card + way @ slopes).astype(np.float32) for way in _BESIDE]


def _is_free(quad: Quad, cards: Sequence[Quad], most: float) -> bool:
    return all(shared_area(quad, card) < most * area(quad) for card in cards)


def _cloth_colours(scene: Scene, cards: Sequence[Quad]) -> Array:
    every = max(1, max(scene.picture.shape) // 300)
    small = np.ascontiguousarray(scene.picture[::every, ::every])
    bare = np.ones(small.shape[:2], np.uint8)
    for card in cards:
        cv2.fillConvexPoly(bare, (card / every).astype(np.int32), [0])
    return _colours(small, bare)


def _colours(picture: Array, mask: Array | None = None) -> Array:
    """The share of each tint, whatever the shadow."""
    counts = cv2.calcHist([opponents(picture)], [1, 2], mask, [21, 21], [-1.5, 1.5, -1.5, 1.5])
    return np.asarray(counts / (counts.sum() + 1))
