"""Finding cards by their print, where no outline shows: sleeved, overlapping or on a busy mat."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.locate.faces import SIZE
from vision.pictures import Array, Picture, shrink_to_pixels
from vision.quads import Quad, Scene, area, frame, is_card_shaped, project
from vision.tuning import KeypointLimits

_WORKING_PIXELS = (100_000, 300_000)
_PIXELS_A_CARD = SIZE[0] * SIZE[1]
_PER_FACE, _PER_PHOTO = 250, 8000
_NEIGHBOURS = 4
_ROW = 4 + 128


class Keypoints:
    """Where they lie, how large they are, which way they point, and what they look like."""

    def __init__(
        self, picture: Picture, most: int, limits: KeypointLimits, mask: Array | None = None
    ) -> None:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        # Less blur than usual, for small cards.
        sift = cv2.SIFT.create(nfeatures=most, contrastThreshold=limits.least_contrast, sigma=1.1)
        points, looks = sift.detectAndCompute(grey, mask)
        rows = [(*point.pt, point.size, np.radians(point.angle)) for point in points]
        table = np.array(rows, np.float32).reshape(-1, 4)
        self.places, self.sizes, self.angles = table[:, :2], table[:, 2], table[:, 3]
        self.looks = np.asarray(looks if rows else np.empty((0, 128)), np.uint8)

    @classmethod
    def of_face(cls, scene: Scene, face: Quad, limits: KeypointLimits) -> "Keypoints":
        return cls(scene.cut(face, SIZE), _PER_FACE, limits)

    def packed(self) -> Array:
        return np.column_stack([self.places, self.sizes, self.angles, self.looks])

    @classmethod
    def unpacked(cls, numbers: Array) -> "Keypoints":
        points, table = cls.__new__(cls), numbers.reshape(-1, _ROW)
        points.places, (points.sizes, points.angles) = table[:, :2].copy(), table[:, 2:4].T.copy()
        points.looks = table[:, 4:].astype(np.uint8)
        return points


class KeypointIndex:
    """The keypoints of all faces in one search tree, so that a photo is matched once."""

    def __init__(self, faces: Sequence[Keypoints], limits: KeypointLimits) -> None:
        self._limits = limits
        self._owners = np.repeat(np.arange(len(faces)), [len(face.sizes) for face in faces])
        self._tree = None
        if len(self._owners) > _NEIGHBOURS:
            self._places = np.concatenate([face.places for face in faces])
            self._sizes = np.concatenate([face.sizes for face in faces])
            self._angles = np.concatenate([face.angles for face in faces])
            self._looks = rooted(np.concatenate([face.looks for face in faces]))
            # The trees are random; the same deck should always give the same answers.
            cv2.setRNGSeed(0)
            self._tree = cv2.flann.Index(self._looks, {"algorithm": 1, "trees": 2})

    def find(self, picture: Picture, taken: Sequence[Quad] = ()) -> Iterator[tuple[int, Quad]]:
        """Which face may lie where, outside `taken`, the best supported first."""
        if self._tree is None:
            return
        # The cards that have been seen show how fine a look the others need.
        shares = (_PIXELS_A_CARD / area(card) for card in taken)
        pixels = max(shares, default=1) * picture.shape[0] * picture.shape[1]
        small = shrink_to_pixels(picture, int(np.clip(pixels, *_WORKING_PIXELS)))
        scale = np.float32(picture.shape[1] / small.shape[1])
        mask = np.full(small.shape[:2], 255, np.uint8)
        for quad in taken:
            cv2.fillConvexPoly(mask, (quad / scale).astype(np.int32), [0])
        rows = [np.empty((0, _ROW), np.float32)]
        for left, top, width, height in _busy_parts(small, mask):
            part = np.s_[top : top + height, left : left + width]
            rows.append(Keypoints(small[part], _PER_PHOTO, self._limits, mask[part]).packed())
            rows[-1][:, :2] += (left, top)
        seen = Keypoints.unpacked(np.concatenate(rows))
        if len(seen.sizes) < self._limits.least_matches:
            return
        nearest, distances = self._tree.knnSearch(
            rooted(seen.looks), _NEIGHBOURS, params={"checks": 16}
        )
        # A match must stand out from the last neighbour; those between may share a frame with it.
        points, rank = np.nonzero(
            distances[:, :-1] < self._limits.most_distance * distances[:, -1:]
        )
        known = np.asarray(nearest[points, rank], np.intp)
        for owner, group in self._groups(seen, points, known):
            face = _face_quad(self._places[known[group]], seen.places[points[group]], self._limits)
            if face is not None and area(face) < 2 * mask.size:
                yield owner, (face + 0.5) * scale - 0.5

    def _groups(self, seen: Keypoints, points: Array, known: Array) -> list[tuple[int, Array]]:
        """Each match says where its card's centre is. Gather those that agree."""
        zoom = seen.sizes[points] / self._sizes[known]
        turn = np.exp(1j * (seen.angles[points] - self._angles[known]))
        inward = (np.array(SIZE) / 2 - self._places[known]) @ np.array([1, 1j])
        centres = seen.places[points] @ np.array([1, 1j]) + inward * zoom * turn
        limits, owners, groups = self._limits, self._owners[known], []
        gap = limits.most_centre_gap * SIZE[0]
        for owner in np.flatnonzero(np.bincount(owners) >= limits.least_matches).tolist():
            own = np.flatnonzero(owners == owner)
            agree = (
                (np.abs(centres[own, None] - centres[own]) < gap * zoom[own, None])
                & (np.abs(np.log(zoom[own, None] / zoom[own])) < limits.most_zoom_gap)
                & (np.abs(turn[own, None] - turn[own]) < limits.most_turn_gap)
            )
            while agree.sum(axis=1).max() >= limits.least_matches:
                group = agree[agree.sum(axis=1).argmax()].copy()
                groups.append((owner, own[group]))
                agree[group] = agree[:, group] = False
        return sorted(groups, key=lambda group: -len(group[1]))[: limits.most_cards]


def _busy_parts(picture: Picture, mask: Array) -> list[cv2.typing.Rect]:
    """Round the places, where the mask is set, in which enough stands out to be a small card."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    strokes = cv2.absdiff(cv2.blur(grey, (3, 3)), cv2.blur(grey, (7, 7))) > 6
    strokes &= cv2.erode(mask, np.ones((17, 17))) > 0
    nearby = cv2.boxFilter(strokes.view(np.uint8), cv2.CV_16U, (81, 81), normalize=False)
    busy = (nearby >= 60).view(np.uint8)
    while True:  # until no two boxes overlap
        contours, _ = cv2.findContours(busy, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        boxes = [cv2.boundingRect(contour) for contour in contours]
        if all(len(contour) <= 4 for contour in contours):
            return boxes
        for box in boxes:
            cv2.rectangle(busy, box, [1], cv2.FILLED)


def rooted(looks: Array) -> Array:
    """RootSIFT: the roots of histograms compare better than the histograms."""
    shares = looks.astype(np.float32)
    shares /= shares.sum(axis=1, keepdims=True) + 1
    return np.asarray(np.sqrt(shares, out=shares))


def _face_quad(known: Array, seen: Array, limits: KeypointLimits) -> Quad | None:
    """In perspective if the matches are many and spread over the face, else as a parallelogram."""
    if len(known) >= limits.least_for_perspective:
        matrix, inliers = cv2.findHomography(known, seen, cv2.USAC_FAST, 3, maxIters=300)
        if matrix is not None and inliers.sum() >= limits.least_in_perspective:
            spread = cv2.contourArea(cv2.convexHull(known[inliers[:, 0] > 0]))
            quad = project(frame(SIZE), matrix)
            if spread > limits.least_spread * SIZE[0] * SIZE[1] and is_card_shaped(quad):
                return quad
    matrix, inliers = cv2.estimateAffine2D(known, seen, ransacReprojThreshold=4, maxIters=200)
    if matrix is None or len(np.unique(seen[inliers[:, 0] > 0], axis=0)) < 4:
        return None
    quad = project(frame(SIZE), np.vstack([matrix, [0, 0, 1]]))
    return quad if is_card_shaped(quad) else None
