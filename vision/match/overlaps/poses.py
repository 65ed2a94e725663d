"""Where cards may lie, from the keypoints of a strip.

A strip has few, and a frame or a logo that many cards share gives most of them. So every face's
matches vote together on where a card lies, and which card it is can be settled later.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from vision.locate.faces import SIZE
from vision.locate.keypoints import Keypoints, rooted
from vision.pictures import Array, Picture
from vision.quads import Quad, frame
from vision.tuning import KeypointLimits

_PER_TILE = 2500
_MOST_PIXELS, _TILE, _MARGIN = 2_000_000, 400, 16
_FAINTEST = 2  # greys
_NEIGHBOURS = 3
_MOST_DISTANCE = 0.2  # squared, between two keypoints' looks
_ZOOM_GAP, _TURN_GAP = 0.35, 0.3  # a logarithm, and about radians
_NEAR, _DRIFT = 3, 0.16  # a face's pixels, and so much of the way to the other keypoint
_LEAST_VOTES = 3
_COMPLEX = np.array([1, 1j])
_CORNERS = frame(SIZE) @ _COMPLEX


@dataclass(frozen=True, eq=False)
class Pose:
    """Matches that agree: places on a face, and the same in the picture."""

    known: Array
    seen: Array

    @cached_property
    def points(self) -> Array:
        return _points(np.unique(self.seen))

    def face(self, like: Quad | None) -> Quad:
        """With `like`, it has the size and the slant of that face."""
        slant = np.eye(2)
        if like is not None:
            across, down = (
                like[1] - like[0] + like[2] - like[3],
                like[3] - like[0] + like[2] - like[1],
            )
            slant = np.array([across, down]) / (2 * np.array(SIZE)[:, None])
        known, seen = self.known, _points(self.seen) @ np.linalg.inv(slant) @ _COMPLEX
        turn = np.vdot(known - known.mean(), seen - seen.mean())
        turn /= np.var(known) * len(known) if like is None else abs(turn)
        return np.float32(_points((_CORNERS - known.mean()) * turn + seen.mean()) @ slant)  # type: ignore[return-value]


class PoseIndex:
    def __init__(self, faces: Sequence[Keypoints], limits: KeypointLimits) -> None:
        self._limits = limits
        self._places = np.concatenate([face.places for face in faces]) @ _COMPLEX
        self._arrows = np.concatenate([_arrows(face) for face in faces])
        self._looks = rooted(np.concatenate([face.looks for face in faces]))
        cv2.setRNGSeed(0)
        enough = len(self._places) > _NEIGHBOURS
        self._tree = cv2.flann.Index(self._looks, {"algorithm": 1, "trees": 2}) if enough else None

    def find(self, picture: Picture, mask: Array, width: float, leeway: float) -> list[Pose]:
        """Where `mask` is set, for cards so wide within a factor. The best supported come first."""
        left, top, across, down = cv2.boundingRect(mask)
        scale = max(width / SIZE[0], 0.75, (across * down / _MOST_PIXELS) ** 0.5)
        size = round(across / scale), round(down / scale)
        if self._tree is None or min(size) < SIZE[0] // 4:
            return []
        part = np.s_[top : top + down, left : left + across]
        small = cv2.resize(picture[part], size, interpolation=cv2.INTER_AREA)
        tiles = list(self._in_tiles(small, cv2.resize(mask[part], size)))
        if not tiles:
            return []
        places, arrows, looks = (np.concatenate(each) for each in zip(*tiles, strict=True))
        nearest, gaps = self._tree.knnSearch(rooted(looks), _NEIGHBOURS, params={"checks": 24})
        points, rank = np.nonzero(gaps < np.minimum(_MOST_DISTANCE, 2 * gaps[:, :1] + 0.02))
        known = np.asarray(nearest[points, rank], np.intp)
        turns = arrows[points] * scale / self._arrows[known]
        sized = np.abs(np.log(np.abs(turns) * SIZE[0] / width)) < _ZOOM_GAP + np.log(leeway)
        places = (
            (places + 0.5) * (across / size[0], down / size[1]) - 0.5 + (left, top)
        ) @ _COMPLEX
        votes = Pose(self._places[known[sized]], places[points[sized]])
        return _gathered(votes, turns[sized], np.flatnonzero(rank[sized] == 0))

    def _in_tiles(self, picture: Picture, mask: Array) -> Iterator[tuple[Array, Array, Array]]:
        """SIFT takes over 200 bytes a pixel, and bare table needs no look."""
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        strokes = cv2.absdiff(cv2.blur(grey, (3, 3)), cv2.blur(grey, (7, 7))) > _FAINTEST
        mask = mask & cv2.dilate(strokes.view(np.uint8), np.ones((15, 15)))
        for top, left in product(*(range(0, side, _TILE) for side in mask.shape)):
            x, y, width, height = cv2.boundingRect(mask[top : top + _TILE, left : left + _TILE])
            if min(width, height) < 4:
                continue
            start, end = (
                np.array([left + x, top + y]),
                np.array([left + x + width, top + y + height]),
            )
            corner = np.maximum(start - _MARGIN, 0)
            part = np.s_[corner[1] : end[1] + _MARGIN, corner[0] : end[0] + _MARGIN]
            seen = Keypoints(picture[part], _PER_TILE, self._limits, mask[part])
            places = seen.places + corner
            if (own := ((places >= start) & (places < end)).all(axis=1)).any():
                yield places[own], _arrows(seen)[own], seen.looks[own]


def _gathered(votes: Pose, turns: Array, nearest: Array) -> list[Pose]:
    """Each `nearest` match is a guess at a whole pose. Those that others bear out are kept."""
    known, seen = votes.known, votes.seen
    centres = seen + (_CORNERS.mean() - known) * turns
    order = np.argsort(centres.real)
    reach = 0.4 * SIZE[0] * np.abs(turns)
    starts, ends = (np.searchsorted(centres.real[order], centres.real + s * reach) for s in (-1, 1))
    backers = []
    for vote, turn in zip(nearest.tolist(), turns[nearest].tolist(), strict=True):
        near = order[starts[vote] : ends[vote]]
        near = near[np.abs(centres[near] - centres[vote]) < reach[vote]]
        if len(near) < _LEAST_VOTES:
            continue
        near = near[np.abs(turns[near] / turn - 1) < np.hypot(_ZOOM_GAP, _TURN_GAP)]
        way = known[near] - known[vote]
        off = np.abs((seen[near] - seen[vote]) / turn - way)
        backers.append(near[(off < _NEAR + _DRIFT * np.abs(way)) & (np.abs(way) < SIZE[1])])
    poses, free = [], np.ones(len(turns), bool)
    for group in sorted(backers, key=len, reverse=True):
        if len(group) < _LEAST_VOTES or free[group].mean() < 0.5:
            continue
        kept = _rigid(votes, group)
        if min(len(np.unique(each[kept].round())) for each in (seen, known)) >= _LEAST_VOTES:
            poses.append(Pose(known[kept], seen[kept]))
            free[kept] = False
        else:
            free[group] = False
    return sorted(poses, key=lambda pose: -len(pose.points))


def _rigid(votes: Pose, group: Array) -> Array:
    _, inliers = cv2.estimateAffinePartial2D(
        _points(votes.seen[group]),
        _points(votes.known[group]),
        ransacReprojThreshold=_NEAR,
        maxIters=60,
        refineIters=0,
    )
    return np.asarray(group[:0] if inliers is None else group[inliers[:, 0] > 0])


def _points(places: Array) -> Array:
    return np.stack([places.real, places.imag], axis=1)


def _arrows(points: Keypoints) -> Array:
    return np.asarray(points.sizes * np.exp(1j * points.angles))
