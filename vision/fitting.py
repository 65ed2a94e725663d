"""How well a card in a picture fits an enrolled one, however it was found."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.aligning import Stencil
from vision.faces import HALF, Face, halved, local_mean, opponents
from vision.pictures import Array

_FAINTEST = 0.025  # contrast, in log brightness, that counts as half printed
_COLOUR_GAIN = np.array([1, 1.5, 1], np.float32)


def _fading(start: float, end: float) -> Array:
    """0 at the edge of a face, rising to 1 between these shares of the way across it."""
    across, down = (np.minimum(t, 1 - t) for t in ((np.arange(n) + 0.5) / n for n in HALF))
    inward = np.minimum(across[None, :], down[:, None])
    return np.asarray(np.clip((inward - start) / (end - start), 0, 1), np.float32)


_INSIDE = _fading(0.02, 0.08)
_MIDDLE = _fading(0.08, 0.16)


@dataclass(frozen=True)
class Fit:
    """The numbers are shares, from 0 to about 1."""

    face: Face  # the card in the picture, cut so that it lies on the enrolled one
    bare: float  # of the enrolled face's area: is plain paper
    shown: float  # of its strokes: are there
    clash: float  # of its strokes: have other strokes in their place
    extra: float  # strokes where it has none, against those that it has
    hue: float  # likeness of colour contrasts
    tone: float  # likeness of tints and fills
    clashes: Array  # at half size, true where it has other strokes

    @property
    def misfit(self) -> float:
        return (
            (1 - self.shown)
            + self.extra / 4
            + (1 - self.hue) / 2
            + (1 - self.tone) * (1 - self.rich / 2)
        )

    @property
    def close(self) -> bool:
        """Whether this is a rival to be beaten."""
        return self.shown > 0.5 and self.hue > 0.3

    @property
    def same_art(self) -> bool:
        """Whether it is so good that no more than a number or a cube can differ."""
        return self.good and self.misfit < 0.06 + 0.22 * self.rich

    @property
    def rich(self) -> float:
        """From 0 for a few figures on paper, to 1 for a full picture."""
        return float(np.clip((0.6 - self.bare) / 0.2, 0, 1))

    @property
    def good(self) -> bool:
        """Whether nothing speaks against it that cubes or glare would not explain.

        A full picture is known from part of it. A card with a few pips must show them all.
        """
        rich = self.rich
        return (
            self.shown > 0.9 - 0.25 * rich
            and self.clash < 0.08 + 0.12 * rich
            and self.extra < 0.18 + 0.1 * rich
            and self.hue > 0.75 - 0.05 * rich
            and self.tone > 0.9 - 0.45 * rich
        )


class Pattern:
    """An enrolled face, made ready to be compared with many."""

    def __init__(self, face: Face) -> None:
        self._stencil = Stencil(face)
        self._strokes, self._hues = face.strokes, face.hues
        self._inks = face.inks * _COLOUR_GAIN
        self._power = _power(face.strokes, face.strokes)
        self._printed = _printed(self._power) * _INSIDE
        self._contrast = local_mean(np.sqrt(self._power), 7) + 1e-3
        self._bare = _bare_share(face)
        # Under a colour cast, black on white has some colour contrast too.
        self._grey_hue = 0.01 + 0.16 * np.sqrt(
            np.vdot(self._power, self._printed) / self._printed.sum()
        )
        # Tints are judged near the print, and less on its edges, where blur would count.
        near = cv2.GaussianBlur(self._printed**2, (0, 0), 2.5)
        edges = cv2.GaussianBlur(halved(face.strokes**2), (3, 3), 0.7)
        self._flats = near * _INSIDE / (1 + 25 * edges / (edges[_MIDDLE > 0].max() + 1e-6))

    def fit(self, rough: Face) -> Fit | None:
        face = self._stencil.align(rough)
        return None if face is None else self._measure(face)

    def _measure(self, face: Face) -> Fit:
        power = _power(face.strokes, face.strokes)
        likeness = _power(face.strokes, self._strokes) / np.sqrt(power * self._power + 1e-10)
        unlike = np.clip((0.8 - likeness) / 0.3, 0, 1)
        printed = _printed(power)
        total = float(self._printed.sum()) + 1e-3
        extra = np.maximum(printed - _printed(self._power), 0) * _MIDDLE
        # Colours are judged where nothing lies on the card and no glare has bleached it.
        gain = local_mean(np.sqrt(power), 7) / self._contrast
        usual = float(np.vdot(np.minimum(gain, 2), self._printed)) / total
        unbleached = np.minimum(gain / (0.8 * usual + 1e-6), 1) ** 2
        covered = cv2.blur(unlike * np.maximum(printed, self._printed), (7, 7))
        clear = np.clip(1 - 3 * covered, 0, 1) * unbleached
        return Fit(
            face,
            bare=self._bare,
            shown=float(np.vdot(self._printed, 1 - unlike)) / total,
            clash=float(np.vdot(np.minimum(self._printed, printed), unlike)) / total,
            extra=float(np.vdot(extra, unlike)) / total,
            hue=_cosine(face.hues, self._hues, clear * self._printed, floor=self._grey_hue),
            tone=self._tone(face.inks * _COLOUR_GAIN, clear * self._flats),
            clashes=np.minimum(self._printed, printed) * unlike > 0.5,
        )

    def _tone(self, inks: Array, weights: Array) -> float:
        """Cameras differ in how vivid they make colours, so that is evened out a little first."""
        seen, known = (
            weights.ravel() @ (each * each).reshape(-1, 3) + 1e-6 for each in (inks, self._inks)
        )
        vivid = np.clip(np.sqrt(known[1:].sum() / known[0] * seen[0] / seen[1:].sum()), 0.67, 1.5)
        return _cosine(inks * np.array([1, vivid, vivid], np.float32), self._inks, weights, floor=0)


def _bare_share(face: Face) -> float:
    colours = opponents(halved(face.picture)).reshape(-1, 3)
    paper = np.median(colours[colours[:, 0] >= np.percentile(colours[:, 0], 60)], axis=0)
    apart = np.abs(colours - paper) * np.array([1, 3, 3])
    return float((apart.max(axis=1) < 0.25).mean())


def _power(one: Array, other: Array) -> Array:
    # A running sum of squares can end a hair under zero.
    return np.asarray(local_mean(halved(one * other), 3) + 1e-7)


def _printed(power: Array) -> Array:
    return np.asarray(power / (power + _FAINTEST**2))


def _cosine(one: Array, other: Array, weights: Array, floor: float) -> float:
    """Two pictures that both stay under `floor` are alike, whatever their noise."""
    weights = cv2.merge([weights] * one.shape[2])
    quiet = floor**2 * float(weights.sum()) + 1e-9
    weighted = one * weights
    powers = (np.vdot(weighted, one) + quiet) * (np.vdot(other * weights, other) + quiet)
    return float((np.vdot(weighted, other) + quiet) / np.sqrt(powers))
