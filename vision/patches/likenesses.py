"""How each card looked when it was last read, so that a look-alike in its place is noticed."""

from collections.abc import Iterable

import numpy as np

from vision.locate.faces import Face, face_of
from vision.match.compare.fitting import Template
from vision.match.differences import differences
from vision.quads import Scene, as_quad
from vision.readings import Reading
from vision.tuning import DEFAULT_TUNING

_NOISE = 0.08  # in a stroke's contrast


class Likenesses:
    def __init__(self) -> None:
        self._faces: dict[str, Face] = {}

    def note(self, scene: Scene, cards: Iterable[Reading]) -> None:
        self._faces |= {card.card: _face(scene, card).alone() for card in cards if card.card}

    def is_another(self, scene: Scene, card: Reading) -> bool:
        """Whether its art lies there with another number or title. A cube or a cover is neither."""
        if card.card not in self._faces:
            return False
        then, now = self._faces[card.card], _face(scene, card)
        if np.abs(then.strokes - now.alone().strokes).max() < _NOISE:
            return False
        fit = Template(then, DEFAULT_TUNING).fit(now)
        if fit is None or not fit.good:
            return False
        return fit.has_other_print or bool(differences(fit.overlay, fit.fullness, DEFAULT_TUNING))


def _face(scene: Scene, card: Reading) -> Face:
    return Face(scene, face_of(as_quad(card.corners)))
