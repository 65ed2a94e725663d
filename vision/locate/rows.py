"""Rows of slots. A row is a quadrilateral from its top left, as the players see it."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.pictures import Array
from vision.quads import Quad, extent, frame, mapping, project, turned

_UNIT = frame((1, 1)) + 0.5
_ROW_HEIGHT = 1.16  # in cards


def slots_of(row: Quad, count: int) -> list[Quad]:
    """The row in equal parts, in perspective."""
    to_picture = mapping(_UNIT * (count, 1), row)
    return [project(_UNIT + np.array([slot, 0]), to_picture) for slot in range(count)]


def within(quad: Quad, points: Array) -> Array:
    """The points as shares of the way across and down this shape: (0.5, 0.5) is its middle."""
    return project(points, mapping(quad, _UNIT))


def off_centre(slot: Quad, card: Quad) -> float:
    """How far a card's middle is from the slot's: 0.5 is on the slot's edge."""
    return float(abs(within(slot, card).mean(axis=0) - 0.5).max())


def propose_rows(cards: Sequence[Quad], counts: Sequence[int]) -> list[Quad] | None:
    """Rows of so many slots around these cards, each of which starts at its top left.

    A row needs two cards. One with empty slots is taken to be filled from the right.
    """
    if len(cards) < 2:
        return None
    cards = _same_way_up(cards)
    lines = _lines(cards)
    fullest = sorted(lines, key=len, reverse=True)[: len(counts)]
    chosen = [line for line in lines if len(line) > 1 and any(line is each for each in fullest)]
    if len(chosen) < len(counts):
        return None
    return [_row_around(line, count) for line, count in zip(chosen, counts, strict=True)]


def _same_way_up(cards: Sequence[Quad]) -> list[Quad]:
    """Turn round those that lie against most of the others."""
    tops = np.array([card[1] - card[0] for card in cards])
    usual = tops[np.sign(tops @ tops.T).sum(axis=1).argmax()]
    return [
        card if top @ usual > 0 else turned(card, 2) for card, top in zip(cards, tops, strict=True)
    ]


def _lines(cards: Sequence[Quad]) -> list[list[Quad]]:
    """Cards side by side: the top line first, each from the left."""
    across = np.mean([card[1] - card[0] + card[2] - card[3] for card in cards], axis=0)
    across /= np.linalg.norm(across)
    down = np.array([-across[1], across[0]])
    lines: list[list[Quad]] = []
    for card in sorted(cards, key=lambda card: card.mean(axis=0) @ across):
        for line in lines:
            if abs((card - line[-1]).mean(axis=0) @ down) < extent(card)[1] / 2:
                line.append(card)
                break
        else:
            lines.append([card])
    return sorted(lines, key=lambda line: np.mean(line, axis=(0, 1)) @ down)


def _row_around(line: Sequence[Quad], count: int) -> Quad:
    widths = np.array([extent(card)[0] for card in line])
    steps = np.linalg.norm(np.diff(np.mean(line, axis=1), axis=0), axis=1)
    steps /= (widths[1:] + widths[:-1]) / 2
    # In card widths. Where no two cards are neighbours, the shortest step is several slots.
    pitch = float(steps.min() / max(1, steps.min() // 1.05))
    places = np.concatenate([[0], np.cumsum(np.round(steps / pitch))])
    pitch = float(steps.sum() / max(1, places[-1]))
    laid = np.concatenate([_UNIT + np.array([place * pitch, 0]) for place in places])
    to_picture, _ = cv2.findHomography(laid, np.concatenate(line))
    right = places[-1] * pitch + (1 + pitch) / 2
    corner = np.array([right - count * pitch, (1 - _ROW_HEIGHT) / 2])
    return project(corner + _UNIT * (count * pitch, _ROW_HEIGHT), to_picture)
