"""Which cards lie together."""

from collections.abc import Sequence

from vision.quads import as_quad, grown, shared_area
from vision.readings import Reading

# Each card reaches out by this share of its width, so a gap of a finger's breadth still joins.
_REACH = 0.11


def grouped(cards: Sequence[Reading]) -> tuple[tuple[Reading, ...], ...]:
    reaches = [grown(as_quad(card.corners), _REACH, 0.7 * _REACH) for card in cards]
    plain = [index for index, card in enumerate(cards) if card.matched and not card.hidden]
    groups: list[list[int]] = []
    for index in (*plain, *(index for index in range(len(cards)) if index not in plain)):
        near = [g for g in groups if any(shared_area(reaches[index], reaches[i]) for i in g)]
        if index not in plain:
            # What is only remembered, or only looks like a card, doesn't make two groups one.
            near.sort(key=lambda g: -max(shared_area(reaches[index], reaches[i]) for i in g))
            spare = [group for group in near if set(group) & set(plain)][1:]
            near = [group for group in near if group not in spare]
        groups = [g for g in groups if g not in near] + [[*(i for g in near for i in g), index]]
    return tuple(tuple(cards[index] for index in sorted(group)) for group in groups)
