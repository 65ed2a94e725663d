"""Reading a patch of table, from one still picture to the next."""

from statistics import median

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.match.recogniser import Recogniser
from vision.patches.groups import grouped
from vision.pictures import Picture
from vision.quads import as_quad, extent
from vision.readings import PatchReading


class PatchReader:
    """One for each patch. Readings' corners count from the top left of the patch's box."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser

    def read(self, picture: Picture, corners: ArrayLike) -> PatchReading:
        left, top, width, height = cv2.boundingRect(np.maximum(as_quad(corners), 0))
        seen = self._recogniser.read_photo(picture[top : top + height, left : left + width])
        widths = [min(extent(as_quad(card.corners))) for card in seen.cards]
        return PatchReading(grouped(seen.cards), median(widths) if widths else None)
