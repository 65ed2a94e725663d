"""How well a card in a picture fits an enrolled one, however it was found."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.locate.faces import HALF, Face, halved, local_mean, opponents
from vision.match.compare.aligning import Aligner
from vision.match.compare.exposure import exposed_like
from vision.match.compare.inks import Inks
from vision.match.compare.overlay import Overlay
from vision.match.compare.titles import other_print
from vision.pictures import Array
from vision.tuning import FitLimits, Tuning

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
    enrolled: Face
    known: Face  # the enrolled one, exposed as the card in the picture is
    fullness: float  # of the enrolled face: 0 for a few figures on paper, 1 for a full picture
    shown: float  # of its strokes: are there
    clash: float  # of its strokes: have other strokes in their place
    extra: float  # strokes where it has none, against those that it has
    hue: float  # likeness of colour contrasts
    tone: float  # likeness of tints and fills
    clear: Array  # at half size, 1 where nothing lies on it and no glare has bleached it
    tuning: Tuning

    @property
    def limits(self) -> FitLimits:
        return self.tuning.fit

    @cached_property
    def overlay(self) -> Overlay:
        return Overlay(self.known, self.face)

    @cached_property
    def inks(self) -> Inks:
        return Inks(self.known, self.face, self.clear, self.tuning.inks)

    @property
    def ink_gap(self) -> float:
        return self.inks.gap(self.tuning.inks.recoloured.at(self.fullness))

    @cached_property
    def same_inks(self) -> bool:
        if self.face.under or self.fullness > self.tuning.inks.most_pictured:
            return True  # Ink is measured against paper, and none can be made out.
        if self.ink_gap > self.tuning.inks.most_gap.at(self.fullness):
            return False
        if not self.is_sparse:
            return True
        burnt = self.known is not self.enrolled
        filled_alike = not burnt or self.inks.is_filled_alike(self.enrolled)
        return filled_alike and not self.inks.has_another_figure()

    @property
    def is_sparse(self) -> bool:
        return self.fullness <= self.tuning.inks.most_fullness

    @cached_property
    def has_other_print(self) -> bool:
        """On bare paper, another word is too much of the print to have fitted at all."""
        limits = self.tuning.titles
        return not self.is_sparse and other_print(self.overlay, limits) > limits.most_other

    @property
    def misfit(self) -> float:
        tone = (1 - self.tone) * (1 - self.fullness / 2)
        return (1 - self.shown) + self.extra / 4 + (1 - self.hue) / 2 + tone

    @property
    def is_rival(self) -> bool:
        return self.shown > self.limits.rival_shown and self.hue > self.limits.rival_hue

    @property
    def same_art(self) -> bool:
        """Whether it is so good that no more than a number or a cube can differ."""
        return self.good and self.misfit < self.limits.same_art_misfit.at(self.fullness)

    @property
    def good(self) -> bool:
        return self.plausible and self.same_inks

    @property
    def plausible(self) -> bool:
        """Whether nothing speaks against it that cubes or glare would not explain.

        A full picture is known from part of it. A card with a few pips must show them all.
        """
        limits, fullness = self.limits, self.fullness
        # What little shows of a card under another must be more nearly right.
        leeway = min(fullness, limits.leeway_under) if self.face.under else fullness
        return (
            not (self.face.under and self.is_sparse)
            and self.shown > limits.least_shown.at(leeway)
            and self.clash < limits.most_clash.at(leeway)
            and self.extra < limits.most_extra.at(fullness)
            and self.hue > limits.least_hue.at(fullness)
            and self.tone > limits.least_tone.at(fullness)
        )

    def beats(self, other: "Fit") -> bool:
        """Clearly, that is: cards that share only a frame all fit a stranger about equally."""
        margin = max(self.limits.winning_margin, self.limits.winning_share * self.misfit)
        return other.misfit > self.misfit + margin


class Template:
    """An enrolled face, made ready to be compared with many."""

    def __init__(self, face: Face, tuning: Tuning, like: "Template | None" = None) -> None:
        """`like` is the same face in another exposure."""
        self.face, self._tuning, self._limits = face.alone(), tuning, tuning.fit
        self._aligner: Aligner = like._aligner if like else Aligner(face)
        self._strokes, self._hues = face.strokes, face.hues
        self._inks = face.inks * _COLOUR_GAIN
        self._power = _power(face.strokes, face.strokes)
        self._printed = self._inked(self._power) * _INSIDE
        self._contrast = local_mean(np.sqrt(self._power), 7) + 1e-3
        self.fullness: float = like.fullness if like else _fullness(face, tuning.fit)
        # Under a colour cast, black on white has some colour contrast too.
        self._grey_hue = 0.01 + 0.16 * np.sqrt(
            np.vdot(self._power, self._printed) / self._printed.sum()
        )
        # Tints are judged near the print, and less on its edges, where blur would count.
        near = cv2.GaussianBlur(self._printed**2, (0, 0), 2.5)
        edges = cv2.GaussianBlur(halved(face.strokes**2), (3, 3), 0.7)
        self._flats = near * _INSIDE / (1 + 25 * edges / (edges[_MIDDLE > 0].max() + 1e-6))

    def fit(self, rough: Face) -> Fit | None:
        face = self._aligner.align(rough, self._limits)
        if face is None or face.visible.mean() < self._limits.least_visible:
            return None
        if face.burnt < self.face.burnt + self._limits.overexposed:
            return self._measure(face, self.face)
        burnt = Template(exposed_like(self.face, face), self._tuning, self)
        # With its print burnt away, any card would fit a sheet of paper.
        left = np.minimum(burnt._printed, self._printed).sum() / (self._printed.sum() + 1e-3)
        return (burnt if left > self._limits.least_unburnt else self)._measure(face, self.face)

    def _measure(self, face: Face, enrolled: Face) -> Fit:
        known = self._printed * face.visible
        power = _power(face.strokes, face.strokes)
        likeness = _power(face.strokes, self._strokes) / np.sqrt(power * self._power + 1e-10)
        unlike = np.clip((self._limits.same_stroke - likeness) / 0.3, 0, 1)
        printed = self._inked(power) * face.visible
        total = float(known.sum()) + 1e-3
        extra = np.maximum(printed - self._inked(self._power), 0) * _MIDDLE
        # Colours are judged where nothing lies on the card and no glare has bleached it.
        gain = local_mean(np.sqrt(power), 7) / self._contrast
        usual = float(np.vdot(np.minimum(gain, 2), known)) / total
        unbleached = np.minimum(gain / (0.8 * usual + 1e-6), 1) ** 2
        covered = cv2.blur(unlike * np.maximum(printed, known), (7, 7))
        clear = np.clip(1 - 3 * covered, 0, 1) * unbleached * face.visible
        return Fit(
            face,
            enrolled,
            self.face,
            fullness=self.fullness,
            shown=float(np.vdot(known, 1 - unlike)) / total,
            clash=float(np.vdot(np.minimum(known, printed), unlike)) / total,
            extra=float(np.vdot(extra, unlike)) / total,
            hue=_cosine(face.hues, self._hues, clear * known, floor=self._grey_hue),
            tone=self._tone(face.inks * _COLOUR_GAIN, clear * self._flats),
            clear=clear,
            tuning=self._tuning,
        )

    def _inked(self, power: Array) -> Array:
        return np.asarray(power / (power + self._limits.faintest_stroke**2))

    def _tone(self, inks: Array, weights: Array) -> float:
        """Cameras differ in how vivid they make colours, so that is evened out a little first."""
        seen, known = (
            weights.ravel() @ (each * each).reshape(-1, 3) + 1e-6 for each in (inks, self._inks)
        )
        vivid = np.clip(np.sqrt(known[1:].sum() / known[0] * seen[0] / seen[1:].sum()), 0.67, 1.5)
        return _cosine(inks * np.array([1, vivid, vivid], np.float32), self._inks, weights, floor=0)


def _fullness(face: Face, limits: FitLimits) -> float:
    colours = opponents(halved(face.picture)).reshape(-1, 3)
    paper = np.median(colours[colours[:, 0] >= np.percentile(colours[:, 0], 60)], axis=0)
    apart = np.abs(colours - paper) * np.array([1, 3, 3])
    bare = (apart.max(axis=1) < 0.25).mean()
    return float(np.clip((limits.most_paper - bare) / 0.2, 0, 1))


def _power(one: Array, other: Array) -> Array:
    # A running sum of squares can end a hair under zero.
    return np.asarray(local_mean(halved(one * other), 3) + 1e-7)


def _cosine(one: Array, other: Array, weights: Array, floor: float) -> float:
    """Two pictures that both stay under `floor` are alike, whatever their noise."""
    weights = cv2.merge([weights] * one.shape[2])
    quiet = floor**2 * float(weights.sum()) + 1e-9
    weighted = one * weights
    powers = (np.vdot(weighted, one) + quiet) * (np.vdot(other * weights, other) + quiet)
    return float((np.vdot(weighted, other) + quiet) / np.sqrt(powers))
