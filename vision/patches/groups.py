"""Which cards lie together."""

from collections.abc import Sequence

from vision.quads import as_quad, grown, shared_area
from vision.readings import Reading

# Each card reaches out by this share of its width, so a gap of a finger's breadth still joins.
_REACH = 0.11


def grouped(cards: Sequence[Reading]) -> tuple[tuple[Reading, ...], ...]:
    reaches = [grown(as_quad(card.corners), _REACH, 0.7 * _REACH) for card in cards]
    groups: list[list[int]] = []
    for index in sorted(range(len(cards)), key=lambda index: not cards[index].matched):
        near = [g for g in groups if any(shared_area(reaches[index], reaches[i]) for i in g)]
        # What only looks like a card is too roughly placed to make two groups one.
        near = near if cards[index].matched else near[:1]
        groups = [g for g in groups if g not in near] + [[*(i for g in near for i in g), index]]
    return tuple(tuple(cards[index] for index in sorted(group)) for group in groups)
