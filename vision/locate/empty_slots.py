"""Telling an empty slot from one that holds something unknown, by the table round the slots."""

from collections.abc import Sequence
from enum import Enum, auto

import cv2
import numpy as np

from vision.locate.faces import opponents
from vision.pictures import Array, Picture
from vision.quads import Quad, Scene, frame, grown, mapping, project
from vision.tuning import SlotLimits

_AROUND = (96, 128)  # a slot is the middle half of this, each way
_INSIDE = (slice(39, 89), slice(30, 66))
_SAMPLES = 250


class Surface(Enum):
    BARE = auto()
    PATTERNED = auto()  # busy, but no more than the table, and in its colours
    COVERED = auto()


class BareTable:
    def __init__(
        self,
        scene: Scene,
        slots: Sequence[Quad],
        taken: Sequence[Quad],
        learnt: Sequence[Picture],
        limits: SlotLimits,
    ) -> None:
        """`taken` is wherever the table may be hidden; `learnt` are pictures of empty slots."""
        self._scene, self._limits = scene, limits
        self._learnt = [opponents(cv2.resize(picture, (12, 16))) for picture in learnt]
        # All slots have their say, since a hand covers the table round its own.
        samples = np.concatenate([self._table_round(slot, taken) for slot in slots])
        self._colours, self._relief = samples[:, :3], samples[:, 3]
        self._grain = float(np.median(self._relief)) if len(samples) else 0

    def surface(self, slot: Quad) -> Surface:
        if not self._scene.in_view(grown(slot, -0.2)).all():
            return Surface.COVERED
        limits, cut = self._limits, self._cut(slot)[_INSIDE]
        colours, relief = cut[..., :3], cut[..., 3]

        def like(table: Array) -> bool:
            share = _share_like(colours, table, limits.common_colour, limits)
            return share > limits.least_like_table

        busy, grain = float((relief > limits.edge).mean()), float(np.median(relief))
        bar = limits.edge_above_grain * max(grain, self._grain)
        edges = relief > np.clip(bar, limits.edge, 2 * limits.edge)
        plain = busy < limits.most_edges and not _has_long_edge(edges, limits)
        if plain and any(map(like, self._learnt)):
            return Surface.BARE
        if len(self._relief) < _SAMPLES:
            return Surface.BARE if plain else Surface.COVERED
        smoother = grain < limits.least_grain * self._grain - 0.002
        if plain and like(self._colours) and not smoother:
            return Surface.BARE
        usual = float((self._relief > limits.edge).mean())
        if not (
            usual > limits.patterned_edges
            and grain > self._grain / limits.pattern_less_grain
            and usual / limits.pattern_fewer_edges < busy < limits.pattern_most_edges.at(usual)
        ):
            return Surface.COVERED
        # The busier a table, the more colours it may have.
        common = max(limits.pattern_common_colour, limits.pattern_colour_by_edges / usual)
        share = _share_like(colours, self._colours, common, limits)
        return Surface.PATTERNED if share > limits.least_like_pattern else Surface.COVERED

    def _cut(self, slot: Quad) -> Array:
        """A slot and its surroundings: three colours, and how much each pixel stands out."""
        colours = opponents(self._scene.cut(grown(slot, 0.5), _AROUND))
        bright, red, yellow = cv2.split(cv2.absdiff(colours, cv2.blur(colours, (5, 5))))
        return np.dstack([colours, np.maximum(bright, np.maximum(red, yellow))])

    def _table_round(self, slot: Quad, taken: Sequence[Quad]) -> Array:
        to_cut = mapping(grown(slot, 0.5), frame(_AROUND))
        table = np.zeros(_AROUND[::-1], np.uint8)
        cv2.rectangle(table, (10, 14), (_AROUND[0] - 10, _AROUND[1] - 14), [1], cv2.FILLED)
        near = (
            q
            for q in taken
            if np.abs(q.mean(0) - slot.mean(0)).max() < 2 * np.ptp(slot, axis=0).max()
        )
        for quad in near:
            cv2.fillConvexPoly(table, project(quad, to_cut).round().astype(np.int32), [0])
        places = np.argwhere(cv2.erode(table, np.ones((5, 5), np.uint8))[::2, ::2]) * 2
        if len(places):
            places = places[self._scene.in_view(project(places[:, ::-1], np.linalg.inv(to_cut)))]
        return np.asarray(self._cut(slot)[places[:, 0], places[:, 1]])


def _has_long_edge(edges: Array, limits: SlotLimits) -> bool:
    _, _, stats, _ = cv2.connectedComponentsWithStats(edges.view(np.uint8))
    return bool((stats[1:, 2:4].max(axis=1) > limits.longest_edge * edges.shape[1]).any())


def _share_like(colours: Array, table: Array, common: float, limits: SlotLimits) -> float:
    """The share of pixels whose colour is that common on the table, in shadow or under glare."""
    seen, usual = (c.reshape(-1, 3)[:: c.size // (3 * _SAMPLES) + 1] for c in (colours, table))
    brighter = seen[:, None, 0] - usual[:, 0]
    # Glare adds white and so fades colours, and they measure paler in deep shadow too.
    faded = np.exp(-1.5 * np.maximum(brighter, -brighter / 3))
    alike = brighter > -limits.deepest_shadow
    for tint in (1, 2):
        own, theirs = seen[:, None, tint], usual[:, tint]
        slack = limits.same_tint.start + limits.same_tint.change * np.abs(theirs)
        alike &= own > np.minimum(theirs, theirs * faded) - slack
        alike &= own < np.maximum(theirs, theirs * faded) + slack
    return float((alike.mean(axis=1) > common).mean())
