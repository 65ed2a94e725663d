"""What lies on the stands. Each good is about 100 across, around (0, 0)."""

from collections.abc import Callable
from functools import partial

from companion.engine.names import name_key
from companion.printing.colours import (
    BLUE,
    BROWN,
    GREEN,
    GREY,
    LIME,
    ORANGE,
    PINK,
    RED,
    SKY,
    YELLOW,
)
from companion.printing.pen import PAPER, Pen, ring

_CRUST = "#e0a458"


def draw_good(pen: Pen, name: str) -> None:
    """A stand that an owner has renamed sells parcels."""
    _BY_KEY.get(name_key(name), _parcel)(pen)


def _parcel(pen: Pen) -> None:
    pen.box((-38, -30), (38, 34), _CRUST)
    pen.line([(0, -28), (0, 32)], RED, 6)
    pen.line([(-36, 2), (36, 2)], RED, 6)


def _loaf(pen: Pen) -> None:
    pen.blob([(-52, 28), (-48, -32), (48, -32), (52, 28), (52, 28), (-52, 28)], _CRUST)
    for x in (-24, -2, 20):
        pen.line([(x + 8, -18), (x - 2, 4)], PAPER, 6)


def _sweet(pen: Pen) -> None:
    for side in pen.at((0, 0), turn=-25).both_sides():
        side.shape([(16, 0), (48, -20), (48, 20)], YELLOW)
    pen.oval((0, 0), 26, 24, PINK)
    pen.line([(-10, -14), (8, 0), (2, 16)], PAPER, 6)


def _apple(pen: Pen) -> None:
    pen.blob(
        [(0, -18), (34, -40), (48, 6), (22, 48), (0, 38), (-22, 48), (-48, 6), (-34, -40)], RED
    )
    pen.blob([(0, -22), (0, -22), (4, -46), (28, -48), (22, -28)], LIME)


def _carrot(pen: Pen) -> None:
    pen = pen.at((0, 0), turn=35)
    pen.shape([(0, -20), (-20, -48), (-5, -42), (0, -56), (6, -42), (20, -48)], LIME)
    pen.blob([(-24, -30), (24, -30), (10, 30), (0, 56), (0, 56), (-10, 30)], ORANGE)
    pen.line([(-12, -4), (0, -4)])


def _cupcake(pen: Pen) -> None:
    pen.shape([(-34, 4), (34, 4), (24, 44), (-24, 44)], SKY)
    pen.blob([(-48, 12), (-34, -22), (0, -40), (34, -22), (48, 12)], PINK)
    pen.oval((0, -36), 9, 9, RED)


def _packet(colour: str, badge: str, pen: Pen) -> None:
    pen.box((-30, -44), (30, 44), colour)
    pen.box((-30, -44), (30, -28), PAPER)
    pen.shape(ring((0, 8), [23, 15], 16), badge)


def _sack(colour: str, badge: str, pen: Pen) -> None:
    pen.shape(
        [(-32, -44), (32, -44), (27, -30), (37, 14), (32, 44), (-32, 44), (-37, 14), (-27, -30)],
        colour,
    )
    pen.line([(-26, -30), (26, -30)])
    pen.oval((0, 8), 20, 17, badge)


def _cup(pen: Pen) -> None:
    pen.limb([(20, -4), (50, -6), (44, 24), (16, 24)], PAPER, 6)
    pen.blob([(-40, -14), (-40, -14), (30, -14), (30, -14), (26, 42), (-36, 42)], PAPER)
    pen.oval((-5, -14), 35, 8, BROWN)
    for x in (-16, 6):
        pen.line([(x, -28), (x + 8, -38), (x, -48)], GREY, 4)


def _biscuit(pen: Pen) -> None:
    pen.blob(ring((0, 0), [46, 38], 24), _CRUST)
    for chip in [(0, 0), *ring((0, 0), [23], 5)]:
        pen.dot(chip, 5, BROWN)


def _cheese(pen: Pen) -> None:
    pen.shape([(-46, 0), (20, -36), (46, -6), (46, 34), (-46, 34)], YELLOW)
    pen.line([(-46, 0), (46, -6)])
    for hole in ((-24, 18), (4, 12), (28, 20)):
        pen.dot(hole, 7, ORANGE)


def _tin(colour: str, lid: str, pen: Pen) -> None:
    pen.box((-28, -32), (28, 40), colour)
    pen.box((-31, -42), (31, -28), lid)
    pen.oval((0, 6), 16, 16, PAPER)


def _bottle(colour: str, cap: str, pen: Pen) -> None:
    pen.shape([(-8, -40), (8, -40), (22, -10), (22, 46), (-22, 46), (-22, -10)], colour)
    pen.box((-10, -50), (10, -36), cap)
    pen.box((-22, 4), (22, 28), PAPER)


def _joint(colour: str, pen: Pen) -> None:
    pen = pen.at((0, 0), turn=40)
    pen.limb([(0, 0), (0, 40)], PAPER, 10)
    for x in (-8, 8):
        pen.oval((x, 44), 9, 9, PAPER)
    pen.blob([(-36, -52), (36, -52), (30, 0), (8, 26), (-8, 26), (-30, 0)], colour)


def _fish(pen: Pen) -> None:
    pen.shape([(20, 0), (50, -22), (50, 22)], BLUE)
    pen.blob([(-50, 0), (-50, 0), (-14, -38), (36, 0), (36, 0), (-14, 38)], SKY)
    pen.dot((-28, -5), 4)


def _pencil(pen: Pen) -> None:
    pen = pen.at((0, 0), turn=40)
    pen.box((-11, -52), (11, -36), PINK)
    pen.box((-11, -36), (11, 28), YELLOW)
    pen.shape([(-11, 28), (11, 28), (0, 54)], _CRUST)


def _cone(pen: Pen) -> None:
    pen.shape([(-23, -8), (23, -8), (0, 50)], _CRUST)
    pen.blob([(-34, 2), (-28, -48), (28, -48), (34, 2), (0, -6)], PINK)


def _snowflake(pen: Pen) -> None:
    pen.box((-44, -34), (44, 34), SKY)
    for tip in ring((0, 0), [24], 6):
        pen.line([(0, 0), tip], PAPER, 6)


def _eggs(pen: Pen) -> None:
    for x, shell in ((-20, PAPER), (20, _CRUST)):
        pen.at((x, 0)).blob([(-14, -40), (14, -40), (30, 24), (0, 38), (-30, 24)], shell)
    pen.shape([(-46, 14), (46, 14), (38, 38), (-38, 38)], GREY)


def _bone(pen: Pen) -> None:
    pen = pen.at((0, 0), turn=-30)
    for knuckle in ((-36, -10), (-36, 10), (36, -10), (36, 10)):
        pen.oval(knuckle, 13, 13, PAPER)
    pen.box((-26, -10), (26, 10), PAPER)
    pen.box((-38, -8), (38, 8), PAPER, outline=False)


def _flower(pen: Pen) -> None:
    pen.limb([(0, 0), (0, 46)], GREEN, 5)
    for petal in ring((0, -14), [22], 6):
        pen.oval(petal, 13, 13, PINK)
    pen.oval((0, -14), 12, 12, YELLOW)


def _milk(pen: Pen) -> None:
    pen.shape(
        [(-16, -46), (16, -46), (16, -36), (26, -20), (26, 46), (-26, 46), (-26, -20), (-16, -36)],
        PAPER,
    )
    pen.box((-26, 0), (26, 26), SKY)
    pen.line([(-26, -20), (26, -20)])


_GOODS: dict[str, Callable[[Pen], None]] = {
    "Bread": _loaf,
    "Confectionaries": _sweet,
    "Fruit": _apple,
    "Vegetables": _carrot,
    "Cakes": _cupcake,
    "Cereals": partial(_packet, ORANGE, YELLOW),
    "Flour & Sugar": partial(_sack, PAPER, SKY),
    "Tea & Coffee": _cup,
    "Biscuits": _biscuit,
    "Delicatessen": _cheese,
    "Tinned Goods": partial(_tin, RED, GREY),
    "Pasta & Rice": partial(_sack, BLUE, YELLOW),
    "Sauces": partial(_bottle, RED, PAPER),
    "Spices": partial(_tin, ORANGE, GREEN),
    "Meat": partial(_joint, "#e2666b"),
    "Seafoods": _fish,
    "Baby Care": partial(_bottle, PINK, _CRUST),
    "Stationery": _pencil,
    "Toiletries": partial(_bottle, SKY, BLUE),
    "Poultry": partial(_joint, _CRUST),
    "Ice Cream": _cone,
    "Frozen Dinners": _snowflake,
    "Soft Drinks": partial(_bottle, ORANGE, RED),
    "Snacks": partial(_sack, RED, YELLOW),
    "Eggs": _eggs,
    "Cleaning": partial(_bottle, LIME, YELLOW),
    "Laundry": partial(_packet, BLUE, PAPER),
    "Pet Food": _bone,
    "Flowers": _flower,
    "Dairy": _milk,
}
_BY_KEY = {name_key(name): draw for name, draw in _GOODS.items()}
