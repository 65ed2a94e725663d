"""A card's face, cut flat, in the forms in which faces are compared.

All start from the logarithm of brightness, less some local level of it, so dim light, a colour
cast and a shadow change little.
"""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.pictures import Array, Picture
from vision.quads import Quad, Scene, frame, grown, mapping, project

SIZE = (96, 136)
HALF = (48, 68)
FINE = (192, 272)
# A card's rim is left out: it holds sleeve, rounded corners and, in a rough cut, table.
RIM = 0.03

# The offset keeps the noise of dark pixels down.
_OFFSET = 16
_LOG = np.log(np.arange(256, dtype=np.float32) + _OFFSET)
# From blue, green and red to brightness, red against green, and yellow against blue.
_OPPONENTS = np.array([[0.2, 0.45, 0.35], [0, -0.7, 0.7], [-0.6, 0.3, 0.3]], np.float32)
_WIDEST_FIGURE = np.ones((19, 19), np.uint8)
_ALL = np.ones(HALF[::-1], np.float32)
_BURNT = 249.0


def face_of(card: Quad) -> Quad:
    return grown(card, -RIM)


def card_of(face: Quad) -> Quad:
    return grown(face, RIM / (1 - 2 * RIM))


def opponents(picture: Picture) -> Array:
    return cv2.transform(cv2.LUT(picture, _LOG), _OPPONENTS)


def local_mean(values: Array, width: int) -> Array:
    """Nearly a Gaussian blur, at a cost that does not grow with its width."""
    return cv2.blur(cv2.blur(values, (width, width)), (width, width))


def halved(values: Array) -> Array:
    return cv2.resize(values, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


class Face:
    """The part of a scene inside a quadrilateral. Each form is made when first asked for.

    `under` holds the cards that lie on it.
    """

    def __init__(self, scene: Scene, quad: Quad, under: Sequence[Quad] = ()) -> None:
        self.scene = scene
        self.quad = quad
        self.under = under
        self.picture = scene.cut(quad, SIZE)

    def alone(self) -> "Face":
        """The same face, holding on to nothing else of its scene."""
        return Face(Scene(self.fine), frame(FINE))

    @property
    def fine(self) -> Picture:
        whole = self.scene.size == FINE and np.array_equal(self.quad, frame(FINE))
        return self.scene.picture if whole else self.scene.cut(self.quad, FINE)

    @cached_property
    def visible(self) -> Array:
        """1 well away from any card that lies on it, and else 0, at half size."""
        if not self.under:
            return _ALL
        visible, to_face = _ALL.copy(), mapping(self.quad, frame(HALF))
        for card in self.under:
            cv2.fillConvexPoly(visible, project(card, to_face).round().astype(np.int32), [0])
        return cv2.erode(visible, np.ones((7, 7)))

    @cached_property
    def burnt(self) -> float:
        """The share in which some colour is as bright as a picture can hold."""
        whole = cv2.inRange(self.picture, np.zeros(3), np.full(3, _BURNT))
        return 1 - cv2.countNonZero(whole) / whole.size

    @cached_property
    def _grey(self) -> Array:
        return cv2.LUT(cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY), _LOG)

    @cached_property
    def strokes(self) -> Array:
        """Lines and edges, without the light that falls on them."""
        return _strokes(self._grey)

    @cached_property
    def reliefs(self) -> list[Array]:
        """Strokes brought to an even contrast, at full, half and quarter size."""
        half = halved(self._grey)
        sizes = self.strokes, _strokes(half), _strokes(halved(half))
        return [each / np.sqrt(local_mean(each * each, 7) + 0.06**2) for each in sizes]

    @cached_property
    def hues(self) -> Array:
        """The two colour contrasts of small shapes against what is round them, at half size."""
        colours = self._half.astype(np.float32) + _OFFSET
        contrasts = cv2.GaussianBlur(colours, (5, 5), 1.0) / local_mean(colours, 7)
        return cv2.transform(contrasts, _OPPONENTS[1:])

    @cached_property
    def paper(self) -> Picture:
        """The face without its figures, at half size.

        Closing paints over figures and leaves shadows as they are, hard edges too. So a pale
        tint shows even where a shadow crosses it.
        """
        return cv2.morphologyEx(self._soft, cv2.MORPH_CLOSE, _WIDEST_FIGURE)

    @property
    def inks(self) -> Array:
        """How much darker than the paper, and how tinted, at half size."""
        return np.asarray(opponents(self.paper) - opponents(self._soft))

    @property
    def absorbed(self) -> Array:
        """The share of the paper's blue, green and red that the print takes, at half size."""
        return np.asarray(1 - (self._half + np.float32(1)) / (self.paper + np.float32(1)))

    @cached_property
    def _half(self) -> Picture:
        return halved(self.picture)

    @cached_property
    def _soft(self) -> Picture:
        return cv2.GaussianBlur(self._half, (5, 5), 1.0)


def _strokes(grey: Array) -> Array:
    return np.asarray(cv2.GaussianBlur(grey, (5, 5), 1.1) - local_mean(grey, 7))
