"""How well placed a square is for the rest of a shopping list."""

from collections.abc import Iterable, Set
from functools import lru_cache

from companion.games.bag_or_basket.board import FACES, Board, Square
from companion.games.bag_or_basket.edition import STANDS

NEXT_THROW = 0.5
"""What a sure good on the next throw is worth, beside one in the hand."""
A_STEP = 0.08
"""What each square of walking costs."""


class Routes:
    def __init__(self, board: Board) -> None:
        spots = board.spots
        self._next = {
            square: [
                frozenset(
                    stand for stop in board.walks[square, face] for stand in spots[stop].reach
                )
                for face in FACES
            ]
            for square in spots
        }
        beside = {n: [s for s, spot in spots.items() if n in spot.reach] for n in STANDS}
        self._steps = {stand: _steps_from(board, squares) for stand, squares in beside.items()}
        self._scarcity = {stand: 1 / len(squares) for stand, squares in beside.items()}

    def passing(self, square: Square, wanted: Set[int]) -> float:
        """The worth of stopping here and taking nothing, in goods."""
        nearest = min((self._steps[stand][square] for stand in wanted), default=0)
        return self._next_throw(square, wanted) - A_STEP * nearest

    def taking(self, square: Square, stand: int, wanted: Set[int]) -> float:
        """A good is worth more if its stand is small, or far from the rest of the list."""
        remoteness = sum(self._steps[other][square] for other in wanted) / len(wanted)
        relief = self._scarcity[stand] + A_STEP * remoteness
        return 1 + relief + self._next_throw(square, wanted - {stand})

    def _next_throw(self, square: Square, wanted: Set[int]) -> float:
        lucky_faces = sum(not wanted.isdisjoint(reach) for reach in self._next[square])
        return NEXT_THROW * lucky_faces / len(FACES)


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
