"""The eight ways in which a camera's picture can lie: on any side, and mirrored or not."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.pictures import Array, Picture

_ROTATIONS = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}
_MIRROR = np.array([[-1, 0], [0, 1]])
_QUARTER = np.array([[0, -1], [1, 0]])


@dataclass(frozen=True)
class View:
    """What is done to a picture: first left and right change places, then quarters clockwise."""

    turns: int = 0
    mirrored: bool = False

    def of(self, picture: Picture) -> Picture:
        picture = cv2.flip(picture, 1) if self.mirrored else picture
        return cv2.rotate(picture, _ROTATIONS[self.turns % 4]) if self.turns % 4 else picture

    def turned(self, quarters: int) -> "View":
        return View((self.turns + quarters) % 4, self.mirrored)

    def in_a_mirror(self) -> "View":
        return View(-self.turns % 4, not self.mirrored)

    def carry(self, shares: ArrayLike, to: "View") -> Array:
        """Where points, as shares of this view's width and height, lie in another."""
        return np.asarray((np.asarray(shares) - 0.5) @ self._matrix() @ to._matrix().T + 0.5)

    def _matrix(self) -> Array:
        turn = np.linalg.matrix_power(_QUARTER, self.turns % 4)
        return np.asarray(turn @ _MIRROR if self.mirrored else turn)


AS_IT_COMES = View()
VIEWS = tuple(View(turns, mirrored) for mirrored in (False, True) for turns in range(4))
