"""How well placed a square is for the rest of a shopping list."""

from collections.abc import Iterable, Sequence, Set
from functools import lru_cache

from companion.games.bag_or_basket.edition.facts import LANES, STANDS, STANDS_A_LANE
from companion.games.bag_or_basket.model.board import FACES, Board, Square

NEXT_THROW = 0.5
"""What a sure good on the next throw is worth, beside one in the hand."""
A_STEP = 0.08
"""What each square of walking costs."""

IN_LANE = {n: frozenset(STANDS[(n - 1) * STANDS_A_LANE : n * STANDS_A_LANE]) for n in LANES}


class Routes:
    def __init__(self, board: Board) -> None:
        spots, self._lane_of = board.spots, board.layout.lane_of
        stands = [place.stand for place in board.footprints]
        self._next = {
            square: [
                frozenset(
                    stand for stop in board.walks[square, face] for stand in spots[stop].reach
                )
                for face in FACES
            ]
            for square in spots
        }
        beside = {n: [s for s, spot in spots.items() if n in spot.reach] for n in stands}
        steps = {stand: _steps_from(board, squares) for stand, squares in beside.items()}
        self._steps = {square: {n: steps[n][square] for n in stands} for square in spots}
        self._nearest_first = {s: sorted(to, key=to.__getitem__) for s, to in self._steps.items()}
        self._scarcity = {stand: 1 / len(squares) for stand, squares in beside.items()}

    def passing(self, square: Square, wanted: Set[int]) -> float:
        """The worth of stopping here and taking nothing, in goods."""
        nearest = next(filter(wanted.__contains__, self._nearest_first[square]), None)
        walk = self._steps[square][nearest] if nearest else 0
        return NEXT_THROW * self.chance_of(square, wanted) - A_STEP * walk

    def taking(self, square: Square, stand: int, wanted: Set[int]) -> float:
        """A good is worth more if its stand is small, or far from the rest of the list."""
        remoteness = sum(map(self._steps[square].__getitem__, wanted)) / len(wanted)
        relief = self._scarcity[stand] + A_STEP * remoteness
        return 1 + relief + NEXT_THROW * self.chance_of(square, wanted - {stand})

    def chance_of(self, square: Square, stands: Set[int]) -> float:
        """That the next move from here can end in reach of one of these stands."""
        return 1 - sum(map(stands.isdisjoint, self._next[square])) / len(FACES)

    def chance_by_face(self, square: Square, stands: Set[int], faces: Sequence[int]) -> float:
        """The same over these faces, where only the stands of the lane thrown count."""
        reach = self._next[square]
        there = (reach[face - 1] & IN_LANE[self._lane_of(face)] for face in faces)
        return sum(not stands.isdisjoint(each) for each in there) / len(faces)


@lru_cache(maxsize=8)
def routes_on(board: Board) -> Routes:
    return Routes(board)


def _steps_from(board: Board, starts: Iterable[Square]) -> dict[Square, int]:
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for square in queue:
        for near in board.neighbours[square]:
            if near not in steps:
                steps[near] = steps[square] + 1
                queue.append(near)
    return steps
