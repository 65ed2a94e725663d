"""A card's face, cut flat, in the forms in which faces are compared.

All start from the logarithm of brightness, less some local level of it, so dim light, a colour
cast and a shadow change little.
"""

from functools import cached_property

import cv2
import numpy as np

from vision.pictures import Array, Picture
from vision.quads import Quad, Scene, grown

SIZE = (96, 136)
HALF = (48, 68)
# A card's rim is left out: it holds sleeve, rounded corners and, in a rough cut, table.
RIM = 0.03

# The offset keeps the noise of dark pixels down.
_OFFSET = 16
_LOG = np.log(np.arange(256, dtype=np.float32) + _OFFSET)
# From blue, green and red to brightness, red against green, and yellow against blue.
_OPPONENTS = np.array([[0.2, 0.45, 0.35], [0, -0.7, 0.7], [-0.6, 0.3, 0.3]], np.float32)
_WIDEST_FIGURE = np.ones((19, 19), np.uint8)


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
    """The part of a scene inside a quadrilateral. Each form is made when first asked for."""

    def __init__(self, scene: Scene, quad: Quad) -> None:
        self.scene = scene
        self.quad = quad
        self.picture = scene.cut(quad, SIZE)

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
        colours = np.ascontiguousarray(opponents(halved(self.picture))[..., 1:])
        return np.asarray(cv2.GaussianBlur(colours, (5, 5), 1.0) - local_mean(colours, 7))

    @cached_property
    def inks(self) -> Array:
        """How much darker than the paper, and how tinted, at half size.

        Closing paints over figures and leaves shadows as they are, hard edges too. So a pale
        tint shows even where a shadow crosses it.
        """
        soft = cv2.GaussianBlur(halved(self.picture), (5, 5), 1.0)
        paper = cv2.morphologyEx(soft, cv2.MORPH_CLOSE, _WIDEST_FIGURE)
        return np.asarray(opponents(paper) - opponents(soft))


def _strokes(grey: Array) -> Array:
    return np.asarray(cv2.GaussianBlur(grey, (5, 5), 1.1) - local_mean(grey, 7))
