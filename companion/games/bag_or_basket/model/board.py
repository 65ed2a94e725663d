"""The store's floor: its squares, what each reaches, and every walk, worked out once."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from companion.engine.words import Words, say
from companion.games.bag_or_basket.edition.facts import (
    LANES,
    SHELVES,
    STANDS,
    STANDS_A_LANE,
    Edition,
    Layout,
)

Square = str
"""`3-5` is the fifth square of lane 3. The aisles are `F1` to `F16` and `B1` to `B16`."""

FACES = range(1, 7)
LANE_SPACING = 3


class Spot(Struct, frozen=True):
    """A square. Columns count from 1 at the left, and rows from 0 at the front aisle."""

    square: Square
    name: Words
    column: int
    row: int
    lane: int | None
    """The lane whose camera sees it; None if it is shaded."""
    reach: tuple[int, ...]


class Footprint(Struct, frozen=True):
    """Where a stand is drawn, in squares: its front left corner and its size."""

    stand: int
    column: float
    row: float
    width: float
    depth: float


class Board:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.width, self.depth = LANE_SPACING * layout.lanes, layout.lane_length + 3
        """In squares, with the stands at either side and on the back wall."""
        self.spots = {spot.square: spot for spot in _spots(layout)}
        self.shaded = tuple(square for square, spot in self.spots.items() if spot.lane is None)
        at = {(spot.column, spot.row): square for square, spot in self.spots.items()}
        self.neighbours = {
            square: tuple(
                at[near] for near in ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)) if near in at
            )
            for (x, y), square in at.items()
        }
        self.walks = {
            (square, face): tuple(dict.fromkeys(self._walk(square, face)))
            for square in self.spots
            for face in FACES
        }
        """Where a pawn can stop, by its square and the face thrown."""
        self.jumps = {
            lane: tuple(s for s in self.shaded if abs(self.spots[s].column - column_of(lane)) == 1)
            for lane in LANES[: layout.lanes]
        }
        """The shaded squares next to the ends of each lane."""
        self.footprints = tuple(_footprints(layout))

    def _walk(self, square: Square, steps: int, behind: Square | None = None) -> Iterator[Square]:
        if not steps:
            yield square
            return
        for ahead in self.neighbours[square]:
            if ahead != behind:
                yield from self._walk(ahead, steps - 1, square)


@lru_cache(maxsize=32)
def board_of(edition: Edition) -> Board:
    return Board(edition.layout)


def column_of(lane: int) -> int:
    return LANE_SPACING * (lane - 1) + 1


def _spots(layout: Layout) -> Iterator[Spot]:
    for column in range(1, column_of(layout.lanes) + 1):
        nearest = min(LANES, key=lambda lane: abs(column_of(lane) - column))
        offset = column - column_of(nearest)
        lane = None if offset else nearest
        where = (
            say("left of lane %(lane)s", lane=nearest),
            say("end of lane %(lane)s", lane=nearest),
            say("right of lane %(lane)s", lane=nearest),
        )[offset + 1]
        wall_stand = nearest * STANDS_A_LANE
        yield Spot(f"F{column}", say("Front aisle, %(where)s", where=where), column, 0, lane, ())
        if lane:
            for row in range(1, layout.lane_length + 1):
                name = say("Lane %(lane)s, square %(row)s", lane=lane, row=row)
                yield Spot(f"{lane}-{row}", name, column, row, lane, _reach(layout, lane, row))
        back = layout.lane_length + 1
        yield Spot(
            f"B{column}",
            say("Back aisle, %(where)s", where=where),
            column,
            back,
            lane,
            (wall_stand,),
        )


def _reach(layout: Layout, lane: int, row: int) -> tuple[int, ...]:
    spans = (getattr(layout, shelf) for shelf in SHELVES)
    numbered = enumerate(spans, start=(lane - 1) * STANDS_A_LANE + 1)
    return tuple(stand for stand, (first, last) in numbered if first <= row <= last)


def _footprints(layout: Layout) -> Iterator[Footprint]:
    sides = {-1: (layout.left_front, layout.left_back), 1: (layout.right_front, layout.right_back)}
    stands = iter(STANDS)
    for column in map(column_of, LANES[: layout.lanes]):
        for side, ((front, front_end), (back, back_end)) in sides.items():
            # Two stands meet in the middle of the squares that reach both.
            meet = (front_end + 1 + back) / 2
            for start, end in ((front, min(front_end + 1, meet)), (max(back, meet), back_end + 1)):
                yield Footprint(next(stands), column + side, start, 1, end - start)
        yield Footprint(next(stands), column - 1, layout.lane_length + 2, LANE_SPACING, 1)
