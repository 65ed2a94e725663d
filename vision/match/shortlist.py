"""Which enrolled faces a place might show, by thumbnails, before any is looked at closely."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.locate.faces import local_mean, opponents
from vision.pictures import Array
from vision.quads import Quad, Scene, frame, grown, mapping, project, turned

# A face is cut as a square, so that it turns by quarters. Every other pixel of its middle is kept.
_SIDE = 48
_BORDER = 4
_WINDOW = _SIDE - 2 * _BORDER - 1
KEPT = (_WINDOW + 1) // 2
LENGTH = 3 * KEPT**2


@dataclass(frozen=True)
class Lead:
    """A face that might lie in a quadrilateral, head at its first corner."""

    index: int
    likeness: float
    quad: Quad
    under: Sequence[Quad] = ()  # the cards that lie on it


def thumbnail(scene: Scene, face: Quad) -> Array:
    return np.asarray(_windows(_detail(scene, face, 0), np.array([_BORDER]))[0])


def in_colour(thumbnails: Array) -> bool:
    return bool(np.abs(thumbnails[:, LENGTH // 3 :]).max(initial=0) > 1e-3)


def shortlist(
    thumbnails: Array,
    scene: Scene,
    faces: Sequence[Quad],
    *,
    quarters: Sequence[int] = (0, 1, 2, 3),
    shifts: Sequence[int] = (-2, -1, 0, 1, 2),
    count: int = 16,
) -> list[Lead]:
    """The likeliest leads, best first, with at most one for each face and quarter turn.

    Each of `faces` is tried in each of `quarters`, shifted both ways by 48ths of its size.
    """
    if not len(thumbnails):
        return []
    margin = max(0, max(shifts) - _BORDER)
    starts = np.array(shifts) + _BORDER + margin
    details = [_detail(scene, face, margin) for face in faces]
    windows = [_windows(np.rot90(detail, turn), starts) for turn in quarters for detail in details]
    scores = (np.concatenate(windows) @ thumbnails.T).reshape(len(quarters), -1, len(thumbnails))
    best = scores.max(axis=1)
    leads = []
    for flat in np.argsort(-best, axis=None)[:count].tolist():
        turn, index = divmod(flat, len(thumbnails))
        face, place = divmod(int(scores[turn, :, index].argmax()), len(shifts) ** 2)
        down, across = divmod(place, len(shifts))
        square = frame((_SIDE, _SIDE))
        to_scene = mapping(square, turned(faces[face], quarters[turn]))
        quad = project(square + np.array([shifts[across], shifts[down]]), to_scene)
        leads.append(Lead(index, float(best[turn, index]), quad))
    return leads


def _detail(scene: Scene, face: Quad, margin: int) -> Array:
    """The larger shapes of a face, with strong contrasts damped so that no frame outvotes art."""
    side = _SIDE + 2 * margin
    picture = scene.cut(grown(face, margin / _SIDE), (2 * side, 2 * side))
    colours = opponents(cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA))
    detail = cv2.GaussianBlur(colours, (7, 7), 1.2) - local_mean(colours, 7)
    power = cv2.transform(local_mean(detail * detail, 7), np.ones((3, 3), np.float32))
    return np.asarray(detail / np.sqrt(power + 0.05**2))


def _windows(detail: Array, starts: Array) -> Array:
    """One row of length 1 for each pair of starts, so that products of rows are correlations."""
    planes = np.ascontiguousarray(detail.transpose(2, 0, 1))
    views = sliding_window_view(planes, (3, _WINDOW, _WINDOW))[0, ..., ::2, ::2]
    rows = views[starts[:, None], starts].reshape(-1, LENGTH)
    return np.asarray(rows / np.sqrt(np.einsum("ij,ij->i", rows, rows) + 1e-3)[:, None])
